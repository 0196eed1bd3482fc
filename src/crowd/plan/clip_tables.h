// All of a rig's clips and masks, in one table. Models of one rig share it.
#pragma once

#include "core/shared_table.h"
#include "crowd/plan/skeleton.h"
#include "twinbit/model.h"

namespace twinbit::detail {

struct ClipTables {
  explicit ClipTables(const Rig& rig);

  posing::Table on_host() const { return static_cast<posing::Table>(table->on_host().address()); }
  /// Of its record. The rest pose is clip -1. Each has a second record, without its travel.
  static int place_of_clip(int clip, bool in_place = false) {
    return (2 * (clip + 1) + (in_place ? 1 : 0)) * posing::kRecordWords;
  }
  posing::ClipRecord record_of(int clip) const {
    return posing::read_as<posing::ClipRecord>(on_host(), place_of_clip(clip));
  }

  posing::Skeleton skeleton;
  std::vector<ClipSummary> summaries;
  std::vector<int> mask_places;
  int search_trips = 0;
  std::unique_ptr<SharedTable> table;
};

}  // namespace twinbit::detail
