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

constexpr int kWarmCalls = 12;
constexpr int kRounds = 7;
constexpr double kTurnSeconds = 0.002;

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
         return {[=](const Placement& where) { pose(where, figure, times, poses, {.clip = 0}); },
                 poses};
       }}};
}

/// The median time in each place. They take turns, so that the machine's moods fall on all alike.
std::vector<double> seconds_in(const std::vector<Placement>& places, const Job& job) {
  job.run(Device::cpu());
  const uint64_t expected = hash(job.result);
  for (const Placement& where : places) {
    std::memset(job.result.address(), 0, job.result.bytes());
    for (int call = 0; call < (where.named_device() ? 2 : kWarmCalls); ++call) job.run(where);
    if (hash(job.result) != expected) throw std::runtime_error("the results differ");
  }
  std::vector<std::vector<double>> times(places.size());
  for (size_t turn = 0; turn < kRounds * places.size(); ++turn) {
    const size_t index = turn % places.size();
    // The first half of a turn brings back the caches and the threads that the last one left cold.
    for (const bool counts : {false, true}) {
      for (double total = 0; total < kTurnSeconds;) {
        const auto start = std::chrono::steady_clock::now();
        job.run(places[index]);
        const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
        total += seconds.count();
        if (counts) times[index].push_back(seconds.count());
      }
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& each : times) {
    std::ranges::sort(each);
    medians.push_back(each[each.size() / 2]);
  }
  return medians;
}

void sweep(const std::vector<Device>& devices) {
  std::vector<Placement> places(devices.begin(), devices.end());
  places.emplace_back();
  const bool splits = devices.size() > 1;
  if (splits) places.push_back(Placement::split({devices[0], devices[1]}));
  int cases = 0, close_choices = 0, close_splits = 0;
  fmt::print("| work | side | each device, ms | auto over the best | split over the better |\n");
  for (const Operation& operation : operations()) {
    for (int64_t side = 16; side <= operation.largest_side; side *= 2, ++cases) {
      const std::vector<double> times = seconds_in(places, operation.job_of(side));
      const std::span alone = std::span(times).first(devices.size());
      fmt::print("| {} | {} |", operation.name, side);
      for (const double seconds : alone) fmt::print(" {:.4f}", 1e3 * seconds);
      const double best = std::ranges::min(alone);
      close_choices += times[devices.size()] <= std::max(1.15 * best, best + 5e-6) ? 1 : 0;
      fmt::print(" | {:.2f} |", times[devices.size()] / best);
      if (splits) {
        const double better = std::min(alone[0], alone[1]);
        close_splits += times.back() <= std::max(1.1 * better, better + 20e-6) ? 1 : 0;
        fmt::print(" {:.2f} |", times.back() / better);
      }
      fmt::print("\n");
    }
  }
  fmt::print("auto is within 15% or 5 us in {} of {} cases\n", close_choices, cases);
  if (splits) fmt::print("the split is within 10% or 20 us in {}\n", close_splits);
}

// From pinned arrays the bus is about as fast as the cores, and takes none of them.
void split_pinned(Device gpu) {
  const Shape shape{8192, 8192, 3};
  const Array<uint8_t> image = Array<uint8_t>::pinned(shape, gpu);
  const Array<uint8_t> blurred = Array<uint8_t>::pinned(shape, gpu);
  copy(noise<uint8_t>(shape), image);
  for (const auto& [radius, threads] : {std::pair(7, 0), {100, 0}, {7, 8}, {100, 12}}) {
    const Device cpu = Device::open("cpu", {.threads = threads});
    const BlurOptions options{.radius = radius};
    const std::vector<double> times = seconds_in(
        {cpu, gpu, Placement::split({cpu, gpu})},
        {[&](const Placement& where) { blur(where, image, blurred, options); }, blurred});
    fmt::print(
        "box {} of 8192 x 8192, pinned: {} threads {:.2f} ms, {} {:.2f} ms, both {:.2f} ms\n",
        radius, cpu.threads(), 1e3 * times[0], gpu.name(), 1e3 * times[1], 1e3 * times[2]);
  }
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
  for (const Device& gpu : std::span(devices).subspan(1)) {
    split_pinned(gpu);
    stream_through(gpu);
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
