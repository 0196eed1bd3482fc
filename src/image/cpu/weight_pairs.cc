#include "image/cpu/weight_pairs.h"

#include <unordered_map>

namespace twinbit::detail {
namespace {

int32_t halves(int32_t first, int32_t second) {
  return static_cast<int32_t>((static_cast<uint32_t>(first) & 0xffff) |
                              static_cast<uint32_t>(second) << 16);
}

PairAxis build(const FilterAxis& axis, PairStart start) {
  constexpr int32_t kLowMask = (1 << kLowBits) - 1;
  PairAxis result;
  std::unordered_map<int64_t, int32_t> pairs_of;
  for (const Taps& taps : axis.taps) {
    const int lead = start == PairStart::even_sample ? taps.first % 2 : 0;
    const int count = (lead + taps.count + 1) / 2;
    const auto [known, is_new] =
        pairs_of.try_emplace(int64_t{taps.weights} * 2 + lead, result.pairs.size());
    const auto weight = [&](int tap) {
      return tap >= 0 && tap < taps.count ? axis.weights[taps.weights + tap] : 0;
    };
    for (int pair = 0; is_new && pair < count; ++pair) {
      const int32_t first = weight(2 * pair - lead);
      const int32_t second = weight(2 * pair - lead + 1);
      result.pairs.push_back({halves(first >> kLowBits, second >> kLowBits),
                              halves(first & kLowMask, second & kLowMask)});
    }
    result.taps.push_back({taps.first - lead, count, known->second});
  }
  return result;
}

}  // namespace

std::shared_ptr<const PairAxis> pair_axis(Queue& queue, const FilterAxis& axis, PairStart start) {
  return queue.tables().get<PairAxis>({axis.id, static_cast<int64_t>(start)},
                                      [&] { return build(axis, start); });
}

}  // namespace twinbit::detail
