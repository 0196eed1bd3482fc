// A row of gabled houses on the waterfront, and the town on the slopes behind it.
#include "scenery/harbour/site.h"

namespace twinbit::detail::scenic {
namespace {

constexpr Color kFronts[] = {rgb(0xe0ac48), rgb(0xb8482f), rgb(0xe8dfc8), rgb(0x6f9cb8),
                             rgb(0xd9804a), rgb(0xe8dfc8), rgb(0x7fa088), rgb(0xd9a08c)};
constexpr Color kPlaster[] = {rgb(0xf0e8d6), rgb(0xf0e8d6), rgb(0xf2efe8), rgb(0xe8cc98),
                              rgb(0xe0b090), rgb(0xd8d0c0), rgb(0xd09060)};
constexpr Color kTiles[] = {rgb(0xb05a36), rgb(0xa04a30), rgb(0xbc7048), rgb(0x8c4634),
                            rgb(0x585a60)};

/// Its walls and its roof are shapes of their own, so that each takes a tint.
struct House {
  int walls, roof;
  double width;
};

/// The ridge is along x. Sizes are multiples of 6 m, so that whole windows fit.
House add_house(Layout& layout, double depth, double width, int storeys) {
  const double x = depth / 2, z = width / 2, eaves = 3. * storeys, ridge = eaves + 0.75 * z;
  Builder walls, roof;
  walls.paint({1, 1, 1}, Finish::facade).box({-x, -9, -z}, {x, eaves, z});
  walls.paint(rgb(0xe4e4e4), Finish::matte);
  walls.polygon({{-x, eaves, -z}, {-x, eaves, z}, {-x, ridge, 0}});
  walls.polygon({{x, eaves, z}, {x, eaves, -z}, {x, ridge, 0}});
  roof.paint({1, 1, 1}, Finish::matte).both_sides([&] {
    const Vector top{-x - 0.4, ridge, 0}, low{-x - 0.4, eaves - 0.2, z + 0.27};
    roof.extrude({top, low, top + up(0.5)}, {depth + 0.8, 0, 0});
  });
  roof.box({1, eaves, 1}, {2.2, ridge + 1, 1.8});
  return {layout.add_shape("house", walls), layout.add_shape("roof", roof), width};
}

Builder church() {
  Builder nave;
  nave.paint(rgb(0xdcd0b8), Finish::matte).box({0, -10, -8}, {36, 15, 8});
  nave.box({-9, -10, -4.5}, {0, 36, 4.5});
  nave.paint(kGlass).box({-9.1, 27, -1}, {0.1, 33, 1}).box({-5.5, 27, -4.6}, {-3.5, 33, 4.6});
  for (double x = 4; x < 34; x += 6) nave.box({x, 5, -8.1}, {x + 2, 12, 8.1});
  nave.paint(rgb(0x5a9c88)).extrude({{0, 15, -8.6}, {0, 15, 8.6}, {0, 24, 0}}, {36.5, 0, 0});
  nave.lathe(at({-4.5, 0, 0}), {{6, 36}, {3, 41}, {0, 64}}, 8);
  return nave;
}

void place_house(Layout& layout, const House& house, const Frame& frame, Color color,
                 Chance& chance) {
  layout.place(house.walls, frame, color);
  layout.place(house.roof, frame, chance.worn(kTiles));
}

}  // namespace

void add_town(Layout& layout) {
  const House tall[] = {add_house(layout, 12, 12, 4), add_house(layout, 12, 12, 5),
                        add_house(layout, 12, 6, 4), add_house(layout, 12, 12, 6)};
  const House low[] = {add_house(layout, 18, 12, 3), add_house(layout, 12, 12, 2),
                       add_house(layout, 18, 12, 2), add_house(layout, 18, 12, 4)};
  Chance chance(21);
  for (double z = kPromenade.north + 2; z < kPromenade.south - 14;) {
    const House house = chance.one_of(tall);
    const Frame frame = at({chance.within(83, 84.5), kQuayLevel, z + house.width / 2});
    place_house(layout, house, frame, chance.worn(kFronts), chance);
    z += house.width + (chance.one_in(9) ? 7 : 0.1);
  }

  constexpr Vector kChurch{190, 0, -470};
  layout.add_part("church", church(), at(kChurch + up(land_height(kChurch.x, kChurch.z) + 2)));
  for (double z = -1700; z < 700; z += 24) {
    for (double x = -200; x < 800; x += 26) {
      Vector place{x + chance.within(-3, 3), 0, z + chance.within(-3, 3)};
      place.y = land_height(place.x, place.z);
      const double remoteness = length({place.x - 60, place.y * 4, (place.z + 450) * 0.55}) / 720;
      const bool is_taken =
          (x < kTerminal.east + 14 && z > kTerminal.north - 14 && z < kPromenade.south + 14) ||
          length({x - kChurch.x - 14, 0, z - kChurch.z}) < 38;
      if (is_taken || place.y < 2.5 || chance.within(0.3, 1.05) < remoteness) continue;
      const House house = chance.one_of(low);
      const double street = 70 * noise(x / 300, z / 300) + (chance.one_in(2) ? 55 : -35);
      place_house(layout, house, at(place, street), chance.worn(kPlaster), chance);
    }
  }
}

}  // namespace twinbit::detail::scenic
