#pragma once

#include <condition_variable>
#include <exception>
#include <thread>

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
  void start_lane(int member, std::vector<std::jthread>& threads);
  void work_in_lane(int member, FunctionRef<void()> after_each);
  void wait_for_lanes();
  void report() const;

  const Work& work_;
  const Division& division_;
  double done_;
  std::vector<KeptCopies> kept_;
  Board board_;
  std::mutex mutex_;
  std::condition_variable lane_ended_;
  int lanes_running_ = 0;
  std::vector<Failure> failures_;
};

}  // namespace twinbit::detail
