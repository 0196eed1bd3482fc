// Integer box blur on CUDA: picks the kernels, and cuts the work into tiles and strips.
#include "image/cuda/box.cuh"
#include "image/paths.h"

namespace twinbit::detail {
namespace {

// For a window taller than this many strips, a pass of its own finds the starts' sums sooner.
constexpr int kMostOwnWindowStrips = 6;
constexpr int kLeastTileThreads = 128;
constexpr int64_t kSlabBytes = 32 << 20;

uint32_t sign_bit(Type type) {
  return type == Type::int16 ? 0x8000 : type == Type::int32 ? 0x80000000 : 0;
}

BoxPass box_pass(const Job& job, const Box& box) {
  return {job, box, sign_bit(job.input.type), sign_bit(job.output.type)};
}

class BoxLaunches {
 public:
  /// `all_pixels` is the size of everything that will be added before the next `run`.
  BoxLaunches(Queue& queue, int64_t all_pixels)
      : queue_(queue),
        card_(as_cuda(queue).card()),
        all_pixels_(all_pixels),
        scratch_(queue),
        starts_(queue),
        slides_(queue) {}

  void add(const BoxPass& pass) {
    const BoxKernels kernels =
        pass.job.input.type == Type::uint8 ? byte_box_kernels(pass) : word_box_kernels(pass);
    BoxWork work{pass};
    if (kernels.slide == nullptr || !cut_into_tiles(kernels, work))
      return run_wide_box(queue_, pass);
    cut_into_strips(kernels, work);
    if (pass.box.y.span() > kMostOwnWindowStrips * work.strip_rows && work.starts > 1)
      add_start_sums(kernels, work);
    const int warps = warps_of(kernels, work);
    slides_.add(kernels.slide, work, pass.job.planes.size() * 2 * work.starts * work.tiles,
                warps * kWarp,
                warps * kernels.shared_bytes_per_warp + kernels.shared_bytes_per_block);
  }

  void run() {
    starts_.run();
    slides_.run();
  }

 private:
  static int64_t runs_of(const BoxKernels& kernels, const BoxWork& work) {
    return divide_up(work.pass.box.x.size, kernels.run_pixels);
  }

  static int warps_of(const BoxKernels& kernels, const BoxWork& work) {
    return static_cast<int>(divide_up(
        std::min<int64_t>(work.tile_runs + 2 * work.margin_runs, runs_of(kernels, work)), kWarp));
  }

  int free_shared_bytes() const { return card_.shared_bytes_per_block - kStaticSharedBytes; }

  // Small blocks wait less at barriers, and large ones spend less on margins. Runs come in pairs,
  // so that tiles begin on 16 bytes.
  bool cut_into_tiles(const BoxKernels& kernels, BoxWork& work) const {
    const int64_t runs = runs_of(kernels, work);
    const int64_t margin = round_up(divide_up(work.pass.box.x.radius + 1, kernels.run_pixels), 2);
    const int64_t most_threads =
        std::min(kernels.most_threads, (free_shared_bytes() - kernels.shared_bytes_per_block) /
                                           kernels.shared_bytes_per_warp * kWarp);
    const int64_t threads =
        std::min<int64_t>(std::max<int64_t>(kLeastTileThreads, 32 * margin), most_threads);
    if (runs > threads && threads - 2 * margin < kWarp) return false;
    const int64_t tiles = runs <= threads ? 1 : divide_up(runs, threads - 2 * margin);
    work.margin_runs = static_cast<int>(margin);
    work.tile_runs = static_cast<int>(round_up(divide_up(runs, tiles), 2));
    work.tiles = static_cast<unsigned>(divide_up(runs, work.tile_runs));
    return true;
  }

  // As long as still fills the card, since each strip begins with a whole window.
  void cut_into_strips(const BoxKernels& kernels, BoxWork& work) const {
    const Job& job = work.pass.job;
    const int64_t blocks =
        card_.multiprocessors * std::max(kernels.most_threads / kWarp / warps_of(kernels, work), 1);
    const double share = static_cast<double>(job.rows.size()) * job.input.width / all_pixels_;
    const int64_t starts = std::max<int64_t>(blocks * share / work.tiles / 2, 1);
    work.strip_rows = static_cast<int>(std::clamp<int64_t>(
        divide_up(job.rows.size(), 2 * starts), 4, std::max(256, 4 * work.pass.box.y.span())));
    work.starts = static_cast<unsigned>(divide_up(job.rows.size(), 2 * work.strip_rows));
  }

  void add_start_sums(const BoxKernels& kernels, BoxWork& work) {
    constexpr int kLanesPerWarp = kWarp / kStartRuns;
    const Job& job = work.pass.job;
    const int64_t blocks = divide_up(
        runs_of(kernels, work) * kernels.run_pixels * job.input.channels, kernels.start_columns);
    work.start_pitch = static_cast<int>(blocks * kernels.start_columns);
    work.start_sums = scratch_.take<std::byte>(job.planes.size() * work.starts * work.start_pitch *
                                               kernels.sum_bytes);
    // There is at least a thread for each column.
    const int lane_bytes = (kernels.start_columns + 1) * kernels.sum_bytes;
    const int most_lanes =
        std::min(kMostStartLanes, free_shared_bytes() / lane_bytes / kLanesPerWarp * kLanesPerWarp);
    const auto lanes = static_cast<int>(
        std::clamp<int64_t>(round_up(work.starts, kLanesPerWarp), kWarp, most_lanes));
    starts_.add(kernels.sum_starts, work, job.planes.size() * blocks, kStartRuns * lanes,
                lanes * lane_bytes);
  }

  Queue& queue_;
  const Card& card_;
  int64_t all_pixels_;
  Scratch scratch_;
  Launches<BoxWork> starts_;
  Launches<BoxWork> slides_;
};

int64_t pixels_of(const Job& job) {
  return job.planes.size() * job.rows.size() * job.output.width;
}

// A slab of planes at a time is summed along z into scratch, and blurred from there.
void blur_volume(Queue& queue, const Job& job, const Box& box) {
  const bool narrow = job.input.type == Type::uint8 && box.z.span() * 0xff <= 0xffff;
  const Type type = narrow                          ? Type::uint16
                    : job.input.type == Type::int16 ? Type::int32
                                                    : Type::uint32;
  const Range rows = box.y.needs(job.rows);
  const auto padded_width = static_cast<int>(round_up(job.input.width, 16));
  const int64_t plane_bytes = rows.size() * padded_width * size_of(type);
  const int64_t slab_planes = std::clamp<int64_t>(kSlabBytes / plane_bytes, 1, job.planes.size());
  Scratch scratch(queue);
  std::byte* memory = scratch.take<std::byte>(slab_planes * plane_bytes);
  for (int64_t front = job.planes.begin; front < job.planes.end; front += slab_planes) {
    const Range planes{front, std::min(front + slab_planes, job.planes.end)};
    Raster sums = packed_raster(memory, type, {planes, rows}, padded_width, 1);
    sums.width = job.input.width;
    run_plane_sums(queue, Job(job.input, sums, {planes, rows}), box.z);
    const Job slab(sums, job.output, {planes, job.rows});
    BoxLaunches launches(queue, pixels_of(slab));
    launches.add(box_pass(slab, box));
    launches.run();
  }
}

}  // namespace

void box_cuda(Queue& queue, std::span<const Task> tasks) {
  int64_t all_pixels = 0;
  for (const Task& task : tasks) all_pixels += task.output.count() / task.output.shape()[3];
  BoxLaunches launches(queue, all_pixels);
  for (const Task& task : tasks) {
    const Box& box = plan_of<BoxPlan>(task).box;
    if (box.z.radius > 0) {
      blur_volume(queue, Job(task), box);
    } else {
      launches.add(box_pass(Job(task), box));
    }
  }
  launches.run();
}

}  // namespace twinbit::detail
