// Finds devices by name. It is the one place that knows every back end.
#include <charconv>
#include <map>
#include <mutex>

#include "backends/cpu/host_processor.h"
#include "backends/cuda/cuda_processor.h"
#include "core/fail.h"

namespace twinbit {
namespace {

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
  if (!processor) processor = make();
  return Device(*processor);
}

int cuda_index(std::string_view name, std::string_view digits) {
  int index = -1;
  const char* end = digits.data() + digits.size();
  if (std::from_chars(name.data() + name.size() - digits.size(), end, index).ptr != end ||
      index < 0) {
    refuse("'{}' is no device: a number follows 'cuda:', as in cuda:0", name);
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
  if (name == "cuda" || name.starts_with("cuda:")) {
    const int index = name == "cuda" ? 0 : cuda_index(name, name.substr(5));
    return open_once(fmt::format("cuda:{}", index), 0, [&] { return detail::open_cuda(index); });
  }
  refuse("'{}' is no device: the names are reference, cpu, cuda and cuda:N", name);
}

Device Device::cpu() {
  static const Device device = open("cpu");
  return device;
}

std::vector<DeviceStatus> Device::list() {
  std::vector<DeviceStatus> statuses = {status_of("reference"), status_of("cpu")};
  const int cards = detail::cuda_device_count();
  if (cards == 0) statuses.push_back(status_of("cuda"));
  for (int index = 0; index < cards; ++index) {
    statuses.push_back(status_of(fmt::format("cuda:{}", index)));
  }
  return statuses;
}

}  // namespace twinbit
