#include "timing/sweep.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "print/terminal.h"
#include "timing/measure.h"

namespace twinbit::cli {
namespace {

constexpr size_t kLeastCalls = 3, kMostCalls = 1000;

/// What one curve is timed on.
struct Track {
  Stream stream;
  Data data;
};

struct Outcome {
  double seconds;
  uint64_t hash;
};

double median_seconds(const SweepEffort& effort, const std::function<void()>& call) {
  using Clock = std::chrono::steady_clock;
  call();  // It builds tables and touches new memory.
  std::vector<double> times;
  double total = 0;
  while (times.size() < kLeastCalls || (total < effort.seconds && times.size() < kMostCalls)) {
    const Clock::time_point start = Clock::now();
    call();
    // A coarse clock can give 0, which has no logarithm.
    const Clock::duration taken = std::max(Clock::now() - start, Clock::duration(1));
    times.push_back(std::chrono::duration<double>(taken).count());
    total += times.back();
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

Outcome time_rung(const Rung& rung, const Track& track, const SweepEffort& effort) {
  const Device device = track.stream.device();
  const bool transfers = track.data == Data::with_transfers;
  AnyArray input = rung.input;
  AnyArray output = blank_output(input.type(), rung.output_shape);
  if (!transfers && !device.reaches(Device::cpu())) {
    input = input.to(device);
    output = output.to(device);
  }
  // Given a device, a call makes the transfers by itself, and waits.
  const Placement where = transfers ? Placement(device) : Placement(track.stream);
  const double seconds = median_seconds(effort, [&] {
    rung.run(where, input, output);
    if (!transfers) track.stream.wait();
  });
  return {seconds, hash(output)};
}

bool is_gpu(Device device) {
  return device.backend() != Backend::cpu && device.backend() != Backend::reference;
}

class Sweeper {
 public:
  Sweeper(const std::vector<Device>& devices, const SweepEffort& effort) : effort_(effort) {
    for (const Device device : devices) {
      sweep_.hardware.push_back({device.name(), device.description()});
      tracks_.push_back({Stream(device), Data::on_device});
      if (is_gpu(device)) tracks_.push_back({tracks_.back().stream, Data::with_transfers});
    }
  }

  void climb(const Ladder& ladder) {
    Panel panel{ladder.work, ladder.detail, ladder.unit};
    for (const Track& track : tracks_) {
      const Device device = track.stream.device();
      panel.curves.push_back({device.name(), is_gpu(device), track.data});
    }
    for (size_t step = 0; step < ladder.sizes.size() && goes_on(panel.curves[0], step); ++step) {
      add_points(panel, ladder, step);
    }
    sweep_.panels.push_back(std::move(panel));
  }

  const Sweep& result() const { return sweep_; }

 private:
  bool goes_on(const Curve& curve, size_t step) const {
    return curve.points.size() == step &&
           (step == 0 || curve.points.back().seconds <= effort_.slowest_seconds);
  }

  void add_points(Panel& panel, const Ladder& ladder, size_t step) {
    const int64_t size = ladder.sizes[step];
    const Rung rung = ladder.rung(size);
    fill_with_noise(rung.input);
    uint64_t cpu_hash = 0;
    for (size_t index = 0; index < tracks_.size(); ++index) {
      Curve& curve = panel.curves[index];
      if (!goes_on(curve, step)) continue;
      const std::string place =
          fmt::format("{} of {} {} on {}{}", panel.work, size, panel.unit, curve.device,
                      curve.data == Data::with_transfers ? " with transfers" : "");
      try {
        const Outcome outcome = time_rung(rung, tracks_[index], effort_);
        curve.points.push_back({static_cast<double>(size), outcome.seconds});
        if (index == 0) cpu_hash = outcome.hash;
        if (outcome.hash == cpu_hash) continue;
        sweep_.same_bits = false;
        print_error(place + ": the bits differ from the CPU's; `twinbit verify` says more");
      } catch (const Error& error) {
        if (!curve.is_gpu || error.kind() != ErrorKind::out_of_memory) throw;
        print_warning(fmt::format("{}: the curve ends here: {}", place, error.what()));
      }
    }
  }

  SweepEffort effort_;
  std::vector<Track> tracks_;
  Sweep sweep_;
};

}  // namespace

Sweep sweep(const std::vector<Ladder>& ladders, std::vector<Device> devices,
            const DeviceOptions& cpu_options, const SweepEffort& effort) {
  const auto cpu = std::ranges::find(devices, Backend::cpu, &Device::backend);
  if (cpu == devices.end()) {
    devices.insert(devices.begin(), Device::open("cpu", cpu_options));
  } else {
    std::rotate(devices.begin(), cpu, cpu + 1);
  }
  Sweeper sweeper(devices, effort);
  ProgressBar bar("timing");
  for (const Ladder& ladder : ladders) {
    bar.show(&ladder - ladders.data(), std::ssize(ladders));
    sweeper.climb(ladder);
  }
  return sweeper.result();
}

}  // namespace twinbit::cli
