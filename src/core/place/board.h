// The ranges of one operation that are still to do, and who may take which.
#pragma once

#include <deque>
#include <mutex>

#include "core/place/crew.h"
#include "core/place/pieces.h"

namespace twinbit::detail {

/// Any thread may use it. Members are known by their indices.
class Board {
 public:
  /// `lanes` has each member's.
  Board(std::span<const Member> members, std::vector<int> lanes, const PieceSizes& sizes);

  /// `owner` alone may take them while it works; -1 is anyone.
  void add(std::span<const Piece> pieces, int owner);

  /// For a member that needs no copies: it takes half of its part of what is left at a time.
  void let_take_runs(int member);

  /// The member's next few, together of about the wanted size. None if the others would finish all
  /// sooner than it would finish them, and then the lane that asked must end.
  std::vector<Piece> take(int member);
  void finish(int member, std::span<const Piece> pieces, double seconds);
  /// The member takes no more.
  void give_up(int member, std::span<const Piece> pieces);
  void stop();

  double share_done() const;
  double share_of(int member) const;
  std::vector<Piece> left() const;

 private:
  struct Worker {
    std::deque<Piece> own;
    int lanes;
    double rate;  ///< Cost a second, with all its lanes.
    double in_hand = 0;
    int lanes_ended = 0;
    double done = 0;
    bool has_given_up = false;
    bool takes_runs = false;
  };

  double longest_run(const Worker& worker, bool is_common) const;
  bool would_be_last(int member, double cost) const;

  mutable std::mutex mutex_;
  std::vector<Worker> workers_;
  std::deque<Piece> common_;
  PieceSizes sizes_;
  double total_ = 0;
  double waiting_ = 0;  // Of the common ones.
  bool is_stopped_ = false;
};

}  // namespace twinbit::detail
