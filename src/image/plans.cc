#include "image/plans.h"

#include <bit>

namespace twinbit::detail {
namespace {

// Measured for uint8 on one AVX2 core.
constexpr double kPixelNanosecondsPerSample = 0.12;
constexpr double kBoxNanosecondsPerSample = 0.25;
constexpr double kFilterNanosecondsPerTap = 0.05;
// The same for floats, where each doubling of a window adds a level.
constexpr double kFloatBoxNanosecondsPerSample = 0.15;
constexpr double kFloatBoxNanosecondsPerLevel = 0.11;

double rows_in(const Region& region) {
  return static_cast<double>(region[0].size()) * static_cast<double>(region[1].size());
}

// Enough outputs that a piece has as much input of its own as it shares with the next.
int64_t grain_of(const FilterAxis& axis) {
  const int64_t inputs = axis.needs({0, axis.size()}).size();
  return divide_up(int64_t{axis.max_taps} * axis.size(), inputs);
}

}  // namespace

double PixelPlan::cost(const Region& region) const {
  return kPixelNanosecondsPerSample * rows_in(region) * static_cast<double>(stack_[2] * stack_[3]);
}

Extent FilterPlan::grain() const {
  return {z ? grain_of(*z) : 1, grain_of(*y)};
}

Region FilterPlan::needs(int /*input*/, const Region& region) const {
  return {z ? z->needs(region[0]) : region[0], y->needs(region[1])};
}

double FilterPlan::cost(const Region& region) const {
  const double taps = rows_in(needs(0, region)) * x->max_taps +
                      rows_in(region) * (y->max_taps + (z ? z->max_taps : 0));
  return kFilterNanosecondsPerTap * taps * x->size() * channels;
}

// For integers, summing the first window's rows is several times cheaper than blurring as many.
Extent BoxPlan::grain() const {
  return {box.z.span(), std::max(box.y.span() / (type == Type::float32 ? 1 : 4), 4)};
}

Region BoxPlan::needs(int /*input*/, const Region& region) const {
  return {box.z.needs(region[0]), box.y.needs(region[1])};
}

double BoxPlan::cost(const Region& region) const {
  const double samples = rows_in(region) * box.x.size * channels;
  if (type != Type::float32) return kBoxNanosecondsPerSample * samples;
  const auto levels = static_cast<double>(std::bit_width(box.samples()));
  return (kFloatBoxNanosecondsPerSample + kFloatBoxNanosecondsPerLevel * levels) * samples;
}

}  // namespace twinbit::detail
