// The breakwater, its lighthouse, and the beacons of the fairway.
#include "scenery/harbour/site.h"

namespace twinbit::detail::scenic {
namespace {

constexpr Vector kRoot{kTerminal.west, 0, -860}, kKnee{-420, 0, -780}, kHead{-345, 0, -540};

Builder lighthouse() {
  Builder tower;
  tower.paint(rgb(0xb4ac9c), Finish::matte).lathe({}, {{11, -14}, {9, 4.6}}, 20);
  constexpr int kBands = 5;
  for (int band = 0; band < kBands; ++band) {
    const auto ring = [](double i) { return Ring{3.6 - 0.28 * i, 4.6 + 4.6 * i}; };
    tower.paint(band % 2 == 0 ? kWhite : kRed).lathe({}, {ring(band), ring(band + 1)}, 16);
  }
  tower.paint(kBlack).lathe({}, {{2.3, 27}, {3.4, 28}}, 16);
  Points gallery;
  for (int i = 0; i <= 12; ++i) gallery.push_back(heading(29.8 * i) * 3.2 + up(28));
  railing(tower, gallery);
  tower.paint(kGlass, Finish::gloss).lathe({}, {{1.7, 28}, {1.7, 31.2}});
  tower.paint(kRed).lathe({}, {{2.1, 31.2}, {1.3, 32.4}, {0.15, 33}, {0, 34.5}});
  return tower;
}

Builder beacon() {
  Builder pile;
  pile.paint(shaded(kSteel, 0.3)).tube(up(-14), up(2), 0.5);
  pile.paint({1, 1, 1}).tube(up(2), up(2.3), 1.3);
  truss(pile, up(2.3), up(5.5), 0.9, 0.12);
  pile.lathe({}, {{0.9, 5.5}, {0, 7}}, 8);
  return pile;
}

void add_breakwater(Layout& layout) {
  Builder stone;
  stone.paint({1, 1, 1}, Finish::matte).box(Frame{});
  const int rock = layout.add_shape("rock", stone);
  Builder wall;
  Chance chance(8);
  double crown = 4;  // It differs between the arms, which overlap at the knee.
  for (const auto& [from, to] : {std::pair(kRoot, kKnee), std::pair(kKnee, kHead)}) {
    const Vector side = unit(cross(to - from, up(1)));
    wall.paint(rgb(0x5c584e), Finish::matte);
    wall.extrude({from + side * 22 - up(14), from + side * 3 + up(crown - 1.5),
                  from - side * 3 + up(crown - 1.5), from - side * 22 - up(14)},
                 to - from);
    wall.paint(rgb(0xb4ac9c), Finish::concrete)
        .beam(from + up(crown - 1), to + up(crown - 1), 5, 2);
    crown += 0.2;
    for (int i = 0; i < 700; ++i) {
      const double out = chance.within(3.5, 8), size = chance.within(1.6, 3);
      const Vector place = mix(from, to, i / 700.) + side * (i % 2 == 0 ? out : -out);
      const Vector tilt = unit({chance.within(-1, 1), 1, chance.within(-1, 1)}) * (size / 2);
      const Vector center = place + up(5 - 0.65 * out);
      layout.place(rock, spanning(center - tilt, center + tilt, size * 1.2, size),
                   shaded(rgb(0x8c857a), chance.within(0.6, 1) * (1.3 - 0.11 * out)));
    }
  }
  layout.add_part("breakwater", wall);
}

}  // namespace

void add_seamarks(Layout& layout) {
  add_breakwater(layout);
  layout.add_part("lighthouse", lighthouse(), at(kHead));
  const int shape = layout.add_shape("beacon", beacon());
  for (const double x : {-520, -820, -1120}) {
    layout.place(shape, at({x, 0, -420}), kRed);
    layout.place(shape, at({x, 0, 260}), rgb(0x1e8a50));
  }
}

}  // namespace twinbit::detail::scenic
