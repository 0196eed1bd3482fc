// Running one case of the proof.
#pragma once

#include "verify/case.h"

namespace twinbit::detail {

class CaseCheck {
 public:
  /// Makes the inputs, and has the reference make the right results.
  CaseCheck(const Case& subject, uint64_t seed);

  /// What went wrong on `device`; empty if nothing did.
  std::string failure_on(Device device) const;
  /// The same under a placement that waits, with the arrays on `holder`, in one seeded layout.
  std::string failure_under(const Placement& where, Device holder) const;

 private:
  AnyArray result_number(size_t index, const Placement& where) const;
  std::string first_fault(const Placement& where, Device holder) const;

  const Case& case_;
  uint64_t seed_;
  std::vector<AnyArray> inputs_;
  std::vector<AnyArray> expected_;
};

}  // namespace twinbit::detail
