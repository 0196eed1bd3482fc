#include "timing/measure.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "noise.h"
#include "print/terminal.h"

namespace twinbit::cli {
namespace {

/// An event takes a few microseconds, so a GPU is timed over a run of at least this many calls.
constexpr int64_t kLeastQueuedCalls = 16;
constexpr size_t kMostRuns = 1000;

struct Operands {
  AnyArray input;
  AnyArray output;
};

double median_seconds(const Stream& stream, const Effort& effort,
                      const std::function<void()>& run) {
  // A first run builds tables and touches new memory, which is nothing beside the reference's time.
  if (stream.device().backend() != Backend::reference) run();
  stream.wait();
  std::vector<double> times;
  double total = 0;
  while (std::ssize(times) < effort.least_runs ||
         (total < effort.seconds && times.size() < kMostRuns)) {
    const Event start = stream.record();
    run();
    times.push_back(stream.record().seconds_since(start));
    total += times.back();
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

Measurement measure_on_host(const Work& work, Device device, const Effort& effort) {
  const Stream stream(device);
  const AnyArray output = blank_output(work.input.type(), work.output_shape);
  const double seconds =
      median_seconds(stream, effort, [&] { work.run(stream, work.input, output); });
  return {device, 1000 * seconds, std::nullopt, output, hash(output)};
}

Measurement measure_on_gpu(const Work& work, Device device, const Effort& effort) {
  const Stream stream(device);
  const AnyArray result = blank_output(work.input.type(), work.output_shape);
  const int64_t copies = effort.rotated_bytes / (work.input.bytes() + result.bytes()) + 1;
  std::vector<Operands> turns;
  while (std::ssize(turns) < copies) turns.push_back({work.input.to(device), result.to(device)});

  const int64_t rounds = (kLeastQueuedCalls + copies - 1) / copies;
  const double seconds = median_seconds(stream, effort, [&] {
    for (int64_t round = 0; round < rounds; ++round) {
      for (const Operands& turn : turns) work.run(stream, turn.input, turn.output);
    }
  });
  const double with_transfers = median_seconds(stream, effort, [&] {
    copy(stream, work.input, turns.front().input);
    work.run(stream, turns.front().input, turns.front().output);
    copy(stream, turns.front().output, result);
  });
  return {device, 1000 * seconds / static_cast<double>(rounds * copies), 1000 * with_transfers,
          result, hash(result)};
}

}  // namespace

void fill_with_noise(const AnyView& array) {
  int64_t index = 0;
  if (array.type() == Type::float32) {
    for (float& value : View<float>(array).elements())
      value = static_cast<float>(noise_at(index++)) / 7;
    return;
  }
  for (uint8_t& sample : View<uint8_t>(array).elements())
    sample = static_cast<uint8_t>(noise_at(index++));
}

AnyArray blank_output(Type type, const Shape& shape) {
  const AnyArray output(type, shape);
  std::memset(output.address(), 0xa5, static_cast<size_t>(output.bytes()));
  return output;
}

std::vector<Measurement> measure(const Work& work, const std::vector<Device>& devices,
                                 const Effort& effort) {
  std::vector<Measurement> measurements;
  measurements.reserve(devices.size());
  for (const Device device : devices) {
    measurements.push_back(device.reaches(Device::cpu()) ? measure_on_host(work, device, effort)
                                                         : measure_on_gpu(work, device, effort));
  }
  return measurements;
}

bool check_agreement(const Work& work, const std::vector<Measurement>& measurements) {
  bool agree = true;
  for (const Measurement& measurement : measurements) {
    if (measurement.hash == measurements.front().hash) continue;
    agree = false;
    print_error(fmt::format("{}: {} and {} give different bits; `twinbit verify` says more",
                            work.name, measurements.front().device.name(),
                            measurement.device.name()));
  }
  return agree;
}

}  // namespace twinbit::cli
