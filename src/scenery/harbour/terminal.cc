// The container terminal: ship-to-shore cranes, stacks, floodlights and warehouses.
#include "scenery/harbour/site.h"

namespace twinbit::detail::scenic {
namespace {

/// The water is towards -x, and the seaward legs are at x = 0.
Builder gantry_crane(double boom_degrees) {
  constexpr double kGauge = 24, kHalfWidth = 9, kGirder = 38;
  constexpr Color kPaint = rgb(0xc8382a);
  const Vector hinge{-2, kGirder, 0}, apex{2, 62, 0}, tail{kGauge + 16, kGirder, 0};
  const Vector way{-heading(boom_degrees).x, heading(boom_degrees).z, 0};
  Builder crane;
  crane.paint(kPaint).both_sides([&] {
    const Vector leg{0, 0, kHalfWidth}, back{kGauge, 0, 0}, track{0, 0, 2.5};
    for (const Vector& foot : {leg, leg + back}) {
      crane.paint(kBlack).box(foot + Vector{-0.7, 0, -3.5}, foot + Vector{0.7, 1.8, 3.5});
      crane.paint(kPaint).beam(foot + up(1.8), foot + up(kGirder + 3), 1.6);
    }
    crane.beam(leg + up(15), leg + back + up(15), 1.3, 1.9);
    crane.beam(leg + up(kGirder + 2), leg + back + up(kGirder + 2), 1);
    crane.beam(leg + up(kGirder), leg + back + up(16), 0.9);
    crane.beam(leg + up(kGirder + 3), apex + track, 1.1);
    crane.beam(leg + back + up(kGirder + 3), apex + track, 0.7);
    crane.paint(kWhite).beam(hinge + track, tail + track, 1.1, 2.4);
    crane.beam(hinge + track, hinge + track + way * 46, 1, 2.2);
    for (const double reach : {20, 41}) crane.wire(apex + track, hinge + track + way * reach, 0.26);
    crane.wire(apex + track, tail + track, 0.26);
  });
  crane.paint(kPaint).beam(apex - Vector{0, 0, 3.5}, apex + Vector{0, 0, 3.5}, 1.6);
  for (const double x : {0., kGauge}) {
    for (const double y : {4., kGirder + 2}) {
      crane.beam({x, y, -kHalfWidth}, {x, y, kHalfWidth}, 1.4, 1.7);
    }
  }
  const Vector tip = hinge + way * 45;
  crane.beam(tip - Vector{0, 0, 3.4}, tip + Vector{0, 0, 3.4}, 1.2);
  truss(crane.paint(kSteel), {kGauge + 2, 0, kHalfWidth}, {kGauge + 2, kGirder, kHalfWidth}, 2,
        0.2);
  crane.paint(kWhite, Finish::ribbed).box({kGauge - 6, kGirder + 1.3, -5}, {kGauge + 10, 45, 5});
  crane.box({7, kGirder - 4.5, -1.5}, {11, kGirder - 1.3, 1.5});
  crane.paint(kBlack).both_sides([&] { crane.wire({5, kGirder, 2}, {5, 24, 4}, 0.1); });
  crane.paint(kYellow).box({3.8, 23.2, -6}, {6.2, 24, 6});
  return crane;
}

Builder floodlight() {
  Builder light;
  light.paint(rgb(0xb0b4b4)).lathe({}, {{0.5, 0}, {0.22, 34}}, 6).tube(up(33), up(34.2), 1.7);
  return light;
}

void add_stacks(Layout& layout) {
  const int container = add_container_shape(layout);
  Chance chance(17);
  for (double z = kTerminal.south - 14; z > kTerminal.north + 40; z -= 42) {
    for (int bay = 0; bay < 10; ++bay) {
      const int64_t tiers = chance.between(2, 5);
      for (int row = 0; row < 5; ++row) {
        const Vector base{kTerminal.west + 52 + 12.9 * bay, kQuayLevel, z - kContainerSlot.z * row};
        stack_containers(layout, container, base, tiers - chance.between(0, 2), chance);
      }
    }
  }
}

}  // namespace

void add_terminal(Layout& layout) {
  const int working = layout.add_shape("gantry crane", gantry_crane(0));
  const int parked = layout.add_shape("gantry crane, boom up", gantry_crane(76));
  for (const auto& [shape, z] : {std::pair(working, -425.),
                                 {working, -475.},
                                 {parked, -560.},
                                 {parked, -680.},
                                 {working, -780.}}) {
    layout.place(shape, at({kTerminal.west + 4, kQuayLevel, z}));
  }
  add_stacks(layout);
  const int light = layout.add_shape("floodlight", floodlight());
  for (int i = 0; i < 4; ++i) {
    const double south = kTerminal.south - 36 - 126 * i;
    layout.place(light, at({-90, kQuayLevel, south}));
    add_shed(layout, "warehouse " + std::to_string(i + 1), {20, 70, south - 96, south}, 12,
             i % 2 == 0 ? rgb(0xd0ccc0) : rgb(0xa05c44));
  }
}

}  // namespace twinbit::detail::scenic
