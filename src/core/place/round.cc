#include "core/place/round.h"

#include <algorithm>

#include "core/backend.h"
#include "core/fail.h"
#include "core/place/cutting.h"
#include "core/place/stopwatch.h"

namespace twinbit::detail {

Round::Round(const Work& work, std::span<const Member> members, const Division& division,
             double done)
    : work_(work),
      division_(division),
      done_(done),
      kept_(members.size()),
      board_(members, division.lanes, division.sizes) {
  for (int list = 0; list < std::ssize(division.lists); ++list)
    board_.add(division.lists[list], list - 1);
  // This thread is the CPU's first lane, or else the first member's.
  const auto cpu = std::ranges::find(division.devices, Backend::cpu, &Device::backend);
  const int own =
      cpu == division.devices.end() ? 0 : static_cast<int>(cpu - division.devices.begin());
  std::vector<std::jthread> threads;
  try {
    for (int member = 0; member < std::ssize(members); ++member) {
      for (int lane = member == own ? 1 : 0; lane < division.lanes[member]; ++lane)
        start_lane(member, threads);
    }
    work_in_lane(own, [&] { report(); });
    wait_for_lanes();
  } catch (...) {
    board_.stop();
    throw;
  }
}

void Round::start_lane(int member, std::vector<std::jthread>& threads) {
  const std::lock_guard lock(mutex_);
  try {
    threads.emplace_back([this, member] {
      work_in_lane(member, [] {});
      const std::lock_guard ending(mutex_);
      --lanes_running_;
      lane_ended_.notify_one();
    });
    ++lanes_running_;
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the rest do its ranges.
  }
}

void Round::work_in_lane(int member, FunctionRef<void()> after_each) {
  std::optional<BorrowedStream> stream;
  for (std::vector<Piece> pieces; !(pieces = board_.take(member)).empty(); after_each()) {
    std::vector<Task> tasks;
    const Stopwatch watch;
    try {
      for (const Piece& piece : pieces) tasks.push_back(narrow(*piece.task, piece.region));
      if (!stream) stream.emplace(division_.devices[member].processor());
      run_and_wait(
          stream->get(), work_.paths, tasks,
          {.may_redo = true, .kept = &kept_[member], .kept_views = division_.cutter->kept_views()});
    } catch (...) {
      board_.give_up(member, pieces);
      const std::lock_guard lock(mutex_);
      failures_.push_back({member, std::current_exception(), std::move(tasks)});
      return;
    }
    board_.finish(member, pieces, watch.seconds());
  }
}

void Round::wait_for_lanes() {
  const auto have_ended = [&] { return lanes_running_ == 0; };
  for (std::unique_lock lock(mutex_);
       !lane_ended_.wait_for(lock, std::chrono::duration<double>(kProgressSeconds), have_ended);
       lock.lock()) {
    lock.unlock();
    report();
  }
}

void Round::report() const {
  const auto& progress = work_.policy.options.progress;
  const double share = done_ + (1 - done_) * board_.share_done();
  if (progress && share < 1 - 1e-9 && !progress(share))
    fail(ErrorKind::cancelled, "{}: it was cancelled", work_.operation);
}

}  // namespace twinbit::detail
