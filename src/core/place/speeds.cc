#include "core/place/speeds.h"

#include <algorithm>
#include <cstring>

#include "core/backend.h"
#include "core/place/crew.h"
#include "core/place/stopwatch.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kHostBytes = 32 << 20;
constexpr int64_t kBusBytes = 4 << 20;
constexpr int64_t kMostDeviceBytes = 128 << 20;
constexpr double kLongEnough = 1e-3;
// What starting and ending the lanes of a call costs.
constexpr double kLaneSeconds = 150e-6;
// A GPU does arithmetic about this much faster than one core, for each time that its memory is.
constexpr double kArithmeticForMemory = 1.5;
// A plan's costs are those of tuned code.
constexpr double kReferenceSlowness = 20;
constexpr double kEmulatedSlowness = 30;

template <class Call>
double least_seconds(const Call& call) {
  double least = 1e9;
  for (int run = 0; run < 4; ++run) {
    const Stopwatch watch;
    call();
    least = std::min(least, watch.seconds());
  }
  return std::max(least, 1e-9);
}

Speeds measure_host(Device device) {
  const Array<uint8_t> bytes({2, kHostBytes});
  const Stream stream = device.processor().own_stream();
  const auto rate_with = [&](int parts) {
    return 2 * kHostBytes / least_seconds([&] {
             stream.queue().for_each(parts, [&](int64_t part) {
               uint8_t* const from = bytes.data() + part * (kHostBytes / parts);
               std::memcpy(from + kHostBytes, from, kHostBytes / parts);
             });
           });
  };
  std::memset(bytes.data(), 1, kHostBytes);
  return {.memory_rate = rate_with(device.threads()), .core_rate = rate_with(1)};
}

Speeds measure_gpu(Device device) {
  const Stream stream = device.processor().own_stream();
  const auto seconds_to_copy = [&](const AnyView& from, const AnyView& to) {
    return least_seconds([&] {
      copy(stream, from, to);
      stream.wait();
    });
  };
  const Array<uint8_t> ordinary({kBusBytes});
  std::memset(ordinary.data(), 1, kBusBytes);
  const Array<uint8_t> there({kBusBytes}, device);
  Speeds speeds{.start_seconds = device.processor().start_seconds()};
  speeds.transfer_seconds = seconds_to_copy(ordinary.slice(0, 0, 64), there.slice(0, 0, 64));
  speeds.call_seconds = seconds_to_copy(there.slice(0, 0, 64), there.slice(0, 64, 128));
  speeds.core_rate =
      2 * kBusBytes / (seconds_to_copy(ordinary, there) + seconds_to_copy(there, ordinary));
  speeds.bus_rate = kBusBytes / seconds_to_copy(Array<uint8_t>::pinned({kBusBytes}, device), there);
  for (int64_t bytes = kBusBytes / 2; bytes <= kMostDeviceBytes; bytes *= 4) {
    try {
      const Array<uint8_t> pair({2, bytes}, device);
      const double seconds = seconds_to_copy(pair.select(0, 0), pair.select(0, 1));
      speeds.memory_rate = 2 * static_cast<double>(bytes) / seconds;
      if (seconds > kLongEnough) break;
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::out_of_memory || speeds.memory_rate == 0) throw;
      break;
    }
  }
  return speeds;
}

double working_seconds(const Work& work, const Candidate& candidate, double bytes,
                       const Speeds& cpu) {
  const double on_a_core = core_seconds_of(work.tasks);
  const Device device = candidate.device.value_or(Device::cpu());
  if (device.backend() == Backend::reference) return on_a_core * kReferenceSlowness;
  if (device.is_emulated()) return on_a_core * kEmulatedSlowness;
  const bool is_cpu = candidate.device && device.backend() == Backend::cpu;
  const double serial = 1e-9 * work.tasks[0].plan->serial_cost(!is_cpu);
  if (is_cpu) {
    const double threads = std::clamp<double>(on_a_core / kThreadSeconds, 1, device.threads());
    return std::max({serial, on_a_core / threads,
                     bytes / std::min(cpu.memory_rate, threads * cpu.core_rate) / 2});
  }
  const double rate = candidate.speeds.memory_rate;
  return std::max(
      {serial, bytes / rate, on_a_core * cpu.core_rate / (rate * kArithmeticForMemory)});
}

}  // namespace

Speeds measure_speeds(Device device) {
  return device.processor().info().memory == Processor::Memory::host ? measure_host(device)
                                                                     : measure_gpu(device);
}

Forecast forecast(const Work& work, const Candidate& candidate, const Traffic& traffic,
                  const Speeds& cpu, const Speeds& source) {
  const double working =
      candidate.speeds.call_seconds +
      working_seconds(work, candidate, static_cast<double>(traffic.touched_bytes), cpu);
  const auto bytes = static_cast<double>(traffic.bytes());
  const int lanes = lanes_for(work, traffic, false);
  double moving = traffic.is_stored ? bytes / cpu.core_rate * 2 : 0;
  for (const Speeds* bus : {&candidate.speeds, &source}) {
    if (bus->bus_rate == 0) continue;
    const double rate =
        traffic.is_pinned ? bus->bus_rate
                          : std::min({bus->bus_rate, lanes * bus->core_rate, cpu.memory_rate / 2});
    moving += traffic.transfers * bus->transfer_seconds + bytes / rate;
  }
  if (lanes == 1) return {working + moving, moving};
  return {std::max(working, moving) + std::min(working, moving) / lanes + kLaneSeconds, moving};
}

}  // namespace twinbit::detail
