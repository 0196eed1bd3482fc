// `auto` and a split beside each device alone, from tiny work to huge, with the arrays on the host.
// Then an image that streams through each GPU. All results are compared.
//
//     placement_speed [GPU...]
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstring>

#include "timing.h"
#include "twinbit/image.h"
#include "twinbit/linalg.h"
#include "twinbit/model.h"
#include "twinbit/sea.h"

using namespace twinbit;

namespace {

constexpr int kWarmCalls = 9;
constexpr double kTimedSeconds = 0.015;

struct Job {
  std::function<void(const Placement&)> run;
  AnyView result;
};

struct Operation {
  const char* name;
  int64_t largest_side;
  std::function<Job(int64_t side)> job_of;
};

template <class T>
Array<T> noise(const Shape& shape) {
  const Array<T> array(shape);
  uint32_t state = 1;
  for (T& element : array.elements()) element = static_cast<T>((state = state * 69069 + 1) >> 24);
  return array;
}

Job image_job(int64_t side, const Shape& result,
              const std::function<void(const Placement&, const AnyView&, const AnyView&)>& run) {
  const AnyView image = noise<uint8_t>({side, side, 3});
  const AnyView out = Array<uint8_t>(result);
  return {[=](const Placement& where) { run(where, image, out); }, out};
}

Job blur_job(int64_t side, const BlurOptions& options) {
  return image_job(side, {side, side, 3}, [=](const auto& where, const auto& in, const auto& out) {
    blur(where, in, out, options);
  });
}

std::vector<Operation> operations() {
  const Sea sea({.spectra = {{.sea_state = 5, .components = 64}}});
  const Model figure(walking_figure());
  const auto arithmetic =
      [](void (*run)(const Placement&, const AnyView&, const AnyView&, const AnyView&)) {
        return [=](int64_t side) -> Job {
          const AnyView a = noise<float>({side, side});
          const AnyView b = noise<float>({side, side});
          const AnyView c = Array<float>({side, side});
          return {[=](const Placement& where) { run(where, a, b, c); }, c};
        };
      };
  return {
      {"gray", 4096,
       [](int64_t side) {
         return image_job(side, {side, side}, [](const auto&... all) { gray(all...); });
       }},
      {"box 7", 4096, [](int64_t side) { return blur_job(side, {.radius = 7}); }},
      {"gaussian 7", 4096, [](int64_t side) { return blur_job(side, {.sigma = 7}); }},
      {"resize", 4096,
       [](int64_t side) {
         return image_job(side, {side / 3, side / 3, 3},
                          [](const auto&... all) { resize(all...); });
       }},
      {"add", 4096, arithmetic(add)},
      {"matmul", 2048, arithmetic(matmul)},
      {"sea grid", 2048,
       [=](int64_t side) -> Job {
         const AnyView grid = Array<float>({side, side, 6});
         return {[=](const Placement& where) { sea_grid(where, sea, {0, 0, 200, 200}, 1, grid); },
                 grid};
       }},
      {"pose", 2048, [=](int64_t side) -> Job {
         const AnyView times = noise<double>({side * side / 128});
         const AnyView poses = Array<float>(pose_shape(figure, PoseOutput::palette, times.count()));
         return {[=](const Placement& where) { pose(where, figure, times, {.clip = 0}, poses); },
                 poses};
       }}};
}

double seconds_of(const Job& job, const Placement& where, int warm_calls, uint64_t expected) {
  std::memset(job.result.address(), 0, job.result.bytes());
  for (int call = 0; call < warm_calls; ++call) job.run(where);
  if (hash(job.result) != expected) throw std::runtime_error("the results differ");
  std::vector<double> times;
  for (double total = 0; times.size() < 5 || (total < kTimedSeconds && times.size() < 101);) {
    const auto start = std::chrono::steady_clock::now();
    job.run(where);
    total += times.emplace_back(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

void sweep(const std::vector<Device>& devices) {
  int cases = 0, close_choices = 0, close_splits = 0;
  const bool splits = devices.size() > 1;
  fmt::print(
      "| work | side | each device, ms | auto, ms | over the best | split, ms | over the better "
      "|\n");
  for (const Operation& operation : operations()) {
    for (int64_t side = 16; side <= operation.largest_side; side *= 2) {
      const Job job = operation.job_of(side);
      job.run(devices[0]);
      const uint64_t expected = hash(job.result);
      std::vector<double> alone;
      fmt::print("| {} | {} |", operation.name, side);
      for (const Device& device : devices)
        fmt::print(" {:.4f}", 1e3 * alone.emplace_back(seconds_of(job, device, 2, expected)));
      const double best = std::ranges::min(alone);
      const double chosen = seconds_of(job, {}, kWarmCalls, expected);
      ++cases;
      close_choices += chosen <= std::max(1.15 * best, best + 5e-6) ? 1 : 0;
      fmt::print(" | {:.4f} | {:.2f} |", 1e3 * chosen, chosen / best);
      if (splits) {
        const double better = std::min(alone[0], alone[1]);
        const double both =
            seconds_of(job, Placement::split({devices[0], devices[1]}), kWarmCalls, expected);
        close_splits += both <= std::max(1.1 * better, better + 20e-6) ? 1 : 0;
        fmt::print(" {:.4f} | {:.2f} |", 1e3 * both, both / better);
      }
      fmt::print("\n");
    }
  }
  fmt::print("auto is within 15% or 5 us in {} of {} cases\n", close_choices, cases);
  if (splits) fmt::print("the split is within 10% or 20 us in {}\n", close_splits);
}

void stream_through(Device gpu) {
  const Shape shape{16384, 16384, 3};
  const Array<uint8_t> image = noise<uint8_t>(shape);
  const Array<uint8_t> blurred(shape);
  const std::array pinned = {Array<uint8_t>::pinned(shape, gpu),
                             Array<uint8_t>::pinned(shape, gpu)};
  const std::array there = {Array<uint8_t>(shape, gpu), Array<uint8_t>(shape, gpu)};
  copy(image, pinned[0]);
  const std::array streams = {Stream(gpu), Stream(gpu)};
  const double bus = median_seconds([&] {
    copy(streams[0], pinned[0], there[0]);
    copy(streams[1], there[1], pinned[1]);
    for (const Stream& stream : streams) stream.wait();
  });
  const Placement where(gpu, {.memory_limit = 256 << 20});
  const double from_pinned =
      median_seconds([&] { blur(where, pinned[0], pinned[1], {.radius = 2}); });
  const double from_ordinary = median_seconds([&] { blur(where, image, blurred, {.radius = 2}); });
  if (hash(blurred) != hash(pinned[1])) throw std::runtime_error("the results differ");
  const auto gigabytes = static_cast<double>(image.bytes()) / 1e9;
  fmt::print(
      "{}, 768 MiB each way within 256 MiB: the bus {:.1f} GB/s each way, pinned {:.1f} ({:.0f}%), "
      "ordinary {:.1f} ({:.0f}%)\n",
      gpu.name(), gigabytes / bus, gigabytes / from_pinned, 100 * bus / from_pinned,
      gigabytes / from_ordinary, 100 * bus / from_ordinary);
}

}  // namespace

int main(int count, char** arguments) try {
  std::vector<Device> devices = {Device::cpu()};
  for (int index = 1; index < count; ++index) devices.push_back(Device::open(arguments[index]));
  sweep(devices);
  for (size_t index = 1; index < devices.size(); ++index) stream_through(devices[index]);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
