#include "core/place/division.h"

#include <algorithm>
#include <cmath>

#include "core/place/cutting.h"

namespace twinbit::detail {
namespace {

// Below this, starting threads costs more than overlapping saves.
constexpr int64_t kLeastPipedBytes = 3 << 20;
constexpr int64_t kLeastPieceBytes = 2 << 20;
constexpr int64_t kMostWantedBytes = 16 << 20;
// One sends, one computes and one fetches. One thread copies ordinary memory at a fifth of the bus.
constexpr int kPinnedLanes = 4;
constexpr int kPageableLanes = 12;
constexpr int64_t kStoredMemoryLimit = 256 << 20;
constexpr double kLeastSplitPieceSeconds = 100e-6;
constexpr double kMostSplitPieces = 48;

int64_t memory_limit_of(const Work& work, const Traffic& traffic) {
  const int64_t limit = work.policy.options.memory_limit;
  return limit > 0 ? limit : traffic.is_stored ? kStoredMemoryLimit : INT64_MAX;
}

// A piece with fewer grains than threads would leave some idle. Halving may make pieces half as
// large as they are wanted.
double most_pieces_for_all_threads(const Work& work, std::span<const Device> devices) {
  int threads = 1;
  for (const Device& device : devices) threads = std::max(threads, device.threads());
  if (threads == 1 || work.tasks[0].plan->spreads_itself()) return INFINITY;
  double grains = 0;
  for (const Task& task : work.tasks) {
    const Extent grain = task.plan->grain();
    grains += static_cast<double>(std::max<int64_t>(task.region[0].size() / grain[0], 1) *
                                  std::max<int64_t>(task.region[1].size() / grain[1], 1));
  }
  return grains / (2 * threads);
}

}  // namespace

int lanes_for(const Work& work, const Traffic& traffic, bool is_for_cpu) {
  if (traffic.bytes() < kLeastPipedBytes) return 1;
  // For the CPU, a second lane reads or writes while the first computes.
  const int wanted = is_for_cpu ? 2 : traffic.is_pinned ? kPinnedLanes : kPageableLanes;
  // Lanes of pinned memory only wait, so they need no core each.
  const bool is_capped = work.policy.options.threads != 0 || !traffic.is_pinned;
  return is_capped ? std::min(wanted, work.policy.cpu.threads()) : wanted;
}

bool needs_ranges(const Work& work, const Traffic& traffic, double seconds) {
  return traffic.bytes() >= std::min(kLeastPipedBytes, memory_limit_of(work, traffic)) ||
         (work.policy.options.progress && seconds > 2 * kProgressSeconds);
}

Division::Division(const Work& work, std::span<const Member> members, std::span<const Piece> given,
                   int64_t limit)
    : work_(work), members_(members) {
  int64_t moved = 0;
  for (const Member& member : members) {
    const Traffic traffic(work.tasks, member.device);
    devices.push_back(member.device);
    lanes.push_back(lanes_for(work, traffic, member.device.reaches(Device::cpu())));
    limit = std::min(limit, memory_limit_of(work, traffic));
    moved = std::max(moved, traffic.bytes());
  }
  cutter = std::make_unique<Cutter>(work, devices, limit / 2);
  const int64_t room = limit - cutter->kept_bytes();
  for (;;) {
    sizes = sizes_for(room, moved);
    lists.assign(members.size() + 1, {});
    for (const Piece& piece : given) deal(cutter->piece_of(*piece.task, piece.region));
    int64_t all = largest_bytes = ranges = 0;
    for (const std::vector<Piece>& list : lists) {
      for (const Piece& piece : list) {
        largest_bytes = std::max(largest_bytes, piece.bytes);
        all += piece.bytes;
        ++ranges;
      }
    }
    // Fewer lanes leave each more room, for ranges that would repeat much of each other's.
    const bool is_cramped = !fits() || (all > room && all > 2 * moved);
    if (!is_cramped || std::ranges::max(lanes) == 1) break;
    for (int& each : lanes) each = (each + 1) / 2;
  }
  for (int& each : lanes) each = static_cast<int>(std::min<int64_t>(each, ranges));
  bytes_in_use = cutter->kept_bytes() + largest_bytes * std::ranges::max(lanes);
}

PieceSizes Division::sizes_for(int64_t room, int64_t moved) const {
  double rate = 0;
  for (const Member& member : members_) rate += 1 / member.seconds;
  const bool balances = members_.size() > 1 && members_[0].pinned_share < 0;
  double count =
      balances ? std::clamp(1 / rate / kLeastSplitPieceSeconds, 4.0, kMostSplitPieces) : 1;
  if (work_.policy.options.progress) {
    const double reports = 1 / rate / kProgressSeconds;
    count = std::max(count, std::min(reports, most_pieces_for_all_threads(work_, devices)));
  }
  const int most_lanes = std::ranges::max(lanes);
  const int64_t most = room / most_lanes;
  const int64_t wanted =
      most_lanes == 1 ? most
                      : std::clamp(moved / (3 * most_lanes), kLeastPieceBytes, kMostWantedBytes);
  return {core_seconds_of(work_.tasks) * 1e9 / count * 1.001, std::min(wanted, most), most};
}

void Division::deal(Piece piece) {
  if (members_[0].pinned_share < 0) return cutter->cut(piece, sizes, lists[0]);
  for (size_t member = 0; member < members_.size(); ++member) {
    const double share = members_[member].pinned_share;
    double later = 0;
    for (const Member& other : members_.subspan(member + 1)) later += other.pinned_share;
    if (share == 0 && member + 1 < members_.size()) continue;
    const auto regions = later > 0
                             ? cut_in_two(*piece.task, piece.region, share / (share + later), true)
                             : std::nullopt;
    if (!regions && later > share) continue;
    cutter->cut(regions ? cutter->piece_of(*piece.task, (*regions)[0]) : piece, sizes,
                lists[member + 1]);
    if (!regions) return;
    piece = cutter->piece_of(*piece.task, (*regions)[1]);
  }
}

}  // namespace twinbit::detail
