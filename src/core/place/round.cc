#include "core/place/round.h"

#include <algorithm>
#include <condition_variable>

#include "core/backend.h"
#include "core/fail.h"
#include "core/place/cutting.h"
#include "core/place/spare_threads.h"
#include "core/place/stopwatch.h"

namespace twinbit::detail {
namespace {

// The CPU cuts its tasks again for its threads, so it does better with few.
std::vector<Task> tasks_of(std::span<const Piece> pieces, bool joins) {
  std::vector<Task> tasks;
  for (size_t index = 0; index < pieces.size();) {
    const Task* task = pieces[index].task;
    Region region = pieces[index++].region;
    for (; joins && index < pieces.size() && pieces[index].task == task; ++index) {
      const Region& next = pieces[index].region;
      const int axis = next[0] == region[0] ? 1 : 0;
      if (next[1 - axis] != region[1 - axis] || next[axis].begin != region[axis].end) break;
      region[axis].end = next[axis].end;
    }
    tasks.push_back(narrow(*task, region));
  }
  return tasks;
}

}  // namespace

/// Lanes on other threads pass it. It outlives the round, for those that come too late.
class Round::Gate {
 public:
  bool enter() {
    const std::lock_guard lock(mutex_);
    inside_ += is_closed_ ? 0 : 1;
    return !is_closed_;
  }

  void leave(int member) {
    const std::lock_guard lock(mutex_);
    --inside_;
    served_ |= 1U << member;
    changed_.notify_one();
  }

  /// One of the member's lanes is enough, as it goes on until the member has no more to take.
  void await(int member) { awaited_ |= 1U << member; }

  bool has_emptied(double seconds) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, std::chrono::duration<double>(seconds),
                             [&] { return inside_ == 0 && (awaited_ & ~served_) == 0; });
  }

  void close() {
    std::unique_lock lock(mutex_);
    is_closed_ = true;
    changed_.wait(lock, [&] { return inside_ == 0; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  int inside_ = 0;
  uint32_t awaited_ = 0;
  uint32_t served_ = 0;
  bool is_closed_ = false;
};

Round::Round(const Work& work, std::span<const Member> members, const Division& division,
             double done)
    : work_(work),
      division_(division),
      done_(done),
      kept_(members.size()),
      board_(members, division.lanes, division.sizes),
      gate_(std::make_shared<Gate>()) {
  for (int list = 0; list < std::ssize(division.lists); ++list)
    board_.add(division.lists[list], list - 1);
  // This thread is the CPU's first lane, or else the first member's.
  const auto cpu = std::ranges::find(division.devices, Backend::cpu, &Device::backend);
  const int own =
      cpu == division.devices.end() ? 0 : static_cast<int>(cpu - division.devices.begin());
  try {
    for (int member = 0; member < std::ssize(members); ++member) {
      if (division.devices[member].backend() == Backend::cpu && division.lanes[member] == 1)
        board_.let_take_runs(member);
      for (int lane = member == own ? 1 : 0; lane < division.lanes[member]; ++lane)
        start_lane(member, member != own);
    }
    work_in_lane(own, [&] { report(); });
    while (!gate_->has_emptied(kProgressSeconds)) report();
  } catch (...) {
    board_.stop();
    gate_->close();
    throw;
  }
  gate_->close();
}

void Round::start_lane(int member, bool is_awaited) {
  const bool has_thread = run_on_spare_thread([this, member, gate = gate_] {
    if (!gate->enter()) return;
    work_in_lane(member, [] {});
    gate->leave(member);
  });
  if (has_thread && is_awaited) gate_->await(member);
}

void Round::work_in_lane(int member, FunctionRef<void()> after_each) {
  std::optional<BorrowedStream> stream;
  for (std::vector<Piece> pieces; !(pieces = board_.take(member)).empty(); after_each()) {
    std::vector<Task> tasks;
    const Stopwatch watch;
    try {
      tasks = tasks_of(pieces, division_.devices[member].backend() == Backend::cpu);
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

void Round::report() const {
  const auto& progress = work_.policy.options.progress;
  if (!progress) return;
  const double share = done_ + (1 - done_) * board_.share_done();
  if (!progress(share) && share < 1 - 1e-9)
    fail(ErrorKind::cancelled, "{}: it was cancelled", work_.operation);
}

}  // namespace twinbit::detail
