#include "scenery/ships/outfit.h"

#include <algorithm>

namespace twinbit::detail::scenic {

Points Deckhouse::outline(double y, double margin) const {
  const double back = aft - margin, front = fore + margin - slope * (y - floor);
  const double side = half_width + margin - tumble * (y - floor);
  return {{back, y, side},
          {front - chamfer, y, side},
          {front, y, side - chamfer},
          {front, y, chamfer - side},
          {front - chamfer, y, -side},
          {back, y, -side}};
}

void Deckhouse::build(Builder& builder, Color roof_color, double eaves) const {
  const double slab = std::min(0.25, half_width * 0.06);
  builder.paint(kWhite).prism(outline(floor), outline(roof - slab));
  builder.extrude(outline(roof - slab, eaves), up(slab - 0.03));
  builder.paint(roof_color, Finish::matte).polygon(outline(roof, eaves - 0.05));
}

void Deckhouse::glaze(Builder& builder, double sill, double head, double pitch,
                      double share) const {
  const Points low = outline(sill, 0.03), high = outline(head, 0.03);
  builder.paint(kGlass, Finish::gloss);
  for (size_t a = 0; a < low.size(); ++a) {
    const size_t b = (a + 1) % low.size();
    const double count = std::round(length(low[b] - low[a]) / pitch);
    for (double pane = 0; pane < count; ++pane) {
      const double left = (pane + 0.5 - share / 2) / count, right = left + share / count;
      builder.polygon({mix(low[a], low[b], left), mix(low[a], low[b], right),
                       mix(high[a], high[b], right), mix(high[a], high[b], left)});
    }
  }
}

void Deckhouse::fence(Builder& builder, double margin) const {
  Points path = outline(roof, margin);
  path.push_back(path.front() - Vector{0, 0, 0.1});
  railing(builder.paint(kWhite), path);
}

void mast(Builder& builder, Vector foot, double height) {
  builder.within(at(foot).scaled({height, height, height}), [&] {
    builder.paint(kWhite).lathe({}, {{0.035, 0}, {0.012, 1}}, 6);
    builder.wire({-0.18, 0, 0}, {0, 0.6, 0}, 0.014);
    builder.beam({0, 0.62, -0.24}, {0, 0.62, 0.24}, 0.018);
    builder.beam({0, 0.82, -0.12}, {0, 0.82, 0.12}, 0.014);
    for (const double y : {0.22, 0.44}) {
      builder.box({0, y, -0.04}, {0.18, y + 0.015, 0.04});
      builder.tube({0.13, y, 0}, {0.13, y + 0.06, 0}, 0.025, 6);
      builder.beam({0.08, y + 0.07, -0.13}, {0.18, y + 0.07, 0.13}, 0.02);
    }
    builder.both_sides([&] { builder.wire({0, 0.62, 0.22}, {0, 0.95, 0.22}, 0.005); });
    builder.paint(kRed, Finish::cloth)
        .polygon({{-0.03, 0.86, 0}, {-0.03, 0.97, 0}, {-0.2, 0.95, 0.04}, {-0.2, 0.84, 0.04}});
  });
}

void funnel(Builder& builder, const Frame& frame, Color color, Color band) {
  Frame raked = frame;
  raked.y = frame.y - frame.x * 0.15;
  builder.paint(color).lathe(raked, {{0.5, -0.5}, {0.45, 0.1}});
  builder.paint(band).lathe(raked, {{0.45, 0.1}, {0.43, 0.32}});
  builder.paint(kBlack).lathe(raked, {{0.43, 0.32}, {0.41, 0.5}});
  for (const double x : {-0.15, 0.15}) {
    builder.tube(raked({x, 0.45, 0}), raked({x - 0.04, 0.66, 0}), length(frame.z) * 0.11, 6);
  }
}

void lifeboat(Builder& builder, const Frame& frame) {
  const Frame lying = frame * spanning({-3.5, 0, 0}, {3.5, 0, 0}, 2.6, 2.4);
  builder.paint(kOrange).lathe(lying, {{0.25, -0.5}, {0.5, -0.3}, {0.5, 0.2}, {0.12, 0.5}}, 8);
  builder.box(frame * filling({-2.6, 0.6, -0.6}, {-1.2, 1.6, 0.6}));
}

void lifebuoy(Builder& builder, Vector center) {
  torus(builder.paint(kOrange), spanning(center, center + Vector{0, 0, 1}, 1, 1) * at(up(-0.5)),
        0.3, 0.14);
}

void winch(Builder& builder, Vector foot, double size) {
  builder.within(at(foot).scaled({size, size, size}), [&] {
    builder.paint(rgb(0xb5a47c), Finish::matte).tube({0, 0.55, -0.5}, {0, 0.55, 0.5}, 0.33);
    builder.paint(kBlack).both_sides([&] {
      builder.tube({0, 0.55, 0.45}, {0, 0.55, 0.55}, 0.5, 10);
      builder.box({-0.4, -0.3, 0.56}, {0.4, 0.7, 0.75});
    });
  });
}

void rubbing_strake(Builder& builder, const Hull& hull, double radius) {
  const Points path = hull.edges(0, 1, 40);
  std::vector<Points> rows;
  for (const double angle : {-90, -35, 35, 90}) {
    Points& row = rows.emplace_back();
    const Vector way = heading(angle) * radius;
    for (size_t i = 0; i < path.size(); ++i) {
      const bool is_stem = i + 1 == path.size();
      const Vector course = is_stem ? Vector{0, 0, -1} : path[i + 1] - path[i > 0 ? i - 1 : 0];
      row.push_back(path[i] + unit(cross(course, up(1))) * way.x + up(way.z - radius / 2));
    }
  }
  builder.paint(kBlack, Finish::matte).sheet(rows);
}

ShipModel launch_whole(const Hull& hull, const std::string& name, const Builder& builder) {
  Layout look;
  look.add_part(name, builder);
  return hull.launch(std::move(look));
}

}  // namespace twinbit::detail::scenic
