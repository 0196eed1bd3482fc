#pragma once

#include "core/plan.h"

namespace twinbit::detail {

/// For arrays that all have two axes, or all three. One product is cut by its rows and columns, and
/// a batch by its products and their rows. K is never cut.
class MatmulPlan final : public Plan {
 public:
  MatmulPlan(const AnyView& a, const AnyView& b, const AnyView& c)
      : shapes_{a.shape(), b.shape()}, result_(c.shape()), type_(a.type()) {}

  Extent extent() const override { return {result_[0], result_[1]}; }
  Extent grain() const override { return {is_batch() ? 1 : kGrain, kGrain}; }
  bool spreads_itself() const override { return true; }

  Region needs(int input, const Region& region) const override {
    const Shape& shape = shapes_[input];
    const Region whole = {Range{0, shape[0]}, Range{0, shape[1]}};
    if (!is_batch()) return {input == 0 ? region[0] : whole[0], input == 0 ? whole[1] : region[1]};
    return {shape[0] == 1 ? whole[0] : region[0], input == 0 ? region[1] : whole[1]};
  }

  double cost(const Region& region) const override {
    const double entries = static_cast<double>(region[0].size() * region[1].size()) *
                           static_cast<double>(is_batch() ? result_[2] : 1);
    const auto terms = static_cast<double>(shapes_[0][shapes_[0].rank() - 1]);
    return entries * (1 + terms * kNanosecondsPerByteOfTerm * size_of(type_));
  }

 private:
  static constexpr int64_t kGrain = 128;
  static constexpr double kNanosecondsPerByteOfTerm = 0.006;

  bool is_batch() const { return result_.rank() == 3; }

  std::array<Shape, 2> shapes_;
  Shape result_;
  Type type_;
};

}  // namespace twinbit::detail
