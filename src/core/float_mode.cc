#include "core/float_mode.h"

// The control register is set directly: fesetenv costs ten times as much, and the C standard does
// not say that it covers flush-to-zero.
#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>

namespace {
constexpr uint64_t kStandardMode = 0x1f80;
uint64_t read_mode() {
  return _mm_getcsr();
}
void write_mode(uint64_t mode) {
  _mm_setcsr(static_cast<unsigned>(mode));
}
}  // namespace

#elif defined(__aarch64__)

namespace {
constexpr uint64_t kStandardMode = 0;
uint64_t read_mode() {
  uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void write_mode(uint64_t mode) {
  asm volatile("msr fpcr, %0" : : "r"(mode));
}
}  // namespace

#else
#error "Twinbit knows the float control register of x86-64 and ARM64 only."
#endif

namespace twinbit::detail {

StandardFloatMode::StandardFloatMode() : saved_(read_mode()) {
  write_mode(kStandardMode);
}

StandardFloatMode::~StandardFloatMode() {
  write_mode(saved_);
}

}  // namespace twinbit::detail
