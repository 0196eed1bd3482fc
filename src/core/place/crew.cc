#include "core/place/crew.h"

#include <algorithm>

#include "core/backend.h"
#include "core/fail.h"
#include "core/memory_errors.h"
#include "core/place/failures.h"
#include "core/place/round.h"

namespace twinbit::detail {
namespace {

// A device alone that runs out of memory tries again with half as much, down to this.
constexpr int64_t kLeastSqueezedBytes = 1 << 16;

class Crew {
 public:
  Crew(const Work& work, std::vector<Member>& members, std::span<const Device> reserves)
      : work_(work), members_(members), working_(members) {
    for (const Device& reserve : reserves) {
      if (std::ranges::find(members, reserve, &Member::device) == members.end())
        reserves_.push_back(reserve);
    }
    for (const Task& task : work.tasks) left_.push_back({&task, task.region});
  }

  int64_t run() {
    int64_t ranges = 0;
    while (!left_.empty()) {
      const Division division(work_, working_, left_, limit_);
      if (!division.fits()) {
        drop_unfit(division);
        continue;
      }
      const Round round(work_, working_, division, done_);
      left_ = round.board().left();
      ranges += division.ranges - std::ssize(left_);
      credit(round.board());
      drop_failed(round, division);
      // Where a thread could not be started, its member's ranges are still there.
      if (round.failures().empty() && !left_.empty())
        working_.erase(working_.begin() + 1, working_.end());
      for (Member& member : working_) member.pinned_share = -1;
    }
    return ranges;
  }

 private:
  void credit(const Board& board) {
    for (int index = 0; index < std::ssize(working_); ++index) {
      std::ranges::find(members_, working_[index].device, &Member::device)->done +=
          (1 - done_) * board.share_of(index);
    }
    done_ += (1 - done_) * board.share_done();
  }

  // The member that needs the most copied leaves the work to the others.
  void drop_unfit(const Division& division) {
    if (squeezed_by_) throw Error(*squeezed_by_);
    if (working_.size() == 1 && reserves_.empty()) {
      fail(ErrorKind::out_of_memory,
           "{}: its smallest range needs {} bytes of its arrays at once, but there is room for {}; "
           "raise the memory limit",
           work_.operation, division.largest_bytes, division.sizes.most_bytes);
    }
    working_.erase(std::ranges::max_element(working_, {}, [&](const Member& member) {
      return Traffic(work_.tasks, member.device).bytes();
    }));
    call_reserve_if_needed();
  }

  void call_reserve_if_needed() {
    if (!working_.empty()) return;
    working_.push_back(members_.emplace_back(Member{reserves_.front(), members_[0].seconds}));
    reserves_.erase(reserves_.begin());
  }

  void drop_failed(const Round& round, const Division& division) {
    std::vector<Device> dropped;
    for (const auto& [member, exception, tasks] : round.failures()) {
      const Device device = division.devices[member];
      try {
        with_memory_errors("an operation",
                           [&, thrown = exception] { std::rethrow_exception(thrown); });
      } catch (const Error& error) {
        const bool is_new = std::ranges::find(dropped, device) == dropped.end();
        const bool is_last =
            dropped.size() + (is_new ? 1 : 0) == working_.size() && reserves_.empty();
        if (is_last && working_.size() == 1 && squeezes(error, tasks, division)) continue;
        pass_over(work_, tasks, device, error, !is_last, is_new);
        if (is_new) dropped.push_back(device);
      }
    }
    std::erase_if(working_, [&](const Member& member) {
      return std::ranges::find(dropped, member.device) != dropped.end();
    });
    call_reserve_if_needed();
  }

  bool squeezes(const Error& error, std::span<const Task> tasks, const Division& division) {
    if (error.kind() != ErrorKind::out_of_memory || division.bytes_in_use < kLeastSqueezedBytes ||
        leaves_half_changed(tasks, working_[0].device, error)) {
      return false;
    }
    limit_ = division.bytes_in_use / 2;
    squeezed_by_ = error;
    return true;
  }

  const Work& work_;
  std::vector<Member>& members_;
  std::vector<Member> working_;
  std::vector<Device> reserves_;
  std::vector<Piece> left_;
  int64_t limit_ = INT64_MAX;
  std::optional<Error> squeezed_by_;
  double done_ = 0;
};

}  // namespace

int64_t run_in_ranges(const Work& work, std::vector<Member>& members,
                      std::span<const Device> reserves) {
  return Crew(work, members, reserves).run();
}

}  // namespace twinbit::detail
