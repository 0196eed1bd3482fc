// A feeder, with its accommodation aft.
#include "scenery/models.h"
#include "scenery/ships/outfit.h"

namespace twinbit::detail::scenic {
namespace {

constexpr Hull kHull{.length = 130,
                     .beam = 21,
                     .draft = 6,
                     .freeboard = 5.5,
                     .sheer = 4.5,
                     .bulwark = 1.1,
                     .rake = 9,
                     .entrance = 0.3,
                     .bluntness = 0.7,
                     .transom = 0.85,
                     .flat = 0.75,
                     .gravity = -0.8};
constexpr Color kDeck = rgb(0x7a3a2e);

void add_accommodation(Builder& ship, Color paint) {
  constexpr double kStorey = 2.8;
  double floor = kHull.freeboard;
  for (int storey = 0; storey < 6; ++storey, floor += kStorey) {
    const Deckhouse tier{storey < 2 ? -58. : -53., -43, storey < 2 ? 8.4 : 7., floor,
                         floor + kStorey};
    tier.build(ship, rgb(0x3f6b50), 0.7);
    tier.glaze(ship, floor + 1.2, floor + 1.9, 2.2, 0.3);
    if (storey % 2 == 1 && storey < 5) tier.fence(ship, 0.6);
  }
  ship.paint(kWhite).box({-48.5, floor - 0.4, -10.6}, {-44, floor + 1.1, 10.6});
  ship.both_sides([&] { ship.beam({-46, floor - 4, 7}, {-46, floor, 10}, 0.5); });
  const Deckhouse bridge{-51, -43.2, 7.6, floor, floor + 3.1, 1.5, -0.2};
  bridge.build(ship, kSteel, 0.4);
  bridge.glaze(ship, floor + 1.35, floor + 2.5, 1.4, 0.88);
  bridge.fence(ship, 0.2);
  mast(ship, {-46, bridge.roof, 0}, 8);
  ship.paint(kWhite).ball(at({-49, bridge.roof + 1, 4.5}).scaled({1.8, 2.2, 1.8}));

  funnel(ship, filling({-59, 11, -2.6}, {-53, 25.5, 2.6}), paint, kWhite);
  ship.both_sides([&] {
    lifeboat(ship, at({-53, 12.6, 8.7}));
    ship.paint(kWhite);
    for (const double x : {-55.5, -50.5}) ship.beam({x, 11, 7}, {x, 14.8, 9}, 0.3);
  });
}

void add_mooring_decks(Builder& ship) {
  const double forecastle = kHull.deck_height(0.93);
  ship.paint(kWhite).lathe(at({58, forecastle, 0}), {{0.45, 0}, {0.18, 11}}, 6);
  ship.beam({58, forecastle + 8, -1.6}, {58, forecastle + 8, 1.6}, 0.2);
  ship.both_sides([&] {
    winch(ship, {55, forecastle, 2.8}, 1.8);
    winch(ship, {-61.5, kHull.freeboard, 4.5}, 1.6);
    ship.paint(kDeck).extrude({{52, 8, 0}, {48.5, 8, 8}, {48.2, 8, 8}, {51.7, 8, 0}}, up(5));
    ship.paint(kBlack).ball(at(kHull.side(0.945, 7)).scaled({1.6, 2, 1.2}), 6);
  });
}

void add_cargo(Layout& look, Builder& ship) {
  constexpr int64_t kTiers[] = {5, 5, 4, 5, 4, 3};
  const int container = add_container_shape(look);
  Chance chance(11);
  double x = -33.5;
  for (const int64_t tiers : kTiers) {
    const int rows = x > 35 ? 7 : 8;
    const double hatch = x > 20 ? 9.4 : 7.8, half_width = kContainerSlot.z * rows / 2;
    ship.paint(kDeck).box({x - 6.4, 5, 1.6 - half_width}, {x + 6.4, hatch - 0.4, half_width - 1.6});
    ship.paint(kSteel).box({x - 6.3, hatch - 0.4, -half_width}, {x + 6.3, hatch, half_width});
    for (int row = 0; row <= rows; ++row) {
      const double z = kContainerSlot.z * row - half_width;
      ship.beam({x - 7.3, 5, z * 0.95}, {x - 7.3, hatch + 5, z * 0.95}, 0.35);
      if (row == rows) break;
      const int64_t count = tiers - chance.between(0, 4) / 3;
      stack_containers(look, container, {x, hatch, z + kContainerSlot.z / 2}, count, chance);
    }
    for (const double y : {hatch + 2.4, hatch + 5}) {
      ship.box({x - 7.8, y, -half_width}, {x - 6.8, y + 0.2, half_width});
    }
    x += 14.6;
  }
}

}  // namespace

ShipModel container_ship(Color paint) {
  Layout look;
  Builder ship;
  kHull.plate(ship, {paint, paint, kDeck});
  add_accommodation(ship, paint);
  add_mooring_decks(ship);
  add_cargo(look, ship);
  look.add_part("container ship", ship);
  return kHull.launch(std::move(look));
}

}  // namespace twinbit::detail::scenic
