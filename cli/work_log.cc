#include "work_log.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace twinbit::cli {
namespace {

std::string time_text(double seconds) {
  return seconds < 1 ? fmt::format("{:.3f} ms", seconds * 1e3) : fmt::format("{:.2f} s", seconds);
}

std::string estimate_text(const Estimate& estimate) {
  return fmt::format("estimate for {}: {}, with transfers {} and start-up {}{}", estimate.devices,
                     time_text(estimate.seconds), time_text(estimate.transfer_seconds),
                     time_text(estimate.start_seconds),
                     estimate.is_measured ? "; from the times of like work" : "");
}

std::string outcome_text(const Choice& choice) {
  std::vector<std::string> parts;
  parts.reserve(choice.shares.size());
  for (const auto& [device, share] : choice.shares) {
    parts.push_back(choice.shares.size() == 1
                        ? device.name()
                        : fmt::format("{} ({:.0f}%)", device.name(), share * 100));
  }
  return fmt::format("ran on {}, in {} and {}", fmt::join(parts, " and "),
                     count_of(choice.ranges, "range"), time_text(choice.seconds));
}

void explain(const Choice& choice, bool is_device_named) {
  const auto print = [&](std::string_view text) {
    print_explanation(fmt::format("{}: {}", choice.operation, text));
  };
  for (const Estimate& estimate : choice.estimates) print(estimate_text(estimate));
  if (is_device_named && choice.estimates.empty()) print("no estimates: the device was named");
  if (!is_device_named && choice.estimates.size() == 1)
    print("no GPU is known: there is none, or the work is too small to repay looking for one");
  print(outcome_text(choice));
}

}  // namespace

WorkLog::~WorkLog() {
  bar_.reset();
  for (const auto& [kind, calls] : calls_) {
    if (calls.count == 1) continue;
    print_explanation(fmt::format("{}: {} calls ran on {}, in {} in all", kind.first, calls.count,
                                  kind.second, time_text(calls.seconds)));
  }
}

void WorkLog::listen_to(PlacementOptions& options, bool is_device_named) {
  options.explain = [=, this](const Choice& choice) { record(choice, is_device_named); };
  options.warn = [this](const std::string& warning) { warn(warning); };
  // Work is cut into ranges for progress, so it is asked for only where it can be seen.
  if (!ProgressBar::can_be_seen()) return;
  options.progress = [this](double share) {
    show_progress(share);
    return true;
  };
}

std::string WorkLog::devices() const {
  const std::lock_guard lock(mutex_);
  return fmt::format("{}", fmt::join(devices_, "+"));
}

std::vector<std::string> WorkLog::warnings() const {
  const std::lock_guard lock(mutex_);
  return warnings_;
}

void WorkLog::record(const Choice& choice, bool is_device_named) {
  const std::lock_guard lock(mutex_);
  bar_.reset();
  std::set<std::string> names;
  for (const auto& [device, share] : choice.shares) names.insert(device.name());
  devices_.insert(names.begin(), names.end());
  if (!explains_) return;
  const std::string devices = fmt::format("{}", fmt::join(names, "+"));
  Calls& calls = calls_[{choice.operation, devices}];
  ++calls.count;
  calls.seconds += choice.seconds;
  // `auto` begins to estimate once the work has added up, which is news even if the choice stays.
  const std::string kind =
      fmt::format("{} {} {}", choice.operation, devices, choice.estimates.size());
  if (explained_.insert(kind).second) explain(choice, is_device_named);
}

void WorkLog::warn(const std::string& warning) {
  const std::lock_guard lock(mutex_);
  if (std::ranges::find(warnings_, warning) != warnings_.end()) return;
  print_warning(warning);
  warnings_.push_back(warning);
}

// A command's own bar, of files or of steps, says more than one operation's could.
void WorkLog::show_progress(double share) {
  const std::lock_guard lock(mutex_);
  if (!bar_ && !ProgressBar::exists()) bar_.emplace("working");
  if (bar_) bar_->show_share(share);
}

}  // namespace twinbit::cli
