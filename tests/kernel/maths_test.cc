// The stated errors, against the platform's double-precision functions. The samples are even steps
// through the floats of each range; TWINBIT_MATHS_SAMPLES=4000000000 makes that every float.
#include <cmath>
#include <numbers>

#include "core/random.h"
#include "kernel/formula/routines.h"
#include "kernels.h"
#include "support/devices.h"
#include "twinbit/kernel.h"

namespace twinbit::test {
namespace {

using enum kernels::Function;

double sin_of_turns(double turns) {
  const double rest = std::remainder(turns, 1.0);
  return std::sin(2 * std::numbers::pi *
                  (std::abs(rest) > 0.25 ? std::copysign(0.5, rest) - rest : rest));
}

double truth(kernels::Function function, float x, float y, float z) {
  const double wide = x;
  switch (function) {
      // clang-format off
    case of_divide: return x / y;
    case of_sqrt: return std::sqrt(x);
    case of_fma: return std::fma(x, y, z);
    case of_rsqrt: return 1 / std::sqrt(wide);
    case of_sin: return std::sin(wide);
    case of_cos: return std::cos(wide);
    case of_sin_turns: return sin_of_turns(x);
    case of_cos_turns: return sin_of_turns(0.25 - std::remainder(wide, 1.0));
    case of_exp: return std::exp(wide);
    case of_log: return std::log(wide);
    case of_atan2: return std::atan2(wide, double{y});
    case of_asin: return std::asin(wide);
    default: return std::acos(wide);
      // clang-format on
  }
}

struct Claim {
  const char* name;
  kernels::Function function;
  float least;  ///< Of the magnitude of x.
  float most;
  bool is_signed;
  double ulps;  ///< 0 is IEEE's own result.
};

constexpr Claim kClaims[] = {{"divide", of_divide, 0x1p-100f, 0x1p100f, true, 0},
                             {"sqrt", of_sqrt, 0x1p-125f, 0x1.fffffep127f, false, 0},
                             {"fma", of_fma, 0x1p-40f, 0x1p60f, true, 0},
                             {"rsqrt", of_rsqrt, 0x1p-125f, 0x1.fffffep127f, false, 2},
                             {"sin", of_sin, 0x1p-120f, 6400, true, 2},
                             {"cos", of_cos, 0x1p-120f, 6400, true, 2},
                             {"sin_turns", of_sin_turns, 0x1p-120f, 0x1.fffffep127f, true, 2},
                             {"cos_turns", of_cos_turns, 0x1p-120f, 0x1.fffffep127f, true, 2},
                             {"exp", of_exp, 0x1p-120f, 87, true, 2},
                             {"exp", of_exp, 87, 88.72283f, false, 2},
                             {"log", of_log, 0x1p-125f, 0x1.fffffep127f, false, 2},
                             {"atan2", of_atan2, 0x1p-100f, 0x1p100f, true, 2},
                             {"asin", of_asin, 0x1p-120f, 1, true, 2},
                             {"acos", of_acos, 0x1p-120f, 1, true, 2}};

// Often with few bits, so that ties and exact results come up.
float draw_float(detail::Random& random, int least_exponent, int most_exponent) {
  const uint64_t kept = random.one_in(3) ? 0x807ff800 : 0x807fffff;
  return std::bit_cast<float>(static_cast<uint32_t>(
      (random.next() & kept) | (random.between(least_exponent, most_exponent) + 127) << 23));
}

float addend_for(float product, detail::Random& random) {
  const float near = random.one_in(4) ? -product : product * draw_float(random, -70, 30);
  return std::isfinite(near) && std::abs(near) >= 0x1p-64f && std::abs(near) < 0x1p120f ? near : 0;
}

double error_in_ulps(double found, double right) {
  return found == right
             ? 0
             : std::abs(found - right) / std::ldexp(1.0, std::max(std::ilogb(right), -126) - 23);
}

double worst_error(Device device, const Claim& claim, std::span<const float> xs,
                   detail::Random& random) {
  const int64_t count = std::ssize(xs);
  const Array<float> operands({count, 3});
  const Array<float> scales({count});
  for (int64_t index = 0; index < count; ++index) {
    float* three = operands.data() + index * 3;
    const float scale = scales.data()[index] = std::abs(xs[index]) < 0x1p-62f ? 0x1p-63f : 1;
    three[0] = xs[index] / scale;
    three[1] = draw_float(random, -20, 20);
    three[2] = addend_for(xs[index] * three[1], random);
  }
  const Array<float> results({count, 2});
  launch<kernels::evaluate>(device, {count}, int{claim.function}, operands, scales, results);
  double worst = 0;
  for (int64_t index = 0; index < count; ++index) {
    const float* three = operands.data() + index * 3;
    const double found = double{results.data()[index * 2]} / results.data()[index * 2 + 1];
    const double error = error_in_ulps(found, truth(claim.function, xs[index], three[1], three[2]));
    if (!(error <= worst)) worst = std::isnan(error) ? INFINITY : error;
  }
  return worst;
}

class Maths : public DeviceTest {};
TWINBIT_TEST_ON(Maths, "cpu", "cuda", "vulkan");

TEST_P(Maths, KeepsItsStatedErrors) {
  const char* asked = std::getenv("TWINBIT_MATHS_SAMPLES");
  const int64_t samples = asked != nullptr ? std::stoll(asked) : 30'000;
  detail::Random random(1);
  for (const Claim& claim : kClaims) {
    double worst = 0;
    // Half of the samples go to the magnitudes that are used most.
    const float middle = std::clamp(0x1p-6f, claim.least, claim.most);
    for (const auto& [least, most] :
         {std::pair{claim.least, claim.most}, {middle, std::clamp(64.f, middle, claim.most)}}) {
      const int64_t first = std::bit_cast<int32_t>(least);
      const int64_t step = ((std::bit_cast<int32_t>(most) - first) * 2 / samples) | 1;
      std::vector<float> xs;
      for (int64_t bits = std::bit_cast<int32_t>(most); bits >= first; bits -= step) {
        xs.push_back(std::bit_cast<float>(static_cast<int32_t>(bits)));
        if (claim.is_signed) xs.push_back(-xs.back());
        if (xs.size() < 1 << 22 && bits - step >= first) continue;
        worst = std::max(worst, worst_error(device(), claim, xs, random));
        xs.clear();
      }
    }
    EXPECT_LE(worst, claim.ulps) << claim.name;
    if (asked != nullptr) std::printf("%-10s %.3f ulp\n", claim.name, worst);
  }
}

// Here the reduction cancels most.
TEST(MathsOnTheHost, AnglesNearQuarterTurnsKeepTheirError) {
  for (int quarters = 1; quarters * std::numbers::pi / 2 <= 6400; ++quarters) {
    const auto x = static_cast<float>(quarters * std::numbers::pi / 2);
    ASSERT_LE(error_in_ulps(sin(formula::Float(x)).value(), std::sin(double{x})), 2) << x;
    ASSERT_LE(error_in_ulps(cos(formula::Float(x)).value(), std::cos(double{x})), 2) << x;
  }
}

TEST(MathsOnTheHost, LargeAnglesAreAsGoodAsTheirLastPlace) {
  detail::Random random(2);
  for (int sample = 0; sample < 5000; ++sample) {
    const float x = draw_float(random, 12, 19);
    const double last_place = std::ldexp(1.0, std::ilogb(x) - 23);
    ASSERT_NEAR(sin(formula::Float(x)).value(), std::sin(double{x}), last_place) << x;
    ASSERT_NEAR(cos(formula::Float(x)).value(), std::cos(double{x}), last_place) << x;
  }
}

// These stand in for instructions in shaders, and some only in HLSL, or where fma is not fused.
TEST(MathsOnTheHost, RoutinesGiveTheInstructionsBits) {
  namespace routine = formula::routine;
  detail::Random random(3);
  for (int sample = 0; sample < 30'000; ++sample) {
    const float a = draw_float(random, -40, 40);
    const float b = draw_float(random, -20, 20);
    const float c = addend_for(a * b, random);
    const auto word = static_cast<uint32_t>(random.next());
    const auto other = static_cast<uint32_t>(random.next());
    ASSERT_EQ(routine::fma(a, b, c).value(), std::fma(a, b, c)) << a << " " << b << " " << c;
    ASSERT_EQ(routine::divide(a, b).value(), a / b) << a << " " << b;
    ASSERT_EQ(routine::round(b).value(), std::nearbyint(b)) << b;
    ASSERT_EQ(routine::multiply_high(word, other).value(), uint64_t{word} * other >> 32);
  }
  EXPECT_EQ(routine::fma(0.f, 3.f, 2.f).value(), 2);
  EXPECT_EQ(routine::fma(1e-30f, 1e-30f, 0.f).value(), 0);
  EXPECT_EQ(routine::divide(-0.f, 3.f).value(), 0);
  EXPECT_EQ(routine::divide(1e-30f, 1e30f).value(), 0);
  EXPECT_EQ(routine::sqrt(-0.f).value(), 0);
}

}  // namespace
}  // namespace twinbit::test
