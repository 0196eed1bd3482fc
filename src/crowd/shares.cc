#include "crowd/shares.h"

#include <algorithm>

#include "crowd/plan/doubles.h"

namespace twinbit::detail {
namespace {

using namespace posing;

constexpr double kLongestFade = 1e6;
constexpr double kMostExcessLoops = 1e6;
// Of each stretch between the ends of fades. One would be exact under a single fade.
constexpr int kSlices = 8;

double seconds_left(const LayerRecord& layer, int64_t now) {
  if (weight_of(layer, now) == layer.last_weight || layer.fade_rate == 0) return 0;
  const double elapsed = static_cast<double>(now - layer.fade_start) / kTicksPerSecond;
  return std::clamp(1.0 / layer.fade_rate - elapsed, 0.0, kLongestFade);
}

/// The first of `layers`, under the others.
class Traveller {
 public:
  Traveller(std::span<LayerRecord> layers, Table clips, int64_t now)
      : layers_(layers), clips_(clips), clip_(clip_of(clips, layers[0])), now_(now) {}

  void set_share() const {
    const double last = share_by([](const LayerRecord& layer) { return layer.last_weight; });
    std::array<double, kMostClips + 2> ends{0, seconds_to_stop()};
    std::ranges::transform(layers_, ends.begin() + 2,
                           [&](const LayerRecord& layer) { return seconds_left(layer, now_); });
    const double settled = *std::max_element(ends.begin() + 2, ends.end());
    std::ranges::sort(ends);
    double excess = 0;
    double lasts = 0;
    for (size_t index = 1; index < ends.size() && ends[index] <= settled; ++index) {
      const double more = excess_between(ends[index - 1], ends[index], last);
      excess += more;
      if (more != 0) lasts = ends[index];
    }
    LayerRecord& layer = layers_[0];
    layer.share = as_weight(last);
    layer.excess_loops =
        quantised(std::clamp(excess, -kMostExcessLoops, kMostExcessLoops), 0x1p-40);
    layer.excess_rate = lasts > 0 ? static_cast<float>(1 / lasts) : 0;
  }

 private:
  template <class WeightOf>
  double share_by(const WeightOf& weight_of_layer) const {
    double share = 1;
    for (const LayerRecord& layer : layers_) {
      if (has_flag(layer, kAdds | kAddsFromRest)) continue;
      const double weight = weight_of_layer(layer) *
                            (layer.mask < 0 ? 1 : read_as<float>(clips_, layer.mask + clip_.root));
      share *= &layer == layers_.data() ? weight : 1 - weight;
    }
    return share;
  }

  double loops_after(double seconds) const {
    const auto progress = [&](int64_t time) {
      return static_cast<uint64_t>(progress_of(layers_[0], clip_.duration, time));
    };
    const auto ticks = static_cast<int64_t>(progress(now_ + ticks_of(seconds)) - progress(now_));
    return static_cast<double>(ticks) / static_cast<double>(clip_.duration);
  }

  double seconds_to_stop() const {
    const LayerRecord& layer = layers_[0];
    if (has_flag(layer, kLoops) || layer.speed == 0) return 0;
    const int64_t left =
        (layer.speed > 0 ? clip_.duration : 0) - progress_of(layer, clip_.duration, now_);
    return static_cast<double>(left) / static_cast<double>(layer.speed);
  }

  double excess_between(double from, double to, double last) const {
    double excess = 0;
    const double slice = (to - from) / kSlices;
    for (int index = 0; index < kSlices && slice > 0; ++index) {
      const double start = from + index * slice;
      const int64_t middle = now_ + ticks_of(start + slice / 2);
      const double share =
          share_by([&](const LayerRecord& layer) { return weight_of(layer, middle); });
      excess += (share - last) * (loops_after(start + slice) - loops_after(start));
    }
    return std::abs(excess) < 1e-9 ? 0 : excess;
  }

  std::span<LayerRecord> layers_;
  Table clips_;
  ClipRecord clip_;
  int64_t now_;
};

}  // namespace

void set_shares(std::span<LayerRecord> layers, Table clips, int64_t now) {
  for (size_t index = 0; index < layers.size(); ++index) {
    if (has_flag(layers[index], kTravels)) Traveller(layers.subspan(index), clips, now).set_share();
  }
}

}  // namespace twinbit::detail
