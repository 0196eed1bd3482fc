#include "scenery/kit/fittings.h"

#include <algorithm>

namespace twinbit::detail::scenic {

void railing(Builder& builder, const Points& path, double height) {
  constexpr double kRadius = 0.035;
  for (size_t i = 1; i < path.size(); ++i) {
    const Vector from = path[i - 1], to = path[i];
    for (const double y : {height / 2, height}) builder.wire(from + up(y), to + up(y), kRadius);
    const double posts = std::ceil(length(to - from) / 2);
    for (double post = 0; post < posts; ++post) {
      const Vector foot = mix(from, to, post / posts);
      builder.wire(foot, foot + up(height), kRadius);
    }
  }
  builder.wire(path.back(), path.back() + up(height), kRadius);
}

void truss(Builder& builder, Vector from, Vector to, double size, double bar) {
  const Frame frame = spanning(from, to, size, size);
  const int bays = std::max(1, static_cast<int>(length(to - from) / size));
  const auto node = [&](int chord, int bay) {
    return frame(heading(45 + 90 * chord) * std::sqrt(0.5) + up(ramp(bay, 0, bays) - 0.5));
  };
  for (int chord = 0; chord < 4; ++chord) {
    builder.beam(node(chord, 0), node(chord, bays), bar);
    for (int bay = 0; bay < bays; ++bay) {
      builder.wire(node(chord + bay % 2, bay), node(chord + 1 - bay % 2, bay + 1), bar / 2);
    }
  }
}

void torus(Builder& builder, const Frame& frame, double radius, double thickness) {
  constexpr int kAround = 10, kAcross = 5;
  std::vector<Points> rows(kAcross + 1);
  for (int row = 0; row <= kAcross; ++row) {
    const Vector offset = heading(360. * row / kAcross + 180) * (thickness / 2);
    for (int i = 0; i < kAround; ++i) {
      rows[row].push_back(frame(heading(-360. * i / kAround) * (radius + offset.x) + up(offset.z)));
    }
  }
  builder.sheet(rows, true);
}

int add_container_shape(Layout& layout) {
  Builder box;
  box.paint({1, 1, 1}, Finish::ribbed).box({-6.05, 0, -1.2}, {6.05, 2.54, 1.2});
  return layout.add_shape("container", box);
}

void stack_containers(Layout& layout, int shape, Vector base, int64_t count, Chance& chance) {
  constexpr Color kLines[] = {rgb(0x9c3626), rgb(0x9c3626), rgb(0x7c3228), rgb(0xde6a20),
                              rgb(0x1f4e8c), rgb(0x1f4e8c), rgb(0x4d9cc0), rgb(0x24704c),
                              rgb(0xd8d6cc), rgb(0xa9adad), rgb(0xd8a630), rgb(0xc22e28)};
  Color color{};
  for (int64_t tier = 0; tier < count; ++tier) {
    if (tier == 0 || !chance.one_in(3)) color = chance.worn(kLines);
    layout.place(shape, {base + up(kContainerSlot.y * static_cast<double>(tier))}, color);
  }
}

}  // namespace twinbit::detail::scenic
