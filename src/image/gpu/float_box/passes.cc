#include "image/gpu/float_box/passes.h"

#include <bit>
#include <limits>

#include "core/function_ref.h"
#include "core/scratch.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kScratchSamples = 8 << 20;
constexpr int64_t kBandColumns = 128;
// Times are in that of loading and storing one wide tile.
constexpr double kLevelTime = 0.1;
constexpr double kLaunchTime = 250;
// The rows of a narrower tile fetch more memory than they use.
constexpr double kLeastEfficientWidth = 32;

/// The outputs of a pass along one axis.
struct Side {
  Side unsummed() const { return {axis, outputs, false}; }
  Side of(const Range& part) const { return {axis, part, is_summed}; }
  Side sources() const { return {axis, is_summed ? axis.needs(outputs) : outputs, false}; }
  int reach() const { return is_summed ? reach_of(axis) : 0; }

  BoxAxis axis;
  Range outputs;
  bool is_summed;
};

struct Block {
  Block with_planes_as_rows() const { return {x, z, y}; }

  Side x, y, z;
};

struct Tiles {
  int width_bits = 0;
  int depth = 0;
  int columns = 0;  // Of outputs, in samples.
  int rows = 0;
  double time = std::numeric_limits<double>::infinity();
};

/// What a pass reads or writes: the caller's own samples, or sums in scratch.
struct End {
  End with_planes_as_rows() const {
    End swapped = *this;
    std::swap(swapped.samples.plane_step, swapped.samples.row_step);
    return swapped;
  }

  SampleAddresses samples;
  bool is_callers;
};

// As many as fit, in whole grains.
int64_t fitting(int64_t most, int64_t grain, const Side& side) {
  if (most >= side.outputs.size()) return side.outputs.size();
  return std::min(std::max<int64_t>(most / grain, 1) * grain, side.outputs.size());
}

void for_each_part(const Side& side, int64_t size, FunctionRef<void(const Side&)> visit) {
  for (int64_t first = side.outputs.begin; first < side.outputs.end; first += size)
    visit(side.of({first, std::min(first + size, side.outputs.end)}));
}

class Passes {
 public:
  Passes(Queue& queue, TileRunner& runner, const Task& task)
      : queue_(queue),
        runner_(runner),
        box_(plan_of<BoxPlan>(task).box),
        job_(task),
        channels_(job_.input.channels) {}

  void run() {
    const auto side = [](const BoxAxis& axis, const Range& outputs) {
      return Side{axis, outputs, axis.radius > 0};
    };
    const Block all{side(box_.x, {0, box_.x.size}), side(box_.y, job_.rows),
                    side(box_.z, job_.planes)};
    const End result = end_of(job_.output);
    if (!all.z.is_summed) return sum_planes(all, result);
    through_scratch(all.with_planes_as_rows(), std::max(best_tiles(all).rows, 1),
                    result.with_planes_as_rows(), [&](const Block& part, const End& sums) {
                      sum_planes(part.with_planes_as_rows(), sums.with_planes_as_rows());
                    });
  }

 private:
  End end_of(const Raster& raster) const {
    return {addresses_of(raster, runner_.address_of(raster.first)), true};
  }

  void sum_planes(const Block& block, const End& result) {
    const End source = end_of(job_.input);
    const double apart = best_tiles({block.x, block.y.sources(), block.z}).time +
                         best_tiles({block.x.unsummed(), block.y, block.z}).time + kLaunchTime;
    const Tiles together = best_tiles(block);
    if (together.time <= apart) return add(block, together, source, result);
    through_scratch(block, 1, result, [&](const Block& part, const End& sums) {
      add(part, best_tiles(part), source, sums);
    });
  }

  // Sums `block` along y, a part at a time. `fill` first sums each part's sources along the others.
  void through_scratch(const Block& block, int64_t plane_grain, const End& result,
                       FunctionRef<void(const Block&, const End&)> fill) {
    const auto last_pass = [](const Block& part) {
      return Block{part.x.unsummed(), part.y, part.z.unsummed()};
    };
    // Parts share their margins, which are summed twice, so parts are tall.
    const int64_t margin = 2 * block.y.reach();
    const int64_t row_samples = block.x.outputs.size() * channels_;
    const int64_t grain_samples = std::min(plane_grain, block.z.outputs.size()) * row_samples;
    const int64_t rows = fitting(std::max(kScratchSamples / grain_samples - margin, 8 * margin),
                                 best_tiles(last_pass(block)).rows, block.y);
    const int64_t height = std::min(rows + margin, block.y.sources().outputs.size());
    const int64_t columns = fitting(
        kScratchSamples / (height * grain_samples / block.x.outputs.size()), kBandColumns, block.x);
    const int64_t plane_samples = height * columns * channels_;
    const int64_t most_planes = std::max<int64_t>(kScratchSamples / plane_samples, 1);
    const int64_t planes = fitting(most_planes, std::min(plane_grain, most_planes), block.z);

    Scratch scratch(queue_);
    const int64_t memory = runner_.address_of(scratch.take<float>(planes * plane_samples));
    SampleAddresses sums{0, 4 * plane_samples, 4 * columns * channels_, 4 * channels_, 4};
    for_each_part(block.z, planes, [&](const Side& z) {
      for_each_part(block.y, rows, [&](const Side& y) {
        for_each_part(block.x, columns, [&](const Side& x) {
          sums.origin = memory - z.outputs.begin * sums.plane_step -
                        y.sources().outputs.begin * sums.row_step -
                        x.outputs.begin * sums.pixel_step;
          fill({x, y.sources(), z}, {sums, false});
          runner_.launch();
          const Block last = last_pass({x, y, z});
          add(last, best_tiles(last), {sums, false}, result);
          runner_.launch();
        });
      });
    });
  }

  // Their time is infinite if none holds the window.
  Tiles best_tiles(const Block& block) const {
    const int tile_bits = std::countr_zero(runner_.tile_samples());
    const int most_depth = block.x.is_summed && block.y.is_summed ? 0 : kMostDepth;
    const int levels = std::bit_width(static_cast<unsigned>(block.x.reach())) +
                       std::bit_width(static_cast<unsigned>(block.y.reach()));
    const int64_t row_samples = block.x.outputs.size() * channels_;
    Tiles best;
    for (int depth = 0; depth <= std::min(most_depth, levels); ++depth) {
      const auto margin = [&](const Side& side) {
        return std::max((2 * side.reach() + 1) >> depth, 1) - 1;
      };
      for (int bits = box_.weighted ? channels_ / 2 : 0; bits <= tile_bits; ++bits) {
        const int columns = (1 << bits) - margin(block.x) * channels_;
        const int rows = (1 << (tile_bits - bits)) - margin(block.y);
        if (columns <= 0 || rows <= 0) continue;
        const int64_t tiles = divide_up(row_samples, columns) *
                              divide_up(block.y.outputs.size(), rows) * block.z.outputs.size();
        const double fetched =
            std::max(std::min<double>(kLeastEfficientWidth, row_samples) / (1 << bits), 1.0);
        const double time = static_cast<double>(tiles) * ((2 << depth) - 1) *
                            ((1 + fetched) / 2 + kLevelTime * (levels - depth));
        if (time <= best.time) best = {bits, depth, columns, rows, time};
      }
    }
    return best;
  }

  void add(const Block& block, const Tiles& tiles, const End& source, const End& result) {
    const auto axis_of = [](const Side& side, int unit, int tile_outputs) {
      const Range sources = side.sources().outputs;
      return TileAxis{
          .size = side.axis.size,
          .radius = side.axis.radius,
          .reach = side.reach(),
          .copies_beyond = side.is_summed ? copies_beyond(side.axis) : 0,
          .first_output = static_cast<int>(side.outputs.begin),
          .end_output = static_cast<int>(side.outputs.end),
          .first_source = static_cast<int>(sources.begin),
          .end_source = static_cast<int>(sources.end),
          .tile_outputs = tile_outputs,
          .tiles = static_cast<int>(divide_up(side.outputs.size() * unit, tile_outputs))};
    };
    const TileWork work{.source = source.samples,
                        .result = result.samples,
                        .x = axis_of(block.x, channels_, tiles.columns),
                        .y = axis_of(block.y, 1, tiles.rows),
                        .z = axis_of(block.z.unsummed(), 1, 1),
                        .width_bits = tiles.width_bits,
                        .depth = tiles.depth,
                        .counts_inside = box_.x.border == Border::valid ? 1 : 0,
                        .replicates = box_.x.border == Border::replicate ? 1 : 0,
                        .reads_samples = source.is_callers ? 1 : 0,
                        .writes_means = result.is_callers ? 1 : 0,
                        .has_alpha = box_.weighted ? 1 : 0};
    runner_.add(work, channels_, int64_t{work.x.tiles} * work.y.tiles * work.z.tiles);
  }

  Queue& queue_;
  TileRunner& runner_;
  const Box& box_;
  Job job_;
  int channels_;
};

}  // namespace

void run_float_boxes(Queue& queue, TileRunner& runner, std::span<const Task> tasks) {
  for (const Task& task : tasks) Passes(queue, runner, task).run();
  runner.launch();
}

}  // namespace twinbit::detail
