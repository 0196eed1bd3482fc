// The parts of the formula types that need no template.
#include <cstring>

#include "core/fail.h"
#include "twinbit/formula/control.h"

namespace twinbit::formula::detail {

using twinbit::detail::refuse;

uint32_t Slot::known_bits() const {
  const Value value = read();
  if (value.node != 0) {
    refuse(
        "value() is called on a number that differs from cell to cell; keep it a Float or an Int");
  }
  return value.bits;
}

void require_only_numbers(const void* object, size_t bytes) {
  for (size_t end = sizeof(Slot); end <= bytes; end += sizeof(Slot)) {
    Kind kind = Kind::real;
    std::memcpy(&kind, static_cast<const char*>(object) + end - sizeof kind, sizeof kind);
    if (kind < Kind::real || kind > Kind::truth) {
      refuse("a struct has a plain C++ member; use only Float, Int, UInt, Bool and vectors");
    }
  }
}

Value convert(const Slot& from, Kind to) {
  const Value value = from.read();
  const bool is_natural = from.kind() == Kind::natural || to == Kind::natural;
  if (from.kind() == Kind::truth) {
    return to == Kind::real ? compute(Op::select_float, value, Float(1.f).read(), {})
                            : compute(Op::select_int, value, {1}, {});
  }
  if (to == Kind::truth) {
    return compute(Op::opposite,
                   compute(from.kind() == Kind::real ? Op::equal : Op::equal_int, value, {}));
  }
  if (to == Kind::real)
    return compute(is_natural ? Op::float_of_unsigned : Op::float_of_int, value);
  if (from.kind() == Kind::real) {
    return compute(is_natural ? Op::unsigned_of_float : Op::int_of_float, value);
  }
  return value;
}

Value value_of_integer(int64_t number, Kind kind) {
  if (kind == Kind::real) return {std::bit_cast<uint32_t>(static_cast<float>(number))};
  const bool is_natural = kind == Kind::natural;
  if (number < (is_natural ? 0 : INT32_MIN) ||
      number > (is_natural ? int64_t{UINT32_MAX} : INT32_MAX)) {
    refuse("{} does not fit in the 32 bits of {}", number, is_natural ? "a UInt" : "an Int");
  }
  return {static_cast<uint32_t>(number)};
}

void select_fields(const Bool& condition, std::span<Slot> chosen, std::span<const Slot> otherwise) {
  const Value holds = condition.read();
  for (size_t field = 0; field < chosen.size(); ++field) {
    const Value a = chosen[field].read();
    const Value b = otherwise[field].read();
    const Kind kind = chosen[field].kind();
    chosen[field].write(
        kind == Kind::truth
            ? ((condition && Bool(a)) || (!condition && Bool(b))).read()
            : compute(kind == Kind::real ? Op::select_float : Op::select_int, holds, a, b));
  }
}

void run_when(Value condition, const Body& body) {
  if (recorder != nullptr) return recorder->when(condition, body);
  if (condition.bits != 0) body();
}

void run_repeat(Value count, const std::function<void(Value)>& body) {
  if (recorder != nullptr) return recorder->repeat(count, body);
  for (int32_t i = 0; i < static_cast<int32_t>(count.bits); ++i) body({static_cast<uint32_t>(i)});
}

void run_repeat_while(const std::function<Value()>& condition, const Body& body) {
  if (recorder != nullptr) return recorder->repeat_while(condition, body);
  while (condition().bits != 0) body();
}

}  // namespace twinbit::formula::detail
