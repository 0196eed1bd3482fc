// A harbour tug and a pilot launch.
#include "scenery/models.h"
#include "scenery/ships/outfit.h"

namespace twinbit::detail::scenic {
namespace {

constexpr Hull kTug{.length = 28,
                    .beam = 9.6,
                    .draft = 3,
                    .freeboard = 1.6,
                    .sheer = 1.9,
                    .bulwark = 0.9,
                    .rake = 2.8,
                    .entrance = 0.48,
                    .bluntness = 0.9,
                    .transom = 0.72,
                    .flat = 0.55,
                    .gravity = -0.9};

constexpr Hull kLaunch{.length = 12,
                       .beam = 4,
                       .draft = 0.8,
                       .freeboard = 1.05,
                       .sheer = 0.55,
                       .bulwark = 0.1,
                       .rake = 1.8,
                       .entrance = 0.55,
                       .bluntness = 0.3,
                       .transom = 0.9,
                       .flat = 0.35,
                       .gravity = -0.15};

void hang_tyres(Builder& ship) {
  ship.paint(kBlack, Finish::matte);
  for (const double station : {0.08, 0.2, 0.32, 0.44, 0.56, 0.68, 0.79, 0.87, 0.93, 0.975}) {
    const Vector course = kTug.edge(station + 0.01) - kTug.edge(station - 0.01);
    const Vector hook = kTug.edge(station, 0.1), out = unit(cross(course, up(1)));
    torus(ship, spanning(hook - out * 0.15, hook + out * 0.85, 1, 1), 0.42, 0.36);
  }
}

void add_towing_gear(Builder& ship) {
  const double deck = kTug.freeboard;
  winch(ship, {-6, deck, 0}, 1.9);
  winch(ship, {9.3, kTug.deck_height(0.83), 0}, 1.4);
  ship.paint(kYellow).tube({-10.5, deck + 1.4, -1.3}, {-10.5, deck + 1.4, 1.3}, 0.17);
  ship.both_sides([&] {
    ship.tube({-10.5, deck, 1.2}, {-10.5, deck + 1.7, 0.8}, 0.2);
    ship.paint(kBlack);
    for (const double x : {-8.6, -8.}) ship.tube({x, deck, 3.5}, {x, deck + 0.8, 3.5}, 0.16);
  });
  torus(ship.paint(rgb(0x3b76b0), Finish::matte), at({-12, deck + 0.15, 1.8}), 0.55, 0.35);
}

}  // namespace

ShipModel tug(Color paint) {
  constexpr Color kDeck = rgb(0x3c6650);
  Builder ship;
  kTug.plate(ship, {paint, paint, kDeck});

  const Deckhouse house{-3.8, 7.2, 3.1, 1.6, 4.9, 1.4, 0.12};
  house.build(ship, kDeck, 0.35);
  house.glaze(ship, 3.6, 4.1, 1.8, 0.28);
  house.fence(ship, 0.25);
  Deckhouse{0.4, 5, 2, 4.9, 6.3, 0.9}.build(ship, kWhite, 0.05);
  const Deckhouse wheelhouse{0.4, 5, 2, 6.3, 8.2, 0.9, -0.2, -0.14};
  wheelhouse.build(ship, kWhite, 0.25);
  wheelhouse.glaze(ship, 6.55, 7.8, 1.15, 0.86);
  mast(ship, {1.8, wheelhouse.roof, 0}, 5.2);

  ship.both_sides([&] {
    rubbing_strake(ship, kTug, 0.26);
    hang_tyres(ship);
    funnel(ship, filling({-3.2, 4.9, 1.3}, {-1.2, 8, 2.6}), paint, kWhite);
    lifebuoy(ship, {1.5, 5.5, 3.42});
    ship.paint(kWhite).tube({-0.7, 5.3, 2.7}, {0.5, 5.3, 2.7}, 0.33);
    ship.paint(kSteel).box({-1.6, 1.8, 3.05}, {-0.8, 3.5, 3.14});
    ship.paint(kRed).tube({4, 8.2, 1.2}, {4, 8.9, 1.2}, 0.1, 6);
    ship.tube({3.8, 8.8, 1.2}, {4.9, 9.2, 1.2}, 0.09, 6);
  });
  add_towing_gear(ship);
  return launch_whole(kTug, "tug", ship);
}

ShipModel launch(Color paint) {
  Builder ship;
  kLaunch.plate(ship, {paint, paint, kSteel, Finish::paint});

  Deckhouse{0.8, 3.7, 0.95, 1.05, 1.85, 0.5, 0.6, 0.15}.build(ship, kWhite, 0.02);
  const Deckhouse cabin{-2.8, 1.2, 1.3, 1.05, 3.15, 0.45, -0.14, 0.06};
  cabin.build(ship, paint, 0.14);
  cabin.glaze(ship, 2.15, 2.88, 0.85, 0.84);
  mast(ship, {-1.2, cabin.roof, 0}, 2.3);
  ship.paint(kWhite).tube({-4.6, 1.35, -0.5}, {-4.6, 1.35, 0.5}, 0.3);
  ship.both_sides([&] {
    rubbing_strake(ship, kLaunch, 0.15);
    lifebuoy(ship, {-1.9, 1.6, 1.35});
    railing(ship.paint(kWhite), kLaunch.edges(0.62, 0.96, 5, 0, 0.35), 0.8);
    railing(ship, kLaunch.edges(0.01, 0.22, 3, 0, 0.15), 0.8);
  });
  return launch_whole(kLaunch, "launch", ship);
}

}  // namespace twinbit::detail::scenic
