// Integer box blur on Vulkan: picks the shaders, and sizes their groups.
#include <bit>

#include "image/gpu/box_passes.h"
#include "image/gpu/slim_box/cut.h"
#include "image/paths.h"
#include "image/vulkan/shader_job.h"

namespace twinbit::detail {

extern const Shader kBoxSlide32Shader;
extern const Shader kBoxSlide64Shader;
extern const Shader kBoxStarts32Shader;
extern const Shader kBoxStarts64Shader;
extern const Shader kBoxSlim32Shader;
extern const Shader kBoxSlim64Shader;
extern const Shader kBoxPlanes32Shader;
extern const Shader kBoxWide64Shader;

namespace {

constexpr int kThreads = 128;
constexpr int kThreadStep = 32;
constexpr int kMostSlideThreads = 1024;
constexpr int kStartRuns = 4;
constexpr int kMostStartLanes = 72;
constexpr int kShortRunPixels = 4;
// The most loop trips that a short run takes, if it must go a word at a time, and that a scan
// takes.
constexpr int64_t kRunTrips = 9;
constexpr int64_t kScanTrips = kMostSlideThreads / 16 + 8;

// As in box_work.glsl.
struct BoxWork {
  ShaderJob job;
  uint64_t memory;
  BoxAxis x, y, z;
  int32_t rounds_to_nearest;
  uint32_t source_sign;
  uint32_t result_sign;
  BoxCut cut;
};

int64_t window_rows(const BoxPass& pass) {
  return std::min(pass.box.y.span(), pass.box.y.size);
}

class VulkanBoxRunner final : public BoxRunner {
 public:
  explicit VulkanBoxRunner(Queue& queue)
      : queue_(as_vulkan(queue)),
        traits_(queue_.traits()),
        starts_(queue),
        slides_(queue),
        slims_(queue) {}

  void sum_planes(const Job& job, const BoxAxis& z) override {
    const Job turned(with_planes_as_rows(job.input), with_planes_as_rows(job.output),
                     {job.rows, job.planes});
    const BoxPass pass{turned, {.y = z}, sign_bit(job.input.type), 0};
    const auto run_pixels = static_cast<int>(16 / size_of(job.output.type));
    BoxWork work = work_for(pass);
    work.cut.runs = static_cast<int>(divide_up(job.input.width, run_pixels));
    work.cut.tiles = divide_up(work.cut.runs * job.rows.size(), kThreads);
    work.cut.strip_rows = std::clamp(2 * z.span(), 16, 1024);
    Dispatches<BoxWork> dispatches(queue_);
    dispatches.add(program_for(kBoxPlanes32Shader, kThreads, pass, run_pixels), work,
                   work.cut.tiles * divide_up(job.planes.size(), work.cut.strip_rows),
                   (window_rows(pass) + 3 * work.cut.strip_rows) * kRunTrips);
    dispatches.run();
  }

  void add(const BoxPass& pass, int64_t all_pixels, Scratch& scratch) override {
    if (add_if_slim(pass, all_pixels)) return;
    const int sum_bytes = pass.box.has_narrow_sums(pass.job.output.type) ? 4 : 8;
    const int pixel_bytes = pass.job.input.channels * sum_bytes;
    // Short runs leave registers for many threads, and a software driver is slow to compile others.
    const int run_pixels =
        traits_.is_software || pixel_bytes > 8 ? kShortRunPixels : 64 / pixel_bytes;
    // Shared memory holds a zero, each pixel's total, and one for each subgroup of 4 or more.
    const int fitting_threads = 4 * (traits_.shared_bytes / pixel_bytes - 1) / (4 * run_pixels + 1);
    const int most_threads = std::min({fitting_threads, traits_.most_threads, kMostSlideThreads}) /
                             kThreadStep * kThreadStep;
    BoxWork work = work_for(pass);
    BoxCut& cut = work.cut;
    if (!cut.cut_into_tiles(pass, run_pixels, most_threads)) return run_wide(pass);
    // Few sizes of group make few pipelines.
    const auto round_threads = static_cast<int>(std::bit_ceil<unsigned>(
        std::max(cut.threads(), traits_.is_software ? kThreads : kThreadStep)));
    const int threads = std::min(round_threads, most_threads);
    cut.cut_into_strips(pass, traits_.busy_threads / round_threads, all_pixels);
    if (cut.wants_start_sums(pass)) add_start_sums(pass, run_pixels, sum_bytes, work, scratch);
    slides_.add(program_for(sum_bytes == 4 ? kBoxSlide32Shader : kBoxSlide64Shader, threads, pass,
                            run_pixels),
                work, pass.job.planes.size() * 2 * cut.starts * cut.tiles,
                (work.memory == 0 ? window_rows(pass) * kRunTrips : 0) +
                    cut.strip_rows * (kScanTrips + 3 * kRunTrips));
  }

  void launch() override {
    starts_.run();
    slides_.run();
    slims_.run();
  }

 private:
  Program program_for(const Shader& shader, int threads, const BoxPass& pass,
                      int run_pixels) const {
    const Job& job = pass.job;
    const ShaderJob rasters(queue_, job);
    // A software driver would lose more on compiling a second program than it gains.
    const bool is_tidy = !traits_.is_software && rasters.source.has_tidy_runs(run_pixels) &&
                         rasters.result.has_tidy_runs(run_pixels);
    return {&shader,
            {threads, job.input.channels, static_cast<int32_t>(size_of(job.input.type)),
             static_cast<int32_t>(size_of(job.output.type)), run_pixels, pass.box.weighted ? 1 : 0,
             pass.box.y.border == Border::replicate ? 1 : 0, is_tidy ? 1 : 0}};
  }

  BoxWork work_for(const BoxPass& pass) const {
    return {{queue_, pass.job}, 0,
            pass.box.x,         pass.box.y,
            pass.box.z,         pass.box.round_to_nearest ? 1 : 0,
            pass.input_sign,    pass.output_sign};
  }

  bool add_if_slim(const BoxPass& pass, int64_t all_pixels) {
    // Few sizes of group make few pipelines.
    const SlimLimits limits{.most_pixels = {160, 63, 63, 47},
                            .most_threads = traits_.most_threads,
                            .thread_step = traits_.is_software ? 256 : 64,
                            .shared_bytes = traits_.shared_bytes,
                            .busy_threads = traits_.busy_threads};
    std::optional<SlimCut> cut = cut_slim_box(pass, limits, all_pixels);
    if (!cut) return false;
    const Job& job = pass.job;
    cut->work.source = addresses_of(job.input, queue_.address_of(job.input.first));
    cut->work.result = addresses_of(job.output, queue_.address_of(job.output.first));
    slims_.add({cut->sum_bytes == 4 ? &kBoxSlim32Shader : &kBoxSlim64Shader,
                {cut->threads, static_cast<int32_t>(size_of(job.input.type)),
                 static_cast<int32_t>(size_of(job.output.type)), pass.box.weighted ? 1 : 0}},
               cut->work, cut->groups);
    return true;
  }

  void add_start_sums(const BoxPass& pass, int run_pixels, int sum_bytes, BoxWork& work,
                      Scratch& scratch) {
    const int64_t planes = pass.job.planes.size();
    const int64_t pitch = int64_t{work.cut.runs} * run_pixels * pass.job.input.channels;
    work.memory =
        queue_.address_of(scratch.take<std::byte>(planes * work.cut.starts * pitch * sum_bytes));
    const int columns = kStartRuns * kShortRunPixels * pass.job.input.channels;
    const int lanes = std::min({traits_.shared_bytes / ((columns + 1) * sum_bytes),
                                traits_.most_threads / kStartRuns, kMostStartLanes}) /
                      8 * 8;
    BoxWork own = work;
    own.cut.tile_runs = run_pixels / kShortRunPixels;
    starts_.add(program_for(sum_bytes == 4 ? kBoxStarts32Shader : kBoxStarts64Shader,
                            lanes * kStartRuns, pass, kShortRunPixels),
                own, planes * divide_up(pitch, columns),
                pass.box.y.span() / lanes * kRunTrips +
                    (work.cut.starts / lanes + 1) * (lanes + 4 * work.cut.strip_rows * kRunTrips));
  }

  void run_wide(const BoxPass& pass) {
    constexpr int64_t kMostStrips = 64;
    const Job& job = pass.job;
    BoxWork work = work_for(pass);
    BoxCut& cut = work.cut;
    cut.runs = static_cast<int>(divide_up(job.input.width, kShortRunPixels));
    cut.strip_rows = static_cast<int>(
        std::min(std::max<int64_t>(divide_up(job.rows.size(), kMostStrips), 32), job.rows.size()));
    cut.starts = divide_up(job.rows.size(), cut.strip_rows);
    const int64_t thread_runs = divide_up(cut.runs, kThreads);
    // In packed rows, only the runs at the ends go a word at a time.
    const int64_t row_trips =
        job.input.packed_rows ? thread_runs / 2 + 2 * kRunTrips : thread_runs * kRunTrips;
    Scratch scratch(queue_);
    work.memory = queue_.address_of(scratch.take<uint64_t>(int64_t{2} * cut.starts * cut.runs *
                                                           kShortRunPixels * job.input.channels));
    Dispatches<BoxWork> dispatches(queue_);
    for (int64_t plane = job.planes.begin; plane < job.planes.end; ++plane) {
      work.job.front = static_cast<int32_t>(plane);
      dispatches.add(program_for(kBoxWide64Shader, kThreads, pass, kShortRunPixels), work,
                     cut.starts,
                     row_trips * window_rows(pass) +
                         cut.strip_rows * (2 * row_trips + 20 * thread_runs + kThreads));
      dispatches.run();
    }
  }

  VulkanQueue& queue_;
  const GpuTraits& traits_;
  Dispatches<BoxWork> starts_;
  Dispatches<BoxWork> slides_;
  Dispatches<SlimWork> slims_;
};

}  // namespace

void box_vulkan(Queue& queue, std::span<const Task> tasks) {
  VulkanBoxRunner(queue).run(queue, tasks);
}

}  // namespace twinbit::detail
