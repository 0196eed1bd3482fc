// Small things that ships and the harbour share.
#pragma once

#include "scenery/kit/builder.h"
#include "scenery/kit/chance.h"

namespace twinbit::detail::scenic {

inline constexpr Color kWhite = rgb(0xe9e8e2);
inline constexpr Color kBlack = rgb(0x232325);
inline constexpr Color kSteel = rgb(0x7d8286);
inline constexpr Color kGlass = rgb(0x16222c);
inline constexpr Color kOrange = rgb(0xee5a16);
inline constexpr Color kYellow = rgb(0xe8b020);
inline constexpr Color kRed = rgb(0xbb2c22);

/// The room that a 40-foot container takes in a stack.
inline constexpr Vector kContainerSlot{12.2, 2.62, 2.54};

// These three use the builder's present paint.

/// It stands on `path`, with a post about every 2 m.
void railing(Builder& builder, const Points& path, double height = 1.05);
/// A square lattice girder, `size` across.
void truss(Builder& builder, Vector from, Vector to, double size, double bar);
/// About the frame's y.
void torus(Builder& builder, const Frame& frame, double radius, double thickness);

/// A white container that stands on the origin, along x.
int add_container_shape(Layout& layout);
/// Stacks containers on `base`, in the colours of shipping lines.
void stack_containers(Layout& layout, int shape, Vector base, int64_t count, Chance& chance);

}  // namespace twinbit::detail::scenic
