// Integer box blur on CUDA: picks the kernels, and sizes their launches.
#include "image/cuda/box.cuh"
#include "image/paths.h"

namespace twinbit::detail {
namespace {

class CudaBoxRunner final : public BoxRunner {
 public:
  explicit CudaBoxRunner(Queue& queue)
      : queue_(queue),
        card_(as_cuda(queue).card()),
        starts_(queue),
        slides_(queue),
        slims_(queue) {}

  void sum_planes(const Job& job, const BoxAxis& z) override { run_plane_sums(queue_, job, z); }

  void add(const BoxPass& pass, int64_t all_pixels, Scratch& scratch) override {
    if (add_if_slim(pass, all_pixels)) return;
    const BoxKernels kernels =
        pass.job.input.type == Type::uint8 ? byte_box_kernels(pass) : word_box_kernels(pass);
    if (kernels.slide == nullptr) return run_wide_box(queue_, pass);
    const int fitting_warps =
        (free_shared_bytes() - kernels.shared_bytes_per_block) / kernels.shared_bytes_per_warp;
    BoxWork work{{}, pass};
    if (!work.cut_into_tiles(pass, kernels.run_pixels,
                             std::min(kernels.most_threads, fitting_warps * kWarp)))
      return run_wide_box(queue_, pass);
    const auto warps = static_cast<int>(divide_up(work.threads(), kWarp));
    work.cut_into_strips(pass, card_.multiprocessors * (kernels.most_threads / kWarp / warps),
                         all_pixels);
    if (work.wants_start_sums(pass)) add_start_sums(kernels, work, scratch);
    slides_.add(kernels.slide, work, pass.job.planes.size() * 2 * work.starts * work.tiles,
                warps * kWarp,
                warps * kernels.shared_bytes_per_warp + kernels.shared_bytes_per_block);
  }

  void launch() override {
    starts_.run();
    slides_.run();
    slims_.run();
  }

 private:
  int free_shared_bytes() const { return card_.shared_bytes_per_block - kStaticSharedBytes; }

  bool add_if_slim(const BoxPass& pass, int64_t all_pixels) {
    const SlimLimits limits{.most_pixels = {160, 128, 128, 64},
                            .most_threads = kMostSlimThreads,
                            .thread_step = kWarp,
                            .shared_bytes = free_shared_bytes(),
                            .busy_threads = card_.multiprocessors * kMostSlimThreads};
    std::optional<SlimCut> cut = cut_slim_box(pass, limits, all_pixels);
    if (!cut) return false;
    const auto addresses = [](const Raster& raster) {
      return addresses_of(raster, reinterpret_cast<uint64_t>(raster.first));
    };
    cut->work.source = addresses(pass.job.input);
    cut->work.result = addresses(pass.job.output);
    slims_.add(slim_box_kernel(pass), cut->work, cut->groups, cut->threads,
               cut->threads * kRoundRows * cut->sum_bytes);
    return true;
  }

  void add_start_sums(const BoxKernels& kernels, BoxWork& work, Scratch& scratch) {
    constexpr int kLanesPerWarp = kWarp / kStartRuns;
    const Job& job = work.pass.job;
    const int64_t blocks = divide_up(int64_t{work.runs} * kernels.run_pixels * job.input.channels,
                                     kernels.start_columns);
    work.start_pitch = static_cast<int>(blocks * kernels.start_columns);
    work.start_sums = scratch.take<std::byte>(job.planes.size() * work.starts * work.start_pitch *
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
  Launches<BoxWork> starts_;
  Launches<BoxWork> slides_;
  Launches<SlimWork> slims_;
};

}  // namespace

void box_cuda(Queue& queue, std::span<const Task> tasks) {
  CudaBoxRunner(queue).run(queue, tasks);
}

}  // namespace twinbit::detail
