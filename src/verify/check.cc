#include "verify/check.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "verify/operands.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kGuardBytes = 128;
constexpr uint8_t kFiller = 0xa5;

// The elements as arranged, in a host buffer that is otherwise filler.
Array<uint8_t> buffer_for(const Arrangement& arrangement, const AnyView* elements) {
  Array<uint8_t> bytes({arrangement.buffer_bytes});
  std::memset(bytes.data(), kFiller, bytes.bytes());
  if (elements != nullptr) copy(*elements, arrangement.view_in(bytes));
  return bytes;
}

bool same_bytes(const AnyView& a, const AnyView& b) {
  return std::memcmp(a.address(), b.address(), a.bytes()) == 0;
}

std::string first_difference(const AnyArray& expected, const AnyArray& actual) {
  const auto* right = static_cast<const uint8_t*>(expected.address());
  const auto* found = static_cast<const uint8_t*>(actual.address());
  const int64_t byte = std::mismatch(right, right + expected.bytes(), found).first - right;
  if (byte == expected.bytes()) return "a byte outside the result was written";
  const int64_t size = size_of(expected.type());
  int64_t element = byte / size;
  uint64_t right_bits = 0;
  uint64_t found_bits = 0;
  std::memcpy(&right_bits, right + element * size, size);
  std::memcpy(&found_bits, found + element * size, size);
  Shape index = expected.shape();
  for (int axis = index.rank() - 1; axis >= 0; --axis) {
    index[axis] = element % expected.shape()[axis];
    element /= expected.shape()[axis];
  }
  return fmt::format("at {} of {} the bits are {:#x}, not {:#x}", to_string(index),
                     to_string(expected.shape()), found_bits, right_bits);
}

struct Trial {
  const char* name;
  Tidiness tidiness;
  bool in_ranges;
};

constexpr Trial kTrials[] = {{"packed", Tidiness::packed, false},
                             {"padded", Tidiness::padded, false},
                             {"scrambled", Tidiness::scrambled, false},
                             {"in random ranges", Tidiness::padded, true}};
constexpr size_t kLayoutTrials = 3;

// An array laid out in a device's buffer, beside what that buffer should hold in the end.
struct Placed {
  Arrangement arrangement;
  Array<uint8_t> wanted;
  AnyArray on_device;
};

Placed place(const AnyView& elements, bool is_output, Tidiness tidiness, Device device,
             Random& random) {
  // An input has no guard, so that a sanitizer sees any read past it.
  const Arrangement arrangement = arrange(elements, tidiness, is_output ? kGuardBytes : 0, random);
  const Array<uint8_t> wanted = buffer_for(arrangement, &elements);
  return {arrangement, wanted, (is_output ? buffer_for(arrangement, nullptr) : wanted).to(device)};
}

std::vector<AnyView> views_of(const std::vector<Placed>& arrays) {
  std::vector<AnyView> views;
  views.reserve(arrays.size());
  for (const Placed& array : arrays) views.push_back(array.arrangement.view_in(array.on_device));
  return views;
}

}  // namespace

CaseCheck::CaseCheck(const Case& subject, uint64_t seed) : case_(subject), seed_(seed) {
  Random random(subject.pinned_hash ? 0 : seed);
  for (const Operand& operand : subject.inputs) inputs_.push_back(generate(operand, random));
  if (subject.pinned_hash) return;
  for (size_t index = 0; index < inputs_.size() / subject.inputs_per_result; ++index)
    expected_.push_back(result_number(index, Device::open("reference")));
}

AnyArray CaseCheck::result_number(size_t index, const Placement& where) const {
  const size_t count = case_.inputs_per_result;
  return case_.result_of(std::span(inputs_).subspan(index * count, count), where);
}

std::string CaseCheck::failure_on(Device device) const {
  return failure_under(case_.pinned_hash ? Placement(device) : Stream(device), device);
}

std::string CaseCheck::failure_under(const Placement& where, Device holder) const {
  std::string fault;
  try {
    fault = first_fault(where, holder);
  } catch (const Error& error) {
    fault = error.what();
  }
  if (fault.empty()) return fault;
  const Operand& first = case_.inputs.front();
  return fmt::format("{} of {} {}{}, {}: {}", case_.operation, name_of(first.type),
                     to_string(first.shape), expected_.size() > 1 ? " and others" : "",
                     case_.options, fault);
}

std::string CaseCheck::first_fault(const Placement& where, Device holder) const {
  if (case_.pinned_hash) {
    const uint64_t found = hash(result_number(0, where));
    if (found == *case_.pinned_hash) return "";
    return fmt::format("the hash is {:#018x}, not the pinned {:#018x}", found, *case_.pinned_hash);
  }
  Random random(seed_);
  std::span<const Trial> trials = kTrials;
  if (where.stream() == nullptr) trials = trials.subspan(seed_ % kLayoutTrials, 1);
  for (const Trial& trial : trials) {
    std::vector<Placed> inputs;
    std::vector<Placed> outputs;
    inputs.reserve(inputs_.size());
    outputs.reserve(expected_.size());
    for (const AnyArray& input : inputs_)
      inputs.push_back(place(input, false, trial.tidiness, holder, random));
    for (const AnyArray& result : expected_)
      outputs.push_back(place(result, true, trial.tidiness, holder, random));
    case_.write_into(trial.in_ranges ? in_random_ranges(where, random.next()) : where,
                     views_of(inputs), views_of(outputs));
    if (where.stream() != nullptr) where.stream()->wait();
    for (const Placed& input : inputs) {
      if (!same_bytes(input.wanted, input.on_device.to(Device::cpu())))
        return fmt::format("{}, the input was written", trial.name);
    }
    for (size_t index = 0; index < outputs.size(); ++index) {
      const AnyArray found = outputs[index].on_device.to(Device::cpu());
      if (same_bytes(outputs[index].wanted, found)) continue;
      const AnyArray elements = outputs[index].arrangement.view_in(found).to(Device::cpu());
      return fmt::format("{}, {}", trial.name, first_difference(expected_[index], elements));
    }
  }
  return "";
}

}  // namespace twinbit::detail
