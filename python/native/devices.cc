// What twinbit/_devices.py wraps.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "errors.h"
#include "gil.h"
#include "modules.h"
#include "twinbit/placement.h"
#include "twinbit/verify.h"

namespace twinbit::python {
namespace {

using namespace nb::literals;
using Names = std::vector<std::string>;

auto list_devices() {
  std::vector<std::tuple<std::string, std::string, std::string>> rows;
  for (const DeviceStatus& status : without_gil(Device::list))
    rows.emplace_back(status.name, status.description, status.problem);
  return rows;
}

auto verify_devices(const Names& names, const std::string& operation, uint64_t seed, int cases,
                    bool pinned) {
  const auto stop_if_interrupted = [](int64_t /*done*/, int64_t /*all*/) {
    if (is_interrupted()) throw Error(ErrorKind::cancelled, "verify: it was cancelled");
  };
  const std::vector<Verdict> verdicts = without_gil([&] {
    std::vector<Device> devices = names.empty() ? devices_to_verify() : std::vector<Device>();
    for (const std::string& name : names) devices.push_back(Device::open(name));
    return verify(devices, {seed, cases, pinned, operation, stop_if_interrupted});
  });
  std::vector<std::tuple<std::string, std::string, int64_t, Names>> rows;
  rows.reserve(verdicts.size());
  for (const Verdict& verdict : verdicts)
    rows.emplace_back(verdict.device, verdict.operation, verdict.cases, verdict.failures);
  return rows;
}

}  // namespace

void bind_devices(nb::module_& module) {
  module.def("version", version);
  module.def("list_devices", list_devices);
  module.def("verify_devices", verify_devices, "names"_a, "operation"_a, "seed"_a, "cases"_a,
             "pinned"_a);
  module.def("built_backends", Device::built_backends,
             "The names of the back ends in this build, as in ['reference', 'cpu', 'vulkan'].");
  module.def("simd_targets", Device::simd_targets,
             "What may follow 'cpu:' in a device's name on this processor, widest first.");
  module.def(
      "prepare_devices", [] { without_gil(prepare_devices); },
      R"(Opens the GPUs and measures all devices for 'auto' now, which can take a second.

Otherwise that pause comes in the first call that could gain by a GPU.)");
}

}  // namespace twinbit::python
