#pragma once

#include <exception>

#include "core/function_ref.h"
#include "core/place/board.h"
#include "core/place/division.h"
#include "core/place/staging.h"

namespace twinbit::detail {

/// Runs a division's lanes, until its ranges are done or no member takes more.
class Round {
 public:
  struct Failure {
    int member;
    std::exception_ptr error;
    std::vector<Task> tasks;
  };

  /// `done` is the share of the operation that earlier rounds did. It throws only if it is
  /// cancelled.
  Round(const Work& work, std::span<const Member> members, const Division& division, double done);

  const Board& board() const { return board_; }
  const std::vector<Failure>& failures() const { return failures_; }

 private:
  class Gate;

  void start_lane(int member, bool is_awaited);
  void work_in_lane(int member, FunctionRef<void()> after_each);
  void report() const;

  const Work& work_;
  const Division& division_;
  double done_;
  std::vector<KeptCopies> kept_;
  Board board_;
  std::shared_ptr<Gate> gate_;
  std::mutex mutex_;
  std::vector<Failure> failures_;
};

}  // namespace twinbit::detail
