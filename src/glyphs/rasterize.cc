#include <algorithm>

#include "core/build_config.h"
#include "core/fail.h"
#include "core/run.h"
#include "core/scratch.h"
#include "glyphs/paths.h"
#include "glyphs/sheet_data.h"

namespace twinbit {

using namespace detail;
using namespace detail::glyphs;

namespace {

constexpr double kNanosecondsPerEntry = 70;
constexpr double kNanosecondsPerPixel = 0.4;

/// Its input is the sheet's table, and its output is (H, 1, W), so that it is cut only into rows.
struct SheetPlan final : Plan {
  explicit SheetPlan(const SheetData& of) : sheet(of) {}

  Extent extent() const override { return {sheet.layout.height, 1}; }
  // A tile that two regions share is worked out twice.
  Extent grain() const override { return {2 * kMostTileSide, 1}; }
  Region needs(int /*input*/, const Region& /*region*/) const override {
    return {Range{0, sheet.table.on_host().count()}};
  }
  double cost(const Region& region) const override {
    const auto entries = static_cast<double>(sheet.parts.curves - sheet.parts.entries);
    return static_cast<double>(region[0].size()) *
           (kNanosecondsPerEntry * entries / sheet.layout.height +
            kNanosecondsPerPixel * sheet.layout.width);
  }
  bool spreads_itself() const override { return true; }

  const SheetData& sheet;
};

TileJob job_for(const SheetData& sheet, const Task& task, uint8_t* coverage) {
  const Range rows = task.region[0];
  const std::span<const Tile> tiles = sheet.tiles();
  const auto first = std::ranges::upper_bound(tiles, rows.begin - kMostTileSide, {}, &Tile::y);
  const auto end = std::ranges::lower_bound(tiles, rows.end, {}, &Tile::y);
  const auto* const words = static_cast<const int32_t*>(task.inputs[0].view.address());
  return {.tiles = reinterpret_cast<const Tile*>(words) + (first - tiles.begin()),
          .entries = words + sheet.parts.entries,
          .curves = reinterpret_cast<const Curve*>(words + sheet.parts.curves),
          .coverage = coverage,
          .width = sheet.layout.width,
          .first_row = static_cast<int32_t>(rows.begin),
          .end_row = static_cast<int32_t>(rows.end),
          .tile_count = static_cast<int32_t>(end - first),
          .most_trips = sheet.parts.most_trips};
}

template <void (*kFill)(Queue&, const TileJob&)>
void by_tiles(Queue& queue, const SheetData& sheet, const Task& task, uint8_t* coverage) {
  kFill(queue, job_for(sheet, task, coverage));
}

void by_definition(Queue& /*queue*/, const SheetData& sheet, const Task& task, uint8_t* coverage) {
  rasterize_reference(sheet, task.region[0], coverage);
}

template <auto kFill>
void fill_tasks(Queue& queue, std::span<const Task> tasks) {
  for (const Task& task : tasks) {
    Scratch scratch(queue);
    const bool is_direct = task.output.is_packed();
    const AnyView written =
        is_direct ? task.output : scratch.take(Type::uint8, task.output.shape());
    kFill(queue, static_cast<const SheetPlan&>(*task.plan).sheet, task,
          static_cast<uint8_t*>(written.address()));
    if (!is_direct) queue.copy_within(written, task.output);
  }
}

constexpr Paths sheet_paths() {
  Paths paths{fill_tasks<by_definition>, fill_tasks<by_tiles<rasterize_cpu>>};
  if constexpr (kCudaBuilt) paths.cuda = fill_tasks<by_tiles<rasterize_cuda>>;
  if constexpr (kVulkanBuilt) paths.vulkan = fill_tasks<by_tiles<rasterize_vulkan>>;
  return paths;
}

constexpr Paths kPaths = sheet_paths();

}  // namespace

Array<uint8_t> rasterize(const GlyphSheet& sheet, const Placement& where) {
  Array<uint8_t> coverage({sheet.height(), sheet.width()},
                          where.stream() != nullptr ? where.stream()->device() : Device::cpu());
  rasterize(where, sheet, coverage);
  return coverage;
}

void rasterize(const Placement& where, const GlyphSheet& sheet, const View<uint8_t>& coverage) {
  const Shape shape = {sheet.height(), sheet.width()};
  if (coverage.shape() != shape) {
    refuse("rasterize: the sheet is {}, but the output is {}", to_string(shape),
           to_string(coverage.shape()));
  }
  const AnyView& table = sheet.data().table.on_host();
  require_separate("rasterize", table, coverage);
  const SheetPlan plan(sheet.data());
  const Task task = whole_task(plan, table, coverage.add_axis(1));
  run("rasterize", where, kPaths, {&task, 1});
}

}  // namespace twinbit
