#include "core/place/board.h"

#include <algorithm>
#include <numeric>

namespace twinbit::detail {
namespace {

// A plan may count its work as free.
double weight_of(const Piece& piece) {
  return piece.cost + 1;
}

double weight_of(std::span<const Piece> pieces) {
  return std::transform_reduce(pieces.begin(), pieces.end(), 0.0, std::plus(),
                               [](const Piece& piece) { return weight_of(piece); });
}

}  // namespace

Board::Board(std::span<const Member> members, std::vector<int> lanes, const PieceSizes& sizes)
    : sizes_(sizes) {
  for (size_t index = 0; index < members.size(); ++index)
    workers_.push_back({.lanes = lanes[index], .rate = 1 / members[index].seconds});
}

void Board::add(std::span<const Piece> pieces, int owner) {
  const std::lock_guard lock(mutex_);
  std::deque<Piece>& list = owner < 0 ? common_ : workers_[owner].own;
  list.insert(list.end(), pieces.begin(), pieces.end());
  total_ += weight_of(pieces);
  if (owner < 0) waiting_ += weight_of(pieces);
}

bool Board::would_be_last(int member, double cost) const {
  const Worker& own = workers_[member];
  double others_rate = 0;
  double others_load = waiting_;
  bool is_fastest = true;
  for (const Worker& other : workers_) {
    if (&other == &own || other.has_given_up || other.lanes_ended == other.lanes) continue;
    others_rate += other.rate;
    others_load += other.in_hand / 2;
    is_fastest &= other.rate <= own.rate;
  }
  return !is_fastest && (cost + own.in_hand / 2) / own.rate > others_load / others_rate;
}

void Board::let_take_runs(int member) {
  const std::lock_guard lock(mutex_);
  workers_[member].takes_runs = true;
}

double Board::longest_run(const Worker& worker, bool is_common) const {
  if (!worker.takes_runs) return 0;
  double all_rates = 0;
  for (const Worker& each : workers_) all_rates += each.has_given_up ? 0 : each.rate;
  const double fair = is_common ? waiting_ * worker.rate / all_rates / 2 : total_;
  return std::min(fair, kProgressSeconds * worker.rate * total_);
}

std::vector<Piece> Board::take(int member) {
  const std::lock_guard lock(mutex_);
  Worker& worker = workers_[member];
  std::vector<Piece> taken;
  if (is_stopped_ || worker.has_given_up) return taken;
  const bool is_common = worker.own.empty();
  std::deque<Piece>& list = is_common ? common_ : worker.own;
  const double run = longest_run(worker, is_common);
  double cost = 0;
  int64_t bytes = 0;
  while (!list.empty()) {
    const Piece& next = list.front();
    cost += next.cost;
    bytes += next.bytes;
    const bool is_full = cost > sizes_.wanted_cost || bytes > sizes_.wanted_bytes;
    if (!taken.empty() && is_full && cost > run) break;
    if (is_common && would_be_last(member, weight_of(next))) break;
    if (is_common) waiting_ -= weight_of(next);
    worker.in_hand += weight_of(next);
    taken.push_back(next);
    list.pop_front();
  }
  if (taken.empty()) ++worker.lanes_ended;
  return taken;
}

void Board::finish(int member, std::span<const Piece> pieces, double seconds) {
  const std::lock_guard lock(mutex_);
  Worker& worker = workers_[member];
  const double weight = weight_of(pieces);
  worker.in_hand -= weight;
  worker.done += weight;
  if (seconds > 0) worker.rate = (worker.rate + worker.lanes * weight / total_ / seconds) / 2;
}

void Board::give_up(int member, std::span<const Piece> pieces) {
  const std::lock_guard lock(mutex_);
  Worker& worker = workers_[member];
  worker.has_given_up = true;
  worker.in_hand -= weight_of(pieces);
  worker.own.insert(worker.own.begin(), pieces.begin(), pieces.end());
}

void Board::stop() {
  const std::lock_guard lock(mutex_);
  is_stopped_ = true;
}

double Board::share_done() const {
  double share = 0;
  for (int member = 0; member < std::ssize(workers_); ++member) share += share_of(member);
  return std::min(share, 1.0);
}

double Board::share_of(int member) const {
  const std::lock_guard lock(mutex_);
  return workers_[member].done / total_;
}

std::vector<Piece> Board::left() const {
  const std::lock_guard lock(mutex_);
  std::vector<Piece> pieces(common_.begin(), common_.end());
  for (const Worker& worker : workers_)
    pieces.insert(pieces.end(), worker.own.begin(), worker.own.end());
  return pieces;
}

}  // namespace twinbit::detail
