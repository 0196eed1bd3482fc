// The quays, and what stands along their edges.
#include "scenery/harbour/site.h"

namespace twinbit::detail::scenic {
namespace {

void add_quay(Layout& layout, const std::string& name, const Plot& plot, Color color,
              Finish finish) {
  Builder quay;
  const auto course = [&](double from, double to) {
    quay.box({plot.west, from, plot.north}, {plot.east, to, plot.south});
  };
  quay.paint(rgb(0x3a3d2c), Finish::paving);
  course(-16, 0.8);
  quay.paint(rgb(0x968c7c), Finish::paving);
  course(0.8, kQuayLevel - 0.3);
  quay.paint(color, finish);
  course(kQuayLevel - 0.3, kQuayLevel);
  layout.add_part(name, quay);
}

/// 12 m of a quay's edge along x, with the water towards +z.
Builder berth() {
  Builder edge;
  edge.paint(rgb(0xcfc8b8), Finish::matte).box({0.03, -0.45, -0.8}, {11.97, 0.12, 0.15});
  edge.paint(kBlack).lathe(at({6, 0.12, -0.35}), {{0.2, 0}, {0.16, 0.35}, {0.3, 0.5}, {0.2, 0.6}},
                           8);
  edge.paint(rgb(0x3c3026), Finish::matte);
  for (const double x : {3, 9}) edge.box({x - 0.22, -5, 0.02}, {x + 0.22, -0.2, 0.45});
  return edge;
}

Builder lamp_post() {
  Builder lamp;
  lamp.paint(rgb(0x1f302a)).lathe({}, {{0.16, 0}, {0.08, 1.1}, {0.05, 5.6}}, 6);
  lamp.beam({0, 5, -0.7}, {0, 5, 0.7}, 0.07);
  lamp.paint(kWhite, Finish::gloss).both_sides([&] {
    lamp.ball(at({0, 5.25, 0.7}).scaled({0.45, 0.45, 0.45}));
  });
  return lamp;
}

Builder pier_railing() {
  const double west = kPier.west + 1.2, north = kPier.north + 1.2, south = kPier.south - 1.2;
  const Points path{{1.2, 0, north}, {west, 0, north}, {west, 0, south}, {1.2, 0, south}};
  Builder rail;
  railing(rail.paint(rgb(0x1f302a)), path, 1.1);
  rail.paint(rgb(0x6a4a2e));
  for (size_t i = 1; i < path.size(); ++i) {
    rail.tube(path[i - 1] + up(1.1), path[i] + up(1.1), 0.07, 6);
  }
  return rail;
}

Builder flagpole() {
  Builder pole;
  pole.paint(kWhite).lathe({}, {{0.09, 0}, {0.04, 11}}, 6);
  return pole;
}

Builder flag() {
  std::vector<Points> rows(2);
  for (int i = 0; i <= 8; ++i) {
    const Vector hem{i * 0.33, -0.006 * i * i, heading(i * 75).z * 0.03 * i};
    rows[0].push_back(hem + up(9.2));
    rows[1].push_back(hem + up(10.9));
  }
  Builder cloth;
  cloth.paint({1, 1, 1}, Finish::cloth).sheet(rows);
  return cloth;
}

Builder market_stall() {
  Builder stall;
  stall.paint({1, 1, 1}, Finish::matte).lathe({}, {{2.9, 2.3}, {0.9, 3.1}, {0, 4}}, 4);
  stall.paint(kSteel).box({-1.6, 0, -1.6}, {1.6, 0.9, 1.6});
  for (const double angle : {45, 135, 225, 315}) {
    stall.wire(heading(angle) * 2.7, heading(angle) * 2.7 + up(2.3), 0.05);
  }
  return stall;
}

void furnish_promenade(Layout& layout) {
  constexpr Color kBunting[] = {kRed, kYellow, rgb(0x2460a8), kWhite, rgb(0x1e8a70)};
  Builder rail;
  railing(rail.paint(rgb(0x1f302a)), {{0, 0, 0.1}, {0, 0, 19.9}}, 1.1);
  const int fence = layout.add_shape("railing", rail);
  layout.add_part("pier railing", pier_railing(), at(up(kQuayLevel)));
  const int lamp = layout.add_shape("lamp post", lamp_post());
  const int pole = layout.add_shape("flagpole", flagpole());
  const int banner = layout.add_shape("flag", flag());
  const int stall = layout.add_shape("market stall", market_stall());
  for (double x = kPier.west + 1.8; x < 0; x += 17) {
    layout.place(lamp, at({x, kQuayLevel, kPier.north + 1.7}, 90));
  }
  Chance chance(5);
  for (double z = kPromenade.north; z < kPromenade.south; z += 20) {
    if (z != kPier.north) layout.place(fence, at({1.2, kQuayLevel, z}));
    layout.place(lamp, at({1.7, kQuayLevel, z + 10}));
    layout.place(pole, at({36, kQuayLevel, z + 5}));
    layout.place(banner, at({36, kQuayLevel, z + 5}, -15), chance.one_of(kBunting));
    for (const double offset : {10, 15}) {
      layout.place(stall, at({36, kQuayLevel, z + offset}), chance.one_of(kBunting));
    }
  }
}

}  // namespace

void add_quays(Layout& layout) {
  add_quay(layout, "promenade", kPromenade, rgb(0xc2b49e), Finish::paving);
  add_quay(layout, "pier", kPier, rgb(0xc2b49e), Finish::paving);
  add_quay(layout, "shipyard", kYard, rgb(0xa8a398), Finish::concrete);
  add_quay(layout, "container terminal", kTerminal, rgb(0x8c8a86), Finish::concrete);

  const int shape = layout.add_shape("berth", berth());
  const auto line = [&](Vector from, double degrees, double span) {
    const double count = std::round(span / 12), step = span / count;
    for (double i = 0; i < count; ++i) {
      const Vector start = from + heading(degrees) * (i * step) + up(kQuayLevel);
      layout.place(shape, at(start, degrees).scaled({step / 12, 1, 1}));
    }
  };
  const auto face_west = [&](double x, double north, double south) {
    line({x, 0, north + 0.8}, 90, south - north - 1.6);
  };
  const auto face_south = [&](const Plot& plot, double east) {
    line({plot.west - 0.15, 0, plot.south}, 0, east - plot.west);
  };
  face_west(kPromenade.west, kPromenade.north, kPier.north);
  face_west(kPromenade.west, kPier.south, kPromenade.south);
  for (const Plot& plot : {kPier, kYard, kTerminal}) face_west(plot.west, plot.north, plot.south);
  face_south(kPromenade, kPromenade.east);
  face_south(kPier, kPromenade.west);
  face_south(kYard, kPromenade.west);
  face_south(kTerminal, kYard.west);
  line({kPier.east - 0.15, 0, kPier.north}, 180, kPier.east - kPier.west);
  furnish_promenade(layout);
}

}  // namespace twinbit::detail::scenic
