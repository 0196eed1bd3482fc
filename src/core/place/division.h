// How one go at an operation is divided among a crew's members and their lanes.
#pragma once

#include "core/place/crew.h"
#include "core/place/pieces.h"

namespace twinbit::detail {

class Division {
 public:
  /// Of the `given` ranges. `limit` may lower the placement's memory limit.
  Division(const Work& work, std::span<const Member> members, std::span<const Piece> given,
           int64_t limit);

  /// False if a range that cannot be cut is larger than the limit.
  bool fits() const { return largest_bytes <= sizes.most_bytes; }

  std::vector<Device> devices;
  std::vector<int> lanes;
  std::unique_ptr<Cutter> cutter;
  PieceSizes sizes{};
  /// The first is anyone's. The others are the members' own, under pinned shares.
  std::vector<std::vector<Piece>> lists;
  int64_t ranges = 0;
  int64_t largest_bytes = 0;  ///< Of one range.
  int64_t bytes_in_use = 0;   ///< On a device, at most.

 private:
  PieceSizes sizes_for(int64_t room, int64_t moved) const;
  void deal(Piece piece);

  const Work& work_;
  std::span<const Member> members_;
};

}  // namespace twinbit::detail
