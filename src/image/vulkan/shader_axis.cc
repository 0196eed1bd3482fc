#include "image/vulkan/shader_axis.h"

#include <algorithm>
#include <unordered_map>

#include "backends/vulkan/vulkan_queue.h"

namespace twinbit::detail {
namespace {

constexpr int kMostByteTileRows = 128;

Range even_outputs_of(const FilterAxis& axis) {
  const int centre = axis.size() / 2;
  const Taps& model = axis.taps[centre];
  const auto weights = std::span(axis.weights).subspan(model.weights, model.count);
  if (model.count % 2 == 0 || std::ranges::min(weights) < 0 ||
      !std::equal(weights.begin(), weights.end(), weights.rbegin()))
    return {};
  return model.first == centre - model.count / 2 ? steady_outputs(axis) : Range{};
}

ShaderAxis make_plain(Queue& queue, const FilterAxis& axis) {
  int most_step = 0;
  int tile_rows = kMostByteTileRows;
  for (int output = 0; output < axis.size(); ++output) {
    if (output > 0)
      most_step = std::max(most_step, axis.taps[output].first - axis.taps[output - 1].first);
    while (tile_rows > 0 &&
           axis.needs({output, std::min(output + tile_rows, axis.size())}).size() > kByteMiddleRows)
      --tile_rows;
  }
  return {{queue, axis.taps}, {queue, axis.weights}, most_step, tile_rows, even_outputs_of(axis)};
}

ShaderAxis make_in_fours(Queue& queue, const FilterAxis& axis) {
  std::vector<Taps> all_fours;
  std::vector<int32_t> weights;
  std::unordered_map<int64_t, int32_t> fours_of;
  for (const Taps& taps : axis.taps) {
    const int lead = taps.first % 4;
    const auto count = static_cast<int32_t>(divide_up(lead + taps.count, 4));
    const auto [known, is_new] =
        fours_of.try_emplace(int64_t{taps.weights} * 4 + lead, weights.size() / 4);
    if (is_new) {
      weights.resize(weights.size() + size_t{4} * count);
      std::copy_n(axis.weights.begin() + taps.weights, taps.count,
                  weights.end() - 4 * count + lead);
    }
    all_fours.push_back({taps.first - lead, count, known->second});
  }
  return {{queue, all_fours}, {queue, weights}};
}

}  // namespace

AxisAddresses ShaderAxis::use(Queue& queue) const {
  return {as_vulkan(queue).address_of(taps.use(queue)),
          as_vulkan(queue).address_of(weights.use(queue))};
}

std::shared_ptr<const ShaderAxis> plain_axis(Queue& queue, const FilterAxis& axis) {
  return queue.tables().get<ShaderAxis>({axis.id, 0}, [&] { return make_plain(queue, axis); });
}

std::shared_ptr<const ShaderAxis> axis_in_fours(Queue& queue, const FilterAxis& axis) {
  return queue.tables().get<ShaderAxis>({axis.id, 1}, [&] { return make_in_fours(queue, axis); });
}

}  // namespace twinbit::detail
