// The kinds of image work. Each has a path on every back end.
#pragma once

#include <algorithm>
#include <array>

#include "core/plan.h"
#include "image/filter_axis.h"
#include "image/raster.h"

namespace twinbit::detail {

/// Work in which a pixel depends on that pixel alone.
class PixelPlan : public Plan {
 public:
  /// `stack` is the input's (planes, H, W, C).
  explicit PixelPlan(const Shape& stack) : stack_(stack) {}

  Extent extent() const override { return {stack_[0], stack_[1]}; }
  Extent grain() const override { return {1, 1}; }
  Region needs(int /*input*/, const Region& region) const override { return region; }
  double cost(const Region& region) const override;

 private:
  Shape stack_;
};

/// Changes the number of channels: see `recolor`.
struct RecolorPlan : PixelPlan {
  RecolorPlan(const Shape& stack, const Luma& weights) : PixelPlan(stack), luma(weights) {}

  Luma luma;
};

/// The means and deviations of `normalize`.
struct ChannelScales {
  float means[4];
  float deviations[4];
};

struct NormalizePlan : PixelPlan {
  NormalizePlan(const Shape& stack, const ChannelScales& values)
      : PixelPlan(stack), scales(values) {}

  ChannelScales scales;
};

/// A separable filter: along x, then y, then across planes. Each pass rounds to the sample type.
struct FilterPlan : Plan {
  Extent extent() const override { return {z ? z->size() : planes, y->size()}; }
  Extent grain() const override;
  Region needs(int input, const Region& region) const override;
  double cost(const Region& region) const override;

  SharedAxis x;
  SharedAxis y;
  SharedAxis z;  ///< Null where the planes are separate images.
  int64_t planes = 0;
  int channels = 0;
  bool premultiplied = false;  ///< Colours are multiplied by alpha before, and divided after.
};

/// A box blur's window along one axis.
struct BoxAxis {
  int size;
  int radius;
  Border border;

  TWINBIT_PORTABLE int span() const { return 2 * radius + 1; }
  /// The sample that stands at `index`, which may lie outside; -1 where there is none.
  TWINBIT_PORTABLE int source(int index) const {
    if (index >= 0 && index < size) return index;
    return border != Border::replicate ? -1 : index < 0 ? 0 : size - 1;
  }
  /// This axis's factor in the divisor of output `index`.
  TWINBIT_PORTABLE int count(int index) const {
    if (border != Border::valid) return span();
    return std::min(index + radius, size - 1) - std::max(index - radius, 0) + 1;
  }
  TWINBIT_PORTABLE Range needs(const Range& outputs) const {
    return {std::max<int64_t>(outputs.begin - radius, 0),
            std::min<int64_t>(outputs.end + radius, size)};
  }
};

/// A box blur: the sum over the window, divided once. For integers the sum is exact.
struct Box {
  BoxAxis x, y, z;  ///< z has the radius 0 where the planes are separate images.
  bool round_to_nearest;
  bool weighted;  ///< Colours are summed times alpha, and divided by the sum of alpha.

  TWINBIT_PORTABLE uint64_t samples() const {
    return static_cast<uint64_t>(x.span()) * y.span() * z.span();
  }
  /// The most that one sample adds to a sum, or takes from it.
  uint64_t largest_term(Type type) const {
    const uint64_t sample = type == Type::uint8 ? 0xff : 0xffff;
    return weighted ? sample * sample : sample;
  }
  /// Whether every sum, with what rounding adds, is below 2^31.
  bool has_narrow_sums(Type type) const {
    return samples() < (1u << 31) / (largest_term(type) + (weighted ? 256 : 1));
  }

  /// Sums of signed samples are in two's complement. Where all is transparent, colours are 0.
  template <class T>
  TWINBIT_PORTABLE T average(uint64_t sum, uint64_t divisor) const {
    if (divisor == 0) return 0;
    constexpr int64_t kLeast = std::numeric_limits<T>::min();
    const uint64_t lifted = sum + divisor * -kLeast + (round_to_nearest ? divisor / 2 : 0);
    return static_cast<T>(static_cast<int64_t>(lifted / divisor) + kLeast);
  }
};

struct BoxPlan : Plan {
  BoxPlan(const Box& window, Type sample_type, int channel_count)
      : box(window), type(sample_type), channels(channel_count) {}

  Extent extent() const override { return {box.z.size, box.y.size}; }
  Extent grain() const override;
  Region needs(int input, const Region& region) const override;
  double cost(const Region& region) const override;

  Box box;
  Type type;
  int channels;
};

template <class Kind>
const Kind& plan_of(const Task& task) {
  return static_cast<const Kind&>(*task.plan);
}

}  // namespace twinbit::detail
