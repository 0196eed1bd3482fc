// All of a rig's clips and masks, in one table. Models of one rig share it.
#pragma once

#include "core/shared_table.h"
#include "crowd/plan/skeleton.h"
#include "twinbit/model.h"

namespace twinbit::detail {

struct ClipTables {
  explicit ClipTables(const Rig& rig);

  posing::Table on_host() const { return static_cast<posing::Table>(table->on_host().address()); }
  /// The rest pose is clip -1.
  static int place_of_clip(int clip) {
    return (clip + 1) * static_cast<int>(sizeof(posing::ClipRecord) / sizeof(int32_t));
  }
  posing::ClipRecord record_at(int place) const {
    return posing::read_as<posing::ClipRecord>(on_host(), place);
  }

  posing::Skeleton skeleton;
  std::vector<ClipSummary> summaries;
  std::vector<int> mask_places;
  int search_trips = 0;
  std::unique_ptr<SharedTable> table;
};

}  // namespace twinbit::detail
