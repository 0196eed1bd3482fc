#include "scenery/block/erection.h"

#include <fmt/core.h>

#include <algorithm>

#include "scenery/models.h"

namespace twinbit::detail::scenic {
namespace {

Builder pierced_plate() {
  Builder plate;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vector way = heading(90 * quarter);
    plate.within({.x = {way.x, way.z, 0}, .y = {-way.z, way.x, 0}}, [&] {
      const Points hole{{0.14, -0.28, 0.5}, {0.28, -0.14, 0.5}, {0.28, 0.14, 0.5}};
      const Vector low{0.5, -0.5, 0.5}, high{0.5, 0.5, 0.5}, through{0, 0, -1};
      plate.both_sides(
          [&] { plate.polygon({low, high, hole[2], hole[1]}).polygon({low, hole[1], hole[0]}); });
      plate.polygon({low, low + through, high + through, high});
      for (size_t i = 0; i < 2; ++i) {
        plate.polygon({hole[i], hole[i + 1], hole[i + 1] + through, hole[i] + through});
      }
    });
  }
  return plate;
}

/// In the order of `Stock`.
void add_stock(Layout& layout) {
  layout.add_shape("plate", Builder().box(Frame{}));
  layout.add_shape("bar", Builder().box(Frame{}));
  layout.add_shape("pierced plate", pierced_plate());
  layout.add_shape(
      "bracket",
      Builder().extrude({{-0.5, -0.5, -0.5}, {0.5, -0.5, -0.5}, {-0.5, 0.5, -0.5}}, {0, 0, 1}));
  layout.add_shape("pipe", Builder().tube(up(-0.5), up(0.5), 0.5, 6));
}

Erection counted(int frames) {
  Erection erection;
  erect_block(erection, frames);
  return erection;
}

}  // namespace

Erection::Erection(Layout& layout, int64_t parts, const Erection& counted)
    : layout_(&layout),
      parts_left_(parts),
      cuts_(std::max<int64_t>(parts - counted.members_, 0)),
      all_bars_(counted.bars_) {
  add_stock(layout);
  layout.reserve(parts);
}

void Erection::begin_frame(int number) {
  frame_number_ = number;
  numbers_.clear();
}

void Erection::add_pair(std::string_view kind, Stock stock, const Frame& frame, Color color) {
  add(kind, stock, frame, color);
  add(kind, stock, Frame{.z = {0, 0, -1}} * frame, color);
}

void Erection::add(std::string_view kind, Stock stock, Frame frame, Color color) {
  ++members_;
  if (stock == Stock::bar) ++bars_;
  if (layout_ == nullptr) return;

  int64_t lengths = 1;
  if (stock == Stock::bar) lengths += cuts_ * bars_ / all_bars_ - cuts_ * (bars_ - 1) / all_bars_;
  if (frame.mirrors()) frame.z = frame.z * -1;
  const double share = 1. / static_cast<double>(lengths);
  for (int64_t i = 0; i < lengths && parts_left_ > 0; ++i, --parts_left_) {
    const Frame piece{{(static_cast<double>(i) + 0.5) * share - 0.5, 0, 0}, {share, 0, 0}};
    layout_->place(static_cast<int>(stock), frame * piece, color,
                   fmt::format("FR{:03} {} {}", frame_number_, kind, ++numbers_[kind]));
  }
}

Assembly shipyard_block(int64_t parts) {
  // The members grow about as the square of the frames, so this starts a little too high.
  int frames = 1 + static_cast<int>(std::sqrt(static_cast<double>(parts) / 40));
  Erection members = counted(frames);
  while (members.members() > parts && frames > 1) {
    const double excess = static_cast<double>(members.members()) / static_cast<double>(parts);
    frames = std::clamp(static_cast<int>(frames / std::sqrt(excess)) + 1, 1, frames - 1);
    members = counted(frames);
  }
  Layout layout;
  Erection erection(layout, parts, members);
  erect_block(erection, frames);
  return std::move(layout).finish();
}

}  // namespace twinbit::detail::scenic
