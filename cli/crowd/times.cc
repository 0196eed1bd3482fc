#include "crowd/times.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "files/paths.h"
#include "files/working_type.h"
#include "twinbit/io.h"
#include "values.h"

namespace twinbit::cli {
namespace {

constexpr double kLongest = 1e9;

double parse_time(std::string_view text) {
  const size_t slash = text.find('/');
  double time = parse_number(text.substr(0, slash));
  if (slash != text.npos) time /= parse_positive(text.substr(slash + 1));
  if (std::abs(time) > kLongest) {
    throw UsageError(fmt::format("'{}' is past the limit of ±{:g} s", text, kLongest));
  }
  return time;
}

}  // namespace

Times::Times(const std::string& text) {
  if (ending_of(text) == ".npy") {
    file_ = text;
    return;
  }
  for (const std::string_view part : split(text, ',')) listed_.push_back(parse_time(part));
}

Array<double> Times::read() const {
  if (!file_.empty()) return read_file();
  const Array<double> times({std::ssize(listed_)});
  std::ranges::copy(listed_, times.data());
  return times;
}

Array<double> Times::read_file() const {
  const auto refusal = [&](const std::string& message) {
    return Error(ErrorKind::bad_file, about_file(file_, message));
  };
  const AnyArray array = read_npy(file_);
  if (array.rank() > 1) {
    throw refusal("the times have the shape (N), not " + to_string(array.shape()));
  }
  const Array<double> times = cast(array.reshape({array.count()}).to(Device::cpu()), Type::float64);
  for (int64_t at = 0; at < times.count(); ++at) {
    if (std::abs(times.data()[at]) <= kLongest) continue;
    throw refusal(fmt::format("time {} of {} is {}, which is not within ±{:g} s", at + 1,
                              times.count(), times.data()[at], kLongest));
  }
  return times;
}

}  // namespace twinbit::cli
