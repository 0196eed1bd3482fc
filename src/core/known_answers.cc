#include "core/known_answers.h"

#include <bit>

#include "core/fail.h"

namespace twinbit::detail {

namespace {

void expect(std::string_view device, const char* what, float answer, uint32_t right_bits) {
  const auto bits = std::bit_cast<uint32_t>(answer);
  if (bits == right_bits) return;
  fail(ErrorKind::device_unavailable,
       "{} failed its known-answer check and is not used: {} gave the bits {:08x}, not {:08x}",
       device, what, bits, right_bits);
}

}  // namespace

void KnownAnswers::check_multiply_and_add(std::string_view device) const {
  expect(device, "a multiply and a separate add", unfused, 0x00000000);
  expect(device, "a product half-way between two floats", rounded, 0x3f801000);
}

void KnownAnswers::check(std::string_view device) const {
  check_multiply_and_add(device);
  expect(device, "a division", quotient, 0x3eaab555);
  expect(device, "a subnormal result", subnormal, 0x002aaaab);
}

}  // namespace twinbit::detail
