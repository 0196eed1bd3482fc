#include "placement.h"

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <cstdlib>
#include <map>

#include "errors.h"
#include "gil.h"

namespace twinbit::python {
namespace {

bool is_name(nb::handle device) {
  return device.is_none() || nb::isinstance<nb::str>(device);
}

std::string_view name_in(nb::handle device) {
  if (std::string_view name; !device.is_none()) {
    if (!nb::try_cast(device, name))
      refuse_value("there is no device {}", nb::repr(device).c_str());
    return name;
  }
  const char* preset = std::getenv("TWINBIT_DEVICE");
  return preset != nullptr && *preset != 0 ? preset : "auto";
}

nb::object placement_module() {
  return nb::module_::import_("twinbit._placement");
}

// A name, None or a `twinbit.Placement`.
nb::object plain(nb::handle device) {
  return is_name(device) ? nb::borrow(device) : placement_module().attr("plain")(device);
}

PlacementOptions usual_options() {
  return {.progress = [](double /*share*/) { return !is_interrupted(); },
          .warn = [](const std::string& message) { call_python([&] { warn(message); }); }};
}

nb::object to_python(const Choice& choice) {
  const nb::object module = placement_module();
  nb::list estimates;
  for (const Estimate& each : choice.estimates) {
    estimates.append(module.attr("Estimate")(each.devices, each.seconds, each.transfer_seconds,
                                             each.start_seconds, each.is_measured));
  }
  nb::dict shares;
  for (const auto& [device, share] : choice.shares) shares[device.name().c_str()] = share;
  return module.attr("Choice")(choice.operation, estimates, shares, choice.ranges, choice.seconds);
}

PlacementOptions options_in(nb::handle placement) {
  PlacementOptions options = usual_options();
  options.threads = nb::cast<int>(placement.attr("threads"));
  options.memory_limit = nb::cast<int64_t>(placement.attr("memory_limit"));
  options.shares = nb::cast<std::vector<double>>(placement.attr("shares"));
  if (!placement.attr("progress").is_none()) {
    options.progress = [placement](double share) {
      return !is_interrupted() && call_python([&] { placement.attr("progress")(share); });
    };
  }
  if (!placement.attr("explain").is_none()) {
    options.explain = [placement](const Choice& choice) {
      call_python([&] { placement.attr("explain")(to_python(choice)); });
    };
  }
  return options;
}

Placement placement_named(std::string_view name) {
  // The GIL guards these. A forked child must not use its parent's GPUs.
  static auto* const parsed = new std::map<std::string, Placement, std::less<>>;
  static int parsed_at_depth = 0;
  if (std::exchange(parsed_at_depth, fork_depth()) != fork_depth()) parsed->clear();

  if (const auto found = parsed->find(name); found != parsed->end()) return found->second;
  const std::string kept(name);
  const Placement placement = without_gil([&] { return Placement::parse(kept, usual_options()); });
  return parsed->emplace(kept, placement).first->second;
}

}  // namespace

Placement to_placement(nb::handle device) {
  const nb::object given = plain(device);
  if (is_name(given)) return placement_named(name_in(given));

  const PlacementOptions options = options_in(given);
  const nb::object where = given.attr("device");
  if (is_name(where)) {
    const std::string name(name_in(where));
    return without_gil([&] { return Placement::parse(name, options); });
  }
  const auto names = nb::cast<std::vector<std::string>>(where);
  return without_gil([&] {
    std::vector<Device> devices;
    devices.reserve(names.size());
    for (const std::string& name : names)
      devices.push_back(Device::open(name, {.threads = options.threads}));
    return Placement::fastest_of(devices, options);
  });
}

Device to_device(nb::handle device) {
  return to_placement(device).device_for(Device::cpu());
}

bool may_queue_on(nb::handle device, Device gpu) {
  nb::object given = plain(device);
  if (!is_name(given)) {
    if (!given.attr("progress").is_none() || !given.attr("explain").is_none()) return false;
    given = given.attr("device");
    if (!is_name(given)) return false;
  }
  const std::string_view name = name_in(given);
  return name == "auto" || name == "cuda" || name == gpu.name();
}

}  // namespace twinbit::python
