#include "core/place/board.h"

#include <gtest/gtest.h>

namespace twinbit::detail {
namespace {

TEST(Board, LeavesNothingToAMemberWhoseLanesHaveEnded) {
  const std::array members{Member{Device::cpu(), 1}, Member{Device::open("reference"), 4}};
  Board board(members, {1, 1}, {.wanted_cost = 100, .wanted_bytes = 1, .most_bytes = 1});
  board.add(std::vector(5, Piece{.cost = 100}), -1);
  const auto work = [&](double seconds) {
    const std::vector<Piece> pieces = board.take(0);
    board.finish(0, pieces, seconds);
    return pieces.size();
  };
  ASSERT_EQ(work(0.2) + work(0.2), 2);
  ASSERT_TRUE(board.take(1).empty());
  ASSERT_EQ(work(100) + work(100), 2);  // Now it seems the slower of the two.
  board.finish(0, {}, 100);
  EXPECT_EQ(work(100), 1);
  EXPECT_TRUE(board.left().empty());
}

}  // namespace
}  // namespace twinbit::detail
