#include "image/filter_shapes.h"

#include <cmath>
#include <numbers>

namespace twinbit::detail {
namespace {

constexpr double kPi = std::numbers::pi;

// The reduction to a quarter turn is exact, and Taylor's series then gives about 2 ulp.
double sin_pi(double t) {
  const double whole = std::floor(t + 0.5);
  const double angle = (t - whole) * kPi;
  double series = 1;
  for (int power = 25; power > 1; power -= 2) {
    series = 1 - series * (angle * angle) / (power * (power - 1));
  }
  return static_cast<int64_t>(whole) % 2 == 0 ? angle * series : -angle * series;
}

double sinc(double t) {
  return t == 0 ? 1 : sin_pi(t) / (t * kPi);
}

double box(double t) {
  return t > -0.5 && t <= 0.5 ? 1 : 0;
}

double triangle(double t) {
  return std::abs(t) < 1 ? 1 - std::abs(t) : 0;
}

// Pillow's two constants are floats, and the bytes follow them.
double hamming(double t) {
  t = std::abs(t);
  if (t == 0) return 1;
  return t < 1 ? sinc(t) * (double{0.54f} + double{0.46f} * sin_pi(0.5 - t)) : 0;
}

// Keys's cubic with a = -0.5.
double keys(double t) {
  t = std::abs(t);
  if (t < 1) return (1.5 * t - 2.5) * t * t + 1;
  return t < 2 ? (((t - 5) * t + 8) * t - 4) * -0.5 : 0;
}

double lanczos(double t) {
  return t >= -3 && t < 3 ? sinc(t) * sinc(t / 3) : 0;
}

double b_spline(double t) {
  t = std::abs(t);
  if (t < 1) return ((3 * t - 6) * t * t + 4) / 6;
  return t < 2 ? (2 - t) * (2 - t) * (2 - t) / 6 : 0;
}

// Mitchell and Netravali's cubic with B = C = 1/3.
double mitchell(double t) {
  t = std::abs(t);
  if (t < 1) return ((21 * t - 36) * t * t + 16) / 18;
  return t < 2 ? (((-7 * t + 36) * t - 60) * t + 32) / 18 : 0;
}

}  // namespace

FilterShape shape_of(Filter filter) {
  switch (filter) {
    case Filter::nearest:
    case Filter::box:
      return {0.5, box};
    case Filter::bilinear:
      return {1, triangle};
    case Filter::hamming:
      return {1, hamming};
    case Filter::lanczos:
      return {3, lanczos};
    case Filter::bspline:
      return {2, b_spline};
    case Filter::mitchell:
      return {2, mitchell};
    case Filter::bicubic:
      break;
  }
  return {2, keys};
}

double bell(double t) {
  // Taylor's series for a 64th of the exponent, squared six times. The exponent is at most 32.
  const double exponent = t * t / -128;
  double series = 1;
  for (int power = 18; power > 0; --power) series = 1 + series * exponent / power;
  for (int doubling = 0; doubling < 6; ++doubling) series *= series;
  return series;
}

}  // namespace twinbit::detail
