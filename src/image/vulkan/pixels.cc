// Gray, convert and normalize on Vulkan.
#include "image/paths.h"
#include "image/plans.h"
#include "image/vulkan/shader_job.h"

namespace twinbit::detail {

extern const Shader kPixelsShader;
extern const Shader kGrayRunsShader;

namespace {

constexpr int kThreads = 128;
constexpr int kPixelsPerThread = 4;
constexpr int kRunPixels = 16;
// A band's items are counted in 32 bits.
constexpr int64_t kMostBandItems = 1 << 30;

// As in pixel_work.glsl.
struct PixelWork {
  ShaderJob job;
  uint32_t items_per_row;
  uint32_t rows_per_band;
  uint32_t groups_per_band;
  uint32_t bands;
  int32_t result_channels;
  int32_t is_textbook;
  std::array<int32_t, 3> sources;
  std::array<int32_t, 3> weights;
  std::array<float, 8> reals;  // Gray's weights, or the means and then the deviations.
};

void add(Dispatches<PixelWork>& dispatches, const Program& program, const Job& job, PixelWork work,
         int item_pixels, int items_per_thread) {
  work.items_per_row = divide_up(job.input.width, item_pixels);
  work.rows_per_band = std::min(job.rows.size(), kMostBandItems / work.items_per_row);
  work.groups_per_band =
      divide_up(int64_t{work.items_per_row} * work.rows_per_band, kThreads * items_per_thread);
  work.bands = divide_up(job.rows.size(), work.rows_per_band);
  dispatches.add(program, work, job.planes.size() * work.bands * work.groups_per_band);
}

Program pixels_program(const Raster& input, bool normalizes) {
  return {&kPixelsShader,
          {kThreads, shader_type(input.type), input.channels, normalizes ? 1 : 0},
          normalizes || input.type == Type::float32};
}

}  // namespace

void recolor_vulkan(Queue& queue, std::span<const Task> tasks) {
  Dispatches<PixelWork> dispatches(queue);
  for (const Task& task : tasks) {
    const Job job(task);
    const Luma& luma = plan_of<RecolorPlan>(task).luma;
    const int from = job.input.channels;
    const int to = job.output.channels;
    const PixelWork work{.job = {queue, job},
                         .result_channels = to,
                         .is_textbook = luma.textbook ? 1 : 0,
                         .sources = {recolor_source(from, to, 0), recolor_source(from, to, 1),
                                     recolor_source(from, to, 2)},
                         .weights = {luma.red, luma.green, luma.blue},
                         .reals = {luma.real(luma.red, 0.3f), luma.real(luma.green, 0.6f),
                                   luma.real(luma.blue, 0.1f)}};
    if (job.input.type == Type::uint8 && job.input.packed_rows && !luma.textbook &&
        to == from - 2) {
      add(dispatches, {&kGrayRunsShader, {kThreads, from}}, job, work, kRunPixels, 1);
    } else {
      add(dispatches, pixels_program(job.input, false), job, work, 1, kPixelsPerThread);
    }
  }
  dispatches.run();
}

void normalize_vulkan(Queue& queue, std::span<const Task> tasks) {
  Dispatches<PixelWork> dispatches(queue);
  for (const Task& task : tasks) {
    const Job job(task);
    const ChannelScales& scales = plan_of<NormalizePlan>(task).scales;
    PixelWork work{.job = {queue, job}};
    std::ranges::copy(scales.deviations, std::ranges::copy(scales.means, work.reals.begin()).out);
    add(dispatches, pixels_program(job.input, true), job, work, 1, kPixelsPerThread);
  }
  dispatches.run();
}

}  // namespace twinbit::detail
