// The shipyard: a goliath crane over the place for a block, jib cranes, sheds and stock.
#include "scenery/harbour/site.h"

namespace twinbit::detail::scenic {
namespace {

constexpr double kHalfSpan = 58;

void add_hoist(Builder& crane, double z, double girder, double hook) {
  crane.paint(kWhite).box({-5.5, girder + 0.1, z - 4}, {5.5, girder + 4.5, z + 4});
  crane.paint(kBlack);
  for (const double offset : {-1, 1}) {
    crane.wire({0, girder, z + 2 * offset}, {0, hook, z + offset * 0.6}, 0.12);
  }
  crane.paint(kYellow).box({-0.6, hook - 2.4, z - 1.1}, {0.6, hook, z + 1.1});
}

/// It travels along x, and its girders lie along z.
Builder goliath_crane() {
  constexpr double kUnder = 62, kOver = 70;
  constexpr Color kPaint = rgb(0xeeb41c);
  Builder crane;
  for (const double x : {-3.2, 3.2}) {
    crane.paint(kPaint, Finish::plating);
    crane.box({x - 1.4, kUnder, -kHalfSpan - 4}, {x + 1.4, kOver, kHalfSpan + 4});
    railing(crane, {{x * 1.4, kOver, -kHalfSpan}, {x * 1.4, kOver, kHalfSpan}}, 1.3);
    crane.paint(kBlack);
    for (const double z : {-44, -42, -40, 40, 42, 44}) {
      crane.box({x - 1.5, kUnder + 0.8, z - 0.45}, {x + 1.5, kOver - 0.8, z + 0.45});
    }
  }
  crane.both_sides([&] {
    const auto section = [](double x, double y, double half_x, double half_z) {
      return Points{{x - half_x, y, kHalfSpan - half_z},
                    {x + half_x, y, kHalfSpan - half_z},
                    {x + half_x, y, kHalfSpan + half_z},
                    {x - half_x, y, kHalfSpan + half_z}};
    };
    crane.paint(kPaint, Finish::plating);
    crane.prism(section(-15, 5, 1.4, 1.3), section(-2.3, kUnder, 2.2, 3.4));
    crane.prism(section(15, 5, 1.4, 1.3), section(2.3, kUnder, 2.2, 3.4));
    crane.box({-20, 2.4, kHalfSpan - 1.6}, {20, 5, kHalfSpan + 1.6});
    crane.beam({-9, 33, kHalfSpan}, {9, 33, kHalfSpan}, 1.6);
    crane.paint(kBlack);
    for (const double x : {-17, -11, 11, 17}) {
      crane.box({x - 2.5, 0.2, kHalfSpan - 0.9}, {x + 2.5, 2.4, kHalfSpan + 0.9});
    }
    crane.box({-70, -0.1, kHalfSpan - 0.3}, {70, 0.2, kHalfSpan + 0.3});
  });
  add_hoist(crane, -14, kOver, 47);
  add_hoist(crane, 20, kOver, 53);
  return crane;
}

/// Its jib is towards +x.
Builder jib_crane() {
  Builder crane;
  crane.paint(rgb(0x3a6f9c));
  for (const double angle : {45, 135, 225, 315}) {
    crane.beam(heading(angle) * 6, heading(angle) * 2 + up(11), 1);
  }
  crane.lathe({}, {{2.8, 10}, {1.7, 13}, {1.7, 24}});
  crane.paint(kWhite).box({-7, 24, -2.4}, {2.5, 28.5, 2.4});
  crane.paint(kGlass, Finish::gloss).box({2.5, 25.5, 0.4}, {4, 27.8, 2.2});
  const Vector tip{27, 56, 0}, peak{-3, 39, 0};
  truss(crane.paint(kRed), {2.5, 26, -0.6}, tip, 1.8, 0.32);
  crane.beam({-6.5, 28, 0}, peak, 0.5).beam({1, 28, 0}, peak, 0.5);
  crane.paint(kBlack).wire(peak, tip, 0.1).wire(tip, tip - up(22), 0.1);
  crane.paint(kYellow).box(at(tip - up(22.8)).scaled({0.9, 1.6, 0.6}));
  return crane;
}

void add_stock(Layout& layout) {
  constexpr Color kSteels[] = {rgb(0x8a4632), rgb(0x6f7478), rgb(0x9c5a3a), rgb(0x55705c)};
  Builder plates, pipes;
  for (int i = 0; i < 4; ++i) {
    plates.box(at({0.2 * (i % 2), 0.2 + 0.35 * i, 0}, 2 * i).scaled({9, 0.25, 2.8}));
    pipes.tube({-5, 0.5, i - 1.5}, {5, 0.5, i - 1.5}, 0.48);
  }
  const int shapes[] = {layout.add_shape("plates", plates), layout.add_shape("pipes", pipes)};
  const int container = add_container_shape(layout);
  Chance chance(3);
  for (double x = kYard.west + 10; x < 60; x += 13.5) {
    for (const double z : {-206., -212.}) {
      if (chance.one_in(4)) continue;
      const Vector place{x, kQuayLevel, z};
      if (chance.one_in(5)) {
        stack_containers(layout, container, place, 1, chance);
      } else {
        const int shape = chance.one_of(shapes);
        layout.place(shape, at(place), chance.worn(kSteels));
      }
    }
  }
}

}  // namespace

void add_shed(Layout& layout, const std::string& name, const Plot& plot, double height,
              Color color) {
  const double middle = (plot.west + plot.east) / 2, eaves = kQuayLevel + height;
  const double ridge = eaves + (plot.east - plot.west) * 0.14;
  Builder shed;
  shed.paint(color, Finish::ribbed);
  shed.extrude({{plot.west, 2, plot.north},
                {plot.east, 2, plot.north},
                {plot.east, eaves, plot.north},
                {middle, ridge, plot.north},
                {plot.west, eaves, plot.north}},
               {0, 0, plot.south - plot.north});
  shed.paint(rgb(0x9a9ea0), Finish::ribbed);
  for (const double x : {plot.west - 0.6, plot.east + 0.6}) {
    const Vector top{middle, ridge + 0.1, plot.north - 0.6};
    shed.extrude({top, {x, eaves, top.z}, top + up(0.6)}, {0, 0, plot.south - plot.north + 1.2});
  }
  shed.paint(shaded(color, 0.3), Finish::ribbed);
  shed.box({mix(plot.west, middle, 0.4), 2.5, plot.south - 1},
           {mix(plot.east, middle, 0.4), eaves - height * 0.25, plot.south + 0.2});
  for (double z = plot.north + 6; z < plot.south - 12; z += 18) {
    shed.box({plot.west - 0.2, 2.5, z}, {plot.west + 1, kQuayLevel + 6, z + 7});
  }
  shed.paint(kGlass, Finish::gloss);
  shed.box({plot.west - 0.1, eaves - 2.6, plot.north + 3},
           {plot.east + 0.1, eaves - 1.2, plot.south - 3});
  layout.add_part(name, shed);
}

void add_yard(Layout& layout) {
  layout.add_part("goliath crane", goliath_crane(), at({-30, kQuayLevel, -290}, 90));
  const int jib = layout.add_shape("jib crane", jib_crane());
  layout.place(jib, at({-100, kQuayLevel, -345}, 200));
  layout.place(jib, at({42, kQuayLevel, -235}, 250));
  add_shed(layout, "plate shop", {52, 90, -372, -255}, 20, rgb(0x8fa4b0));
  add_stock(layout);
}

}  // namespace twinbit::detail::scenic
