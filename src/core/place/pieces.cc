#include "core/place/pieces.h"

#include <algorithm>

#include "core/place/cutting.h"
#include "core/place/staging.h"

namespace twinbit::detail {
namespace {

// A cut that is only wanted may add this share to the bytes.
constexpr double kMostRepeated = 0.15;
constexpr size_t kMostKept = 32;

}  // namespace

Cutter::Cutter(const Work& work, std::span<const Device> devices, int64_t most_kept_bytes)
    : devices_(devices) {
  for (const Task& task : work.tasks) {
    const auto halves = cut_in_two(task, task.region, 0.5, false);
    if (!halves) continue;
    for_each_operand(task, [&](const TaskOperand& operand) {
      const Region whole = operand.needed(task.region);
      if (operand.use != Binding::Use::read || !must_move(operand) ||
          operand.needed((*halves)[0]) != whole || operand.needed((*halves)[1]) != whole) {
        return;
      }
      const AnyView part = operand.part(task.region);
      const auto is_part = [&](const AnyView& kept) { return KeptCopies::is_same(kept, part); };
      if (kept_views_.size() == kMostKept || kept_bytes_ + part.bytes() > most_kept_bytes ||
          std::ranges::any_of(kept_views_, is_part)) {
        return;
      }
      kept_views_.push_back(part);
      kept_bytes_ += part.bytes();
    });
  }
}

bool Cutter::must_move(const TaskOperand& operand) const {
  const auto reaches = [&](Device device) { return device.reaches(operand.view.device()); };
  return !operand.is_replicated() && !std::ranges::all_of(devices_, reaches);
}

Piece Cutter::piece_of(const Task& task, const Region& region) const {
  Piece piece{&task, region, task.plan->cost(region), 0};
  for_each_operand(task, [&](const TaskOperand& operand) {
    const auto is_part = [&](const AnyView& kept) {
      return KeptCopies::is_same(kept, operand.part(region));
    };
    if (must_move(operand) && std::ranges::none_of(kept_views_, is_part))
      piece.bytes += operand.bytes(region);
  });
  return piece;
}

void Cutter::cut(const Piece& piece, const PieceSizes& sizes, std::vector<Piece>& pieces) const {
  const bool is_forced = piece.bytes > sizes.most_bytes;
  const bool is_wanted = piece.bytes > sizes.wanted_bytes || piece.cost > sizes.wanted_cost;
  for (const bool by_force : {false, true}) {
    if (!is_forced && (by_force || !is_wanted)) break;
    const auto regions = cut_in_two(*piece.task, piece.region, 0.5, by_force);
    if (!regions) continue;
    const Piece first = piece_of(*piece.task, (*regions)[0]);
    const Piece second = piece_of(*piece.task, (*regions)[1]);
    const auto repeated = static_cast<double>(first.bytes + second.bytes - piece.bytes);
    const bool pays = by_force ? std::max(first.bytes, second.bytes) < piece.bytes
                               : repeated <= kMostRepeated * static_cast<double>(piece.bytes);
    if (!pays) continue;
    cut(first, sizes, pieces);
    cut(second, sizes, pieces);
    return;
  }
  pieces.push_back(piece);
}

}  // namespace twinbit::detail
