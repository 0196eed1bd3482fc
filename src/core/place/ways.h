// The ways in which a placement could do one call, and the choice among them.
#pragma once

#include "core/place/history.h"
#include "core/place/roster.h"
#include "core/recycled.h"

namespace twinbit::detail {

struct Way {
  /// Without the start of a GPU.
  double seconds() const { return foretold.seconds * correction.factor; }

  int candidate;  ///< -1 for all at once.
  Forecast foretold;
  WorkKey key;
  Correction correction;
};

class Ways {
 public:
  /// A device whose speeds cannot be measured is passed over.
  Ways(const Work& work, GpuSearch search);

  /// The quickest, or now and then one that has to be timed. A GPU that it needs is opened.
  const Way& choose();

  std::span<const Candidate> candidates() const { return candidates_; }
  /// That of candidate i is at i.
  std::span<const Way> ways() const { return ways_; }
  std::vector<Estimate> estimates() const;

 private:
  void find_candidates(GpuSearch search);
  void add_single(int index, uint64_t kind, int size);
  void add_split(uint64_t kind, int size);
  void open_if_worth_it();

  const Work& work_;
  Recycled<Candidate> candidates_;
  Recycled<Way> ways_;
};

}  // namespace twinbit::detail
