// Finds devices by name. It is the one place that knows every back end.
#include <charconv>
#include <map>
#include <mutex>

#include "backends/cpu/host_processor.h"
#include "backends/cuda/cuda_processor.h"
#include "backends/vulkan/vulkan_processor.h"
#include "core/fail.h"
#include "core/forks.h"
#include "core/place/roster.h"
#include "core/place/stopwatch.h"

namespace twinbit {
namespace {

using detail::gpu_drivers;
using detail::Processor;
using detail::refuse;

constexpr int kMaxThreads = 4096;

// Never destroyed: arrays in the program's own statics may outlive any static of ours.
struct OpenProcessors {
  std::mutex mutex;
  std::map<std::pair<std::string, int>, std::unique_ptr<Processor>> by_name_and_threads;
};

template <class Make>
Device open_once(const std::string& name, int threads, const Make& make) {
  static auto* const open = new OpenProcessors;
  const std::lock_guard lock(open->mutex);
  std::unique_ptr<Processor>& processor = open->by_name_and_threads[{name, threads}];
  if (processor) return Device(*processor);
  const detail::Stopwatch watch;
  processor = make();
  if (processor->info().memory != Processor::Memory::host) {
    processor->set_start_seconds(watch.seconds());
    detail::note_open_gpu(Device(*processor));
  }
  return Device(*processor);
}

struct GpuBackend {
  std::string_view name;
  int (*count)();
  std::unique_ptr<Processor> (*open)(int index);
};

constexpr GpuBackend kGpuBackends[] = {
    {"cuda", detail::cuda_device_count, detail::open_cuda},
    {"vulkan", detail::vulkan_device_count, detail::open_vulkan}};

// Of a name that is the back end's, or that and a colon and more.
int index_in(std::string_view name, std::string_view backend) {
  if (name == backend) return 0;
  int index = -1;
  const char* end = name.data() + name.size();
  if (std::from_chars(name.data() + backend.size() + 1, end, index).ptr != end || index < 0) {
    refuse("'{0}' is no device: a number follows '{1}:', as in {1}:0", name, backend);
  }
  return index;
}

DeviceStatus status_of(const std::string& name) {
  try {
    return {name, Device::open(name).description(), ""};
  } catch (const Error& error) {
    return {name, "", error.what()};
  }
}

}  // namespace

Device Device::open(std::string_view name, const DeviceOptions& options) {
  if (options.threads < 0 || options.threads > kMaxThreads) {
    refuse("the number of threads must be from 1 to {}, or 0 for all cores, not {}", kMaxThreads,
           options.threads);
  }
  if (name == "reference") return open_once("reference", 1, detail::open_reference);
  if (name == "cpu" || name.starts_with("cpu:")) {
    const std::string full(name);
    return open_once(full, options.threads,
                     [&] { return detail::open_cpu(full, options.threads); });
  }
  for (const GpuBackend& backend : kGpuBackends) {
    if (name.substr(0, name.find(':')) != backend.name) continue;
    const int index = index_in(name, backend.name);
    if (!gpu_drivers.claim()) {
      detail::fail(ErrorKind::device_unavailable,
                   "{} is not available: this process was forked from one that had started a GPU "
                   "driver; use the CPU here, or spawn the process in place of forking it",
                   name);
    }
    return open_once(fmt::format("{}:{}", backend.name, index), 0,
                     [&] { return backend.open(index); });
  }
  refuse("'{}' is no device: the names are reference, cpu, cuda[:N] and vulkan[:N]", name);
}

Device Device::cpu() {
  static const Device device = open("cpu");
  return device;
}

std::vector<DeviceStatus> Device::list() {
  std::vector<DeviceStatus> statuses = {status_of("reference"), status_of("cpu")};
  for (const GpuBackend& backend : kGpuBackends) {
    const int count = gpu_drivers.claim() ? backend.count() : 0;
    if (count == 0) statuses.push_back(status_of(std::string(backend.name)));
    for (int index = 0; index < count; ++index)
      statuses.push_back(status_of(fmt::format("{}:{}", backend.name, index)));
  }
  return statuses;
}

}  // namespace twinbit
