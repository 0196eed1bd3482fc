// A sloop on the port tack.
#include "scenery/models.h"
#include "scenery/ships/outfit.h"

namespace twinbit::detail::scenic {
namespace {

constexpr Hull kHull{.length = 13,
                     .beam = 4,
                     .draft = 0.7,
                     .freeboard = 1.1,
                     .sheer = 0.3,
                     .bulwark = 0.06,
                     .rake = 1.5,
                     .entrance = 0.62,
                     .bluntness = 0.1,
                     .transom = 0.78,
                     .flat = 0.25,
                     .gravity = -0.4};
constexpr Color kNavy = rgb(0x1b2f58);

/// It bellies to starboard, and its leech curves aft by `roach`.
void sail(Builder& ship, Vector tack, Vector clew, Vector head, double roach) {
  constexpr int kRows = 10, kColumns = 6;
  const auto arch = [](double share) { return 4 * share * (1 - share); };
  std::vector<Points> rows(kRows + 1);
  for (int row = 0; row <= kRows; ++row) {
    const double rise = 0.985 * row / kRows;
    const Vector luff = mix(tack, head, rise);
    const Vector leech = mix(clew, head, rise) + Vector{-roach, 0, 0.45} * arch(rise);
    for (int column = 0; column <= kColumns; ++column) {
      const double share = ramp(column, 0, kColumns);
      const Vector belly{0, 0, 0.12 * length(leech - luff) * arch(share)};
      rows[row].push_back(mix(leech, luff, share) + belly);
    }
  }
  ship.paint(rgb(0xf4f0e4), Finish::cloth).sheet({rows.begin(), rows.end() - 2});
  ship.paint(kRed, Finish::cloth).sheet({rows.end() - 3, rows.end()});
}

void add_rig(Builder& ship) {
  const Vector head{1, 17.5, 0}, gooseneck{0.95, 2.8, 0}, clew{-4.2, 2.9, 1.7};
  const Vector stem{6.3, 1.5, 0};
  ship.paint(rgb(0xc4c6c8)).tube({1, 1, 0}, head, 0.09).tube(gooseneck, clew, 0.08);
  ship.wire(stem, head, 0.015).wire({-6.3, 1.1, 0}, head, 0.015).wire(clew, {-4.4, 1.1, 0}, 0.02);
  ship.both_sides([&] {
    const Vector spreader{0.8, 9.5, 1.2};
    ship.wire({0.6, 1.1, 1.8}, spreader, 0.015).wire(spreader, head, 0.015);
    ship.wire({1, 9.5, 0}, spreader, 0.03);
  });
  sail(ship, gooseneck + up(0.1), clew + up(0.1), head, 0.6);
  sail(ship, mix(stem, head, 0.02), {1, 2.2, 1.9}, mix(stem, head, 0.9), 0);
}

}  // namespace

ShipModel yacht(Color paint) {
  Builder ship;
  kHull.plate(ship, {paint, kNavy, rgb(0xb08a5c), Finish::paint});
  ship.paint(kNavy);
  ship.prism({{-0.5, -2.3, 0}, {0.2, -2.3, 0.15}, {0.6, -2.3, 0}, {0.2, -2.3, -0.15}},
             {{-0.8, -0.6, 0}, {0.6, -0.6, 0.15}, {1.2, -0.6, 0}, {0.6, -0.6, -0.15}});
  ship.box({-5.4, -1.6, -0.04}, {-4.9, -0.2, 0.04});

  const Deckhouse cabin{-2.2, 3, 1.2, 1.1, 1.75, 0.7, 1.6, 0.3};
  cabin.build(ship, kWhite, 0.02);
  cabin.glaze(ship, 1.38, 1.58, 1.3, 0.75);
  torus(ship.paint(kSteel), spanning({-5.3, 1.85, 0}, {-4.3, 1.85, 0}, 1, 1), 0.5, 0.06);
  ship.tube({-4.7, 1.1, 0}, {-4.7, 1.9, 0}, 0.08, 6);
  ship.both_sides([&] {
    ship.paint(kWhite).box({-5.4, 1, 0.85}, {-2.25, 1.42, 1.25});
    railing(ship, kHull.edges(0.01, 0.98, 8, 0, 0.08), 0.6);
  });
  add_rig(ship);
  return launch_whole(kHull, "yacht", ship);
}

}  // namespace twinbit::detail::scenic
