// Models one shape from simple solids.
//
//     Builder hut;
//     hut.paint(rgb(0xa03020)).box({-2, 0, -2}, {2, 3, 2}).tube({1, 3, 1}, {1, 4, 1}, 0.2);
//     layout.place(layout.add_shape("hut", hut), at({40, 3, -12}, 90));
#pragma once

#include <map>

#include "core/function_ref.h"
#include "scenery/kit/finishes.h"
#include "scenery/kit/space.h"
#include "twinbit/assembly.h"

namespace twinbit::detail::scenic {

using Points = std::vector<Vector>;

/// A circle about an upright axis.
struct Ring {
  double radius, y;
};

class Builder {
 public:
  /// Of all that follows.
  Builder& paint(Color color, Finish finish = Finish::paint);
  /// Runs `model` in the coordinates of `frame`.
  Builder& within(const Frame& frame, FunctionRef<void()> model);
  /// Runs `model`, and again with z mirrored.
  Builder& both_sides(FunctionRef<void()> model);

  /// Flat, convex and counter-clockwise as seen from outside.
  Builder& polygon(const Points& corners);
  /// Smooth. From outside, each row runs to the right, and the next row lies above it.
  Builder& sheet(const std::vector<Points>& rows, bool wraps = false);
  /// The solid between two convex outlines of as many corners, which may run either way round.
  Builder& prism(Points base, Points top);
  Builder& extrude(const Points& outline, Vector by);
  /// The cube of 1 m about the frame's origin.
  Builder& box(const Frame& frame);
  Builder& box(Vector corner, Vector opposite) { return box(filling(corner, opposite)); }
  /// Square, without a `depth`. Its `width` is level.
  Builder& beam(Vector from, Vector to, double width, double depth = 0);
  /// Smooth, through rings from the bottom up. An end with a radius is capped.
  Builder& lathe(const Frame& frame, const std::vector<Ring>& rings, int sides = 12);
  Builder& tube(Vector from, Vector to, double radius, int sides = 8);
  /// Three-sided and with no ends, for what is too thin to show either.
  Builder& wire(Vector from, Vector to, double radius);
  /// It fills the frame's cube.
  Builder& ball(const Frame& frame, int sides = 8);

  /// Gives each vertex so far the colour at its place.
  void recolor(FunctionRef<Color(Vector position, Vector normal)> color_at);
  const std::map<Finish, Surface>& surfaces() const { return surfaces_; }

 private:
  /// The texture is projected along `facing`.
  void add_vertex(Surface& surface, Vector position, Vector normal, Vector facing) const;
  void add_triangle(Surface& surface, size_t a, size_t b, size_t c) const;

  std::map<Finish, Surface> surfaces_;
  Color color_{1, 1, 1};
  Finish finish_ = Finish::paint;
  Frame frame_;
};

/// Gathers shapes, their textures and their parts.
class Layout {
 public:
  int add_shape(std::string name, const Builder& builder);
  void place(int shape, const Frame& frame, Color tint = {1, 1, 1}, std::string name = {});
  /// Adds a shape, and one part of the same name.
  void add_part(const std::string& name, const Builder& builder, const Frame& frame = {});
  void reserve(int64_t parts) { assembly_.parts.reserve(parts); }
  Assembly finish() && { return std::move(assembly_); }

 private:
  Assembly assembly_;
  std::map<Finish, int> textures_;
};

}  // namespace twinbit::detail::scenic
