#include "twinbit/verify.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/fail.h"
#include "verify/check.h"

namespace twinbit {
namespace {

void keep_only(const std::string& operation, std::vector<detail::Case>& cases) {
  std::set<std::string> names;
  for (const detail::Case& subject : cases) names.insert(subject.operation);
  if (!names.contains(operation))
    detail::refuse("verify: there is no operation '{}'; there are {}", operation,
                   fmt::join(names, ", "));
  std::erase_if(cases, [&](const detail::Case& subject) { return subject.operation != operation; });
}

}  // namespace

std::vector<detail::Case> detail::drawn_cases(Random& random, int random_cases) {
  std::vector<Case> cases;
  for (const auto draw : {image_cases, kernel_cases, linalg_cases, matmul_cases, sea_cases,
                          wake_cases, ship_cases, crowd_cases, paths_cases, glyph_cases})
    std::ranges::move(draw(random, random_cases), std::back_inserter(cases));
  return cases;
}

std::vector<detail::Case> detail::pinned_cases() {
  std::vector<Case> cases;
  for (const auto make :
       {pinned_image_cases, pinned_kernel_cases, pinned_linalg_cases, pinned_matmul_cases,
        pinned_sea_cases, pinned_wake_cases, pinned_ship_cases, pinned_crowd_cases,
        pinned_paths_cases, pinned_glyph_cases})
    std::ranges::move(make(), std::back_inserter(cases));
  return cases;
}

std::vector<Verdict> verify(const std::vector<Device>& devices, const VerifyOptions& options) {
  if (options.cases < 0) {
    detail::refuse("verify: the number of random cases cannot be {}", options.cases);
  }
  detail::Random random(options.seed);
  std::vector<detail::Case> cases = detail::drawn_cases(random, options.cases);
  if (options.pinned) std::ranges::move(detail::pinned_cases(), std::back_inserter(cases));
  if (!options.only.empty()) keep_only(options.only, cases);

  std::vector<std::vector<Verdict>> by_device(devices.size());
  int64_t done = 0;
  for (const detail::Case& subject : cases) {
    const detail::CaseCheck check(subject, random.next());
    for (size_t index = 0; index < devices.size(); ++index) {
      std::vector<Verdict>& verdicts = by_device[index];
      auto verdict = std::ranges::find(verdicts, subject.operation, &Verdict::operation);
      if (verdict == verdicts.end())
        verdict = verdicts.insert(verdict, {devices[index].name(), subject.operation});
      ++verdict->cases;
      std::string failure = check.failure_on(devices[index]);
      if (!failure.empty()) verdict->failures.push_back(std::move(failure));
    }
    if (options.progress) options.progress(++done, std::ssize(cases));
  }
  std::vector<Verdict> all;
  for (std::vector<Verdict>& verdicts : by_device)
    std::ranges::move(verdicts, std::back_inserter(all));
  return all;
}

std::vector<Device> devices_to_verify(const DeviceOptions& options) {
  std::vector<Device> devices;
  for (const std::string& target : Device::simd_targets())
    devices.push_back(Device::open("cpu:" + target, options));
  for (const DeviceStatus& status : Device::list()) {
    if (!status.problem.empty()) continue;
    const Device device = Device::open(status.name);
    if (device.backend() != Backend::reference && device.backend() != Backend::cpu)
      devices.push_back(device);
  }
  return devices;
}

}  // namespace twinbit
