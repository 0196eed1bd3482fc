#include "core/place/cutting.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"

namespace twinbit::detail {
namespace {

// Each piece repeats some of its neighbours' work, so those beyond one a thread must be large.
constexpr int kGrainsPerSparePiece = 16;

Range share_of(const Range& range, int64_t index, int64_t shares) {
  return {range.begin + range.size() * index / shares,
          range.begin + range.size() * (index + 1) / shares};
}

// An array that both parts need whole can be kept for both.
double repeated_bytes(const Task& task, const Region& region, const std::array<Region, 2>& parts,
                      bool counts_whole) {
  double bytes = 0;
  for_each_operand(task, [&](const TaskOperand& operand) {
    if (!counts_whole && operand.needed(parts[0]) == operand.needed(task.region)) return;
    bytes += static_cast<double>(operand.bytes(parts[0]) + operand.bytes(parts[1]) -
                                 operand.bytes(region));
  });
  return bytes;
}

}  // namespace

AnyView TaskOperand::part(const Region& region) const {
  const Region whole = needed(region);
  AnyView cropped = view;
  for (int axis = 0; axis < std::min(kCutAxes, view.rank()); ++axis)
    cropped = cropped.slice(axis, whole[axis].begin - origin[axis], whole[axis].end - origin[axis]);
  return cropped;
}

int64_t TaskOperand::bytes(const Region& region) const {
  const Region whole = needed(region);
  int64_t count = size_of(view.type());
  for (int axis = 0; axis < view.rank(); ++axis)
    count *= axis < kCutAxes ? whole[axis].size() : view.shape()[axis];
  return count;
}

// Bindings stay whole, as they are not the task's own.
Task narrow(const Task& task, const Region& region) {
  Task piece{.plan = task.plan, .region = region, .bindings = task.bindings};
  for_each_operand(task, [&](const TaskOperand& operand) {
    if (operand.number == TaskOperand::kOutput) {
      piece.output = operand.part(region);
    } else if (operand.number < Task::kMaxInputs) {
      piece.inputs[operand.number] = {operand.part(region), origin_of(operand.needed(region))};
    }
  });
  return piece;
}

// Cuts outer axes first, as their pieces share the least input.
void cut_evenly(const Task& task, int64_t wanted, int workers, std::vector<Task>& pieces) {
  const Extent grain = task.plan->grain();
  Extent shares{};
  for (int axis = 0; axis < kCutAxes; ++axis) {
    const int64_t grains = std::max<int64_t>(task.region[axis].size() / grain[axis], 1);
    const int64_t most =
        std::max(std::min<int64_t>(grains, workers), grains / kGrainsPerSparePiece);
    shares[axis] = std::clamp<int64_t>(wanted, 1, most);
    if (shares[axis] > workers) shares[axis] -= shares[axis] % workers;  // No idle last round.
    wanted = shares[axis] % workers == 0 ? 1 : divide_up(wanted, shares[axis]);
  }
  for (int64_t outer = 0; outer < shares[0]; ++outer) {
    for (int64_t inner = 0; inner < shares[1]; ++inner) {
      pieces.push_back(narrow(task, {share_of(task.region[0], outer, shares[0]),
                                     share_of(task.region[1], inner, shares[1])}));
    }
  }
}

std::vector<Task> cut_randomly(std::span<const Task> tasks, uint64_t seed) {
  Random random(seed);
  const auto next_range = [&](int64_t begin, const Range& whole) {
    return Range{begin, std::min(whole.end, begin + random.between(1, whole.size()))};
  };
  std::vector<Task> pieces;
  for (const Task& task : tasks) {
    if (!task.plan->writes_apart()) {
      pieces.push_back(task);
      continue;
    }
    const auto& [planes, rows] = task.region;
    for (Range outer{0, planes.begin}; outer.end < planes.end;) {
      outer = next_range(outer.end, planes);
      for (Range inner{0, rows.begin}; inner.end < rows.end;) {
        inner = next_range(inner.end, rows);
        pieces.push_back(narrow(task, {outer, inner}));
      }
    }
  }
  return pieces;
}

std::optional<std::array<Region, 2>> cut_in_two(const Task& task, const Region& region,
                                                double share, bool is_forced) {
  if (!task.plan->writes_apart()) return std::nullopt;
  std::optional<std::array<Region, 2>> best;
  double least = 0;
  for (int axis = 0; axis < kCutAxes; ++axis) {
    const int64_t size = region[axis].size();
    const int64_t grain = task.plan->grain()[axis];
    const int64_t step = size >= 2 * grain ? grain : 1;
    if (size < 2 * (is_forced ? 1 : grain)) continue;
    const int64_t steps =
        std::llround(share * static_cast<double>(size) / static_cast<double>(step));
    std::array<Region, 2> parts = {region, region};
    parts[0][axis].end = parts[1][axis].begin =
        region[axis].begin + step * std::clamp<int64_t>(steps, 1, size / step - 1);
    const double repeated = repeated_bytes(task, region, parts, is_forced);
    if (best && repeated >= least) continue;
    best = parts;
    least = repeated;
  }
  return best;
}

}  // namespace twinbit::detail
