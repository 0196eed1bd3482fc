#include "image/gpu/box_passes.h"

#include "core/recycled.h"

namespace twinbit::detail {
namespace {

constexpr int kMostOwnWindowStrips = 6;
constexpr int kUsualStartLanes = 128;
constexpr int kLeastTileRuns = 32;
constexpr int kLeastTileThreads = 128;
constexpr int64_t kSlabBytes = 32 << 20;

BoxPass box_pass(const Job& job, const Box& box) {
  return {job, box, sign_bit(job.input.type), sign_bit(job.output.type)};
}

}  // namespace

uint32_t sign_bit(Type type) {
  if (type == Type::int16) return 0x8000;
  return type == Type::int32 ? 0x80000000 : 0;
}

// Small groups wait less at barriers, and large ones spend less on margins. Runs come in pairs, so
// that tiles begin on 16 bytes.
bool BoxCut::cut_into_tiles(const BoxPass& pass, int run_pixels, int most_threads) {
  runs = static_cast<int>(divide_up(pass.box.x.size, run_pixels));
  margin_runs = static_cast<int>(round_up(divide_up(pass.box.x.radius + 1, run_pixels), 2));
  const int wanted = std::min(std::max(kLeastTileThreads, 32 * margin_runs), most_threads);
  if (runs > wanted && wanted - 2 * margin_runs < kLeastTileRuns) return false;
  const int64_t least_tiles = runs <= wanted ? 1 : divide_up(runs, wanted - 2 * margin_runs);
  tile_runs = static_cast<int>(round_up(divide_up(runs, least_tiles), 2));
  tiles = static_cast<unsigned>(divide_up(runs, tile_runs));
  return true;
}

// As long as still fills the GPU, since each strip begins with a whole window.
void BoxCut::cut_into_strips(const BoxPass& pass, int64_t groups, int64_t all_pixels) {
  const int64_t rows = pass.job.rows.size();
  const int64_t wanted =
      std::max<int64_t>(groups * rows * pass.job.input.width / all_pixels / tiles / 2, 1);
  strip_rows = static_cast<int>(std::clamp<int64_t>(divide_up(rows, 2 * wanted), 4, 256));
  starts = static_cast<unsigned>(divide_up(rows, 2 * strip_rows));
}

bool BoxCut::wants_start_sums(const BoxPass& pass) const {
  // Only so many threads share a column's rows in that pass.
  const int64_t rows_of_start_lane = pass.job.rows.size() / kUsualStartLanes;
  return starts > 1 && pass.box.y.span() >
                           std::max<int64_t>(kMostOwnWindowStrips * strip_rows, rows_of_start_lane);
}

void BoxRunner::run(Queue& queue, std::span<const Task> tasks) {
  Recycled<BoxPass> passes;
  for (const Task& task : tasks) {
    const Job job(task);
    const Box& box = plan_of<BoxPlan>(task).box;
    if (box.z.radius > 0) {
      blur_volume(queue, job, box);
    } else {
      passes.push_back(box_pass(job, box));
    }
  }
  blur_planes(queue, passes);
}

void BoxRunner::blur_planes(Queue& queue, std::span<const BoxPass> passes) {
  int64_t all_pixels = 0;
  for (const BoxPass& pass : passes)
    all_pixels += pass.job.planes.size() * pass.job.rows.size() * pass.job.output.width;
  Scratch scratch(queue);
  for (const BoxPass& pass : passes) add(pass, all_pixels, scratch);
  launch();
}

void BoxRunner::blur_volume(Queue& queue, const Job& job, const Box& box) {
  const bool narrow = job.input.type == Type::uint8 && box.z.span() * 0xff <= 0xffff;
  const Type type = narrow                          ? Type::uint16
                    : job.input.type == Type::int16 ? Type::int32
                                                    : Type::uint32;
  const Range rows = box.y.needs(job.rows);
  const auto padded_width = static_cast<int>(round_up(job.input.width, 16));
  const int64_t plane_bytes = rows.size() * padded_width * size_of(type);
  const int64_t slab_planes = std::clamp<int64_t>(kSlabBytes / plane_bytes, 1, job.planes.size());
  Scratch scratch(queue);
  auto* memory = scratch.take<std::byte>(slab_planes * plane_bytes);
  for (int64_t front = job.planes.begin; front < job.planes.end; front += slab_planes) {
    const Range planes{front, std::min(front + slab_planes, job.planes.end)};
    Raster sums = packed_raster(memory, type, {planes, rows}, padded_width, 1);
    sums.width = job.input.width;
    sum_planes(Job(job.input, sums, {planes, rows}), box.z);
    const BoxPass slab = box_pass(Job(sums, job.output, {planes, job.rows}), box);
    blur_planes(queue, {&slab, 1});
  }
}

}  // namespace twinbit::detail
