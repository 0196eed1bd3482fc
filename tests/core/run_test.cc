#include "core/run.h"

#include <gmock/gmock.h>

#include <atomic>
#include <cfenv>

#include "core/fail.h"
#include "core/scratch.h"
#include "support/devices.h"
#include "support/errors.h"

namespace twinbit::test {
namespace {

using namespace detail;

constexpr int64_t kPlanes = 3;
constexpr int64_t kRows = 500;

// Each output is its input plus the input a row below.
struct PairPlan : Plan {
  explicit PairPlan(double row_cost) : nanoseconds_per_row(row_cost) {}

  Extent extent() const override { return {kPlanes, kRows}; }
  Extent grain() const override { return {1, 1}; }
  Region needs(int /*input*/, const Region& region) const override {
    return {region[0], {region[1].begin, region[1].end + 1}};
  }
  double cost(const Region& region) const override {
    return nanoseconds_per_row * static_cast<double>(region[0].size() * region[1].size());
  }

  double nanoseconds_per_row;
  mutable std::atomic<int> pieces = 0;
};

// It adds to the output, so that a row done twice shows, and its indices are checked.
void add_pairs(Queue& /*queue*/, std::span<const Task> tasks) {
  for (const Task& task : tasks) {
    ++static_cast<const PairPlan*>(task.plan)->pieces;
    const View<int32_t> input = task.inputs[0].view;
    const View<int32_t> output = task.output;
    const Extent& origin = task.inputs[0].origin;
    for (int64_t plane = 0; plane < task.region[0].size(); ++plane) {
      for (int64_t y = 0; y < task.region[1].size(); ++y) {
        const int64_t from_plane = task.region[0].begin + plane - origin[0];
        const int64_t from_y = task.region[1].begin + y - origin[1];
        output(plane, y) += input(from_plane, from_y) + input(from_plane, from_y + 1);
      }
    }
  }
}

int pieces_of_right_run(double row_cost, const Placement& where, Path path = add_pairs) {
  const PairPlan plan(row_cost);
  const Array<int32_t> input = counting<int32_t>({kPlanes, kRows + 1});
  const Array<int32_t> output = filled<int32_t>({kPlanes, kRows}, 0);
  const Task task = whole_task(plan, input, output);
  run("pairs", where, {path, path}, {&task, 1});
  for (int64_t at = 0; at < kPlanes * kRows; ++at) {
    EXPECT_EQ(output(at / kRows, at % kRows),
              input(at / kRows, at % kRows) + input(at / kRows, at % kRows + 1));
  }
  return plan.pieces;
}

TEST(Run, LeavesSmallWorkWhole) {
  EXPECT_EQ(pieces_of_right_run(1, Device::cpu()), 1);
}

TEST(Run, SharesLargeWorkAmongThreads) {
  EXPECT_GE(pieces_of_right_run(1e6, Device::cpu()), Device::cpu().threads());
  EXPECT_EQ(pieces_of_right_run(1e6, Device::open("cpu", {.threads = 1})), 1);
}

TEST(Run, RandomRangesCoverTheOutputOnce) {
  int pieces = 0;
  for (uint64_t seed = 0; seed < 10; ++seed)
    pieces += pieces_of_right_run(1, detail::in_random_ranges({}, seed));
  EXPECT_GT(pieces, 20);
}

TEST(Run, AnErrorOnAnyThreadReachesTheCaller) {
  const Path failing = [](Queue&, std::span<const Task>) {
    fail(ErrorKind::out_of_memory, "no room");
  };
  EXPECT_TRUE(fails_with(ErrorKind::out_of_memory, "no room",
                         [&] { pieces_of_right_run(1e6, Device::cpu(), failing); }));
}

TEST(Run, RoundsToNearestAndPutsTheProgramsModeBack) {
  static constexpr auto kThird = [] {
    volatile float one = 1;
    return one / 3;
  };
  const Path checking = [](Queue& queue, std::span<const Task> tasks) {
    EXPECT_EQ(kThird(), 0x1.555556p-2f);
    add_pairs(queue, tasks);
  };
  std::fesetround(FE_DOWNWARD);
  pieces_of_right_run(1e6, Device::cpu(), checking);
  EXPECT_EQ(kThird(), 0x1.555554p-2f);
  std::fesetround(FE_TONEAREST);
}

TEST(Scratch, LendsSeparateMemoryAndReusesIt) {
  const Stream stream(Device::cpu());
  Scratch outer(stream.queue());
  const char* kept = outer.take<char>(100);
  const char* first = Scratch(stream.queue()).take<char>(100);
  EXPECT_NE(first, kept);
  EXPECT_EQ(Scratch(stream.queue()).take<char>(50), first);
}

TEST(Scratch, AThreadDoesNotKeepAHugeBuffer) {
  const Stream stream(Device::cpu());
  Scratch(stream.queue()).take<char>(100 << 20);
  EXPECT_EQ(stream.queue().scratch_stack().buffers.at(0), nullptr);
}

}  // namespace
}  // namespace twinbit::test
