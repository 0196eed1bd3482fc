// A coastal ferry of three decks.
#include "scenery/models.h"
#include "scenery/ships/outfit.h"

namespace twinbit::detail::scenic {
namespace {

constexpr Hull kHull{.length = 60,
                     .beam = 13,
                     .draft = 2.8,
                     .freeboard = 2.8,
                     .sheer = 1.6,
                     .bulwark = 1.1,
                     .rake = 6,
                     .entrance = 0.4,
                     .bluntness = 0.45,
                     .transom = 0.92,
                     .flat = 0.6};
constexpr Color kDeck = rgb(0x46705e);

void add_sun_deck(Builder& ship, double y, Color paint) {
  funnel(ship, filling({-9, y, -1.9}, {-2.5, y + 5.2, 1.9}), kRed, kWhite);
  ship.both_sides([&] {
    lifeboat(ship, at({-5, y + 1.3, 4.7}).scaled({0.9, 0.8, 0.8}));
    ship.paint(kWhite);
    for (const double x : {-7.3, -2.7}) ship.beam({x, y, 3.2}, {x, y + 2.9, 4.8}, 0.22);
    for (const double x : {0, 2}) ship.tube({x, y + 0.5, 4.7}, {x + 1.4, y + 0.5, 4.7}, 0.4);
    ship.paint(paint);
    for (double x = -17; x < -10; x += 1.6) ship.box({x, y, 0.8}, {x + 0.5, y + 0.7, 4.2});
    lifebuoy(ship, {-14, y + 0.6, 5.9});
  });
}

}  // namespace

ShipModel ferry(Color paint) {
  Builder ship;
  kHull.plate(ship, {paint, kWhite, kDeck});
  ship.both_sides([&] {
    rubbing_strake(ship, kHull, 0.16);
    winch(ship, {22.5, kHull.deck_height(0.87), 1.4}, 1);
    winch(ship, {-27.5, kHull.freeboard, 3.5}, 1);
  });

  const Deckhouse saloon{-24, 18, 5.7, 2.8, 6.2, 3, 0.4};
  saloon.build(ship, kDeck, 0.5);
  saloon.glaze(ship, 4.4, 5.4, 2, 0.7);
  saloon.fence(ship, 0.4);

  const Deckhouse lounge{-18, 14.5, 5.3, 6.2, 8.9, 2.6, 0.5};
  lounge.build(ship, kDeck, 0.6);
  lounge.glaze(ship, 7.05, 8.2, 1.8, 0.86);
  lounge.fence(ship, 0.5);

  const Deckhouse bridge{3.8, 10.6, 4.6, 8.9, 11.6, 1.8, -0.18};
  bridge.build(ship, kWhite, 0.45);
  bridge.glaze(ship, 10, 11.05, 1.2, 0.88);
  mast(ship, {6.5, bridge.roof, 0}, 6.5);
  add_sun_deck(ship, lounge.roof, paint);
  ship.paint(kWhite).tube({27, 4, 0}, {27, 8.5, 0}, 0.09, 6);
  return launch_whole(kHull, "ferry", ship);
}

}  // namespace twinbit::detail::scenic
