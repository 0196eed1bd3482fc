// What the reference device reports of a kernel, and `compare`.
#include <cmath>

#include "kernels.h"
#include "support/devices.h"
#include "support/errors.h"
#include "twinbit/kernel.h"
#include "unclean_kernels.h"

namespace twinbit::test {
namespace {

Device reference() {
  return Device::open("reference");
}

template <class Call>
testing::AssertionResult reports(std::string_view words, const Call& call) {
  return fails_with(ErrorKind::unclean_kernel, words, call);
}

auto cube_ratio_with(float x, float y) {
  return [=] {
    const Array<float> pairs = filled<float>({3, 4, 2}, 1);
    pairs(1, 2, 0) = x;
    pairs(1, 2, 1) = y;
    launch<unclean::cube_ratio>(reference(), {3, 4}, pairs, Array<float>({3, 4}));
  };
}

TEST(Reference, ReportsFloatsThatDevicesTreatDifferently) {
  EXPECT_NO_THROW(cube_ratio_with(1e-12f, 1)());
  EXPECT_NO_THROW(cube_ratio_with(1e-40f, 1)()) << "a load snaps it";
  EXPECT_TRUE(
      reports("cube_ratio, at cell (1, 2): in multiply(1e-26, 1e-13), the result is subnormal",
              cube_ratio_with(1e-13f, 1e-9f)));
  EXPECT_TRUE(
      reports("at cell (1, 2): in divide(8, 0), the result is infinite", cube_ratio_with(2, 0)));
  EXPECT_TRUE(reports("at cell (1, 2): in divide(0, 0), the result is NaN", cube_ratio_with(0, 0)));
  EXPECT_TRUE(reports("at cell (1, 2): it reads nan from pairs", cube_ratio_with(1, NAN)));
}

TEST(Reference, ReportsBadParameters) {
  const Array<float> out({2});
  EXPECT_TRUE(reports("a parameter is inf",
                      [&] { launch<unclean::wave>(reference(), {2}, INFINITY, out); }));
  EXPECT_TRUE(reports("the angle is past 2^20",
                      [&] { launch<unclean::wave>(reference(), {2}, 2e6f, out); }));
}

TEST(Reference, ReportsAnIndexOutOfRange) {
  const Array<int32_t> three = counting<int32_t>({3});
  const Array<int32_t> out({3});
  EXPECT_TRUE(
      reports("look_up, at cell (1): it reads table at (3), which is out of the range of (3)", [&] {
        launch<kernels::look_up>(reference(), {3}, array_of<int32_t>({3}, {2, 3, 0}), three, out);
      }));
  EXPECT_TRUE(reports("at cell (2): it writes out at (-1), which is out of the range", [&] {
    launch<kernels::put>(reference(), {3}, array_of<int32_t>({3}, {2, 1, -1}), out);
  }));
  EXPECT_TRUE(reports("out of the range of (0)", [&] {
    launch<kernels::look_up>(reference(), {3}, three, Array<int32_t>({0}), out);
  }));
}

TEST(Reference, ReportsRacesBetweenCells) {
  const Array<int32_t> out = filled<int32_t>({9}, 0);
  EXPECT_TRUE(reports("at cell (2): it writes out at (4), which cell (0) writes: two writers", [&] {
    launch<kernels::put>(reference(), {3}, array_of<int32_t>({3}, {4, 1, 4}), out);
  }));
  EXPECT_TRUE(reports("at cell (1): it writes values at (1), which cell (0) reads: that is a race",
                      [&] { launch<unclean::smear>(reference(), {9}, out); }));
  EXPECT_NO_THROW(launch<unclean::mix_atomics>(reference(), {5}, out));
  EXPECT_TRUE(reports("at cell (5): it makes an atomic change to out at (0), which cell (0)",
                      [&] { launch<unclean::mix_atomics>(reference(), {6}, out); }));
}

TEST(Reference, ReportsAReadOutsideTheHalo) {
  const Array<int32_t> values = counting<int32_t>({5, 3});
  const Array<int32_t> out({5, 3});
  EXPECT_NO_THROW(launch<unclean::shift>(reference(), {5, 3}, values, -1, out));
  EXPECT_TRUE(
      reports("at cell (2, 0): it reads values at (0, 0), which is outside its declared halo of 1",
              [&] { launch<unclean::shift>(reference(), {5, 3}, values, -2, out); }));
}

TEST(Reference, ReportsMisuseOfSharedMemory) {
  const Array<int32_t> out({16});
  const auto reverse = [&](int writers, int last, bool hurries) {
    return [=] { launch<unclean::reverse>(reference(), {16}, writers, last, hurries, out); };
  };
  reverse(8, 7, false)();
  EXPECT_EQ(out(9), 14);
  EXPECT_TRUE(reports("at cell (0): it reads the shared (8) array at (7), which is unwritten",
                      reverse(7, 7, false)));
  EXPECT_TRUE(reports("at cell (7): it reads the shared (8) array at (-1), which is out of",
                      reverse(8, 6, false)));
  EXPECT_TRUE(reports(
      "at cell (4): it reads the shared (8) array at (3), which cell (3) writes in the same phase",
      reverse(8, 7, true)));
}

TEST(Compare, FindsTheFirstDifferenceInBits) {
  const Array<float> a = filled<float>({3, 4}, 0.5f);
  const Array<float> b = filled<float>({3, 4}, 0.5f);
  a(0, 0) = b(0, 0) = NAN;
  EXPECT_FALSE(compare(a, b));
  b(1, 2) = std::nextafter(0.5f, 1.f);
  b(2, 0) = 7;
  EXPECT_EQ(to_string(compare(a, b).value_or(Difference{})),
            "the arrays differ first at (1, 2): 0.5 (0x3f000000) against 0.50000006 (0x3f000001); "
            "2 elements in all");
  EXPECT_EQ(
      to_string(compare(filled<int8_t>({1}, -3), filled<int8_t>({1}, 3)).value_or(Difference{})),
      "the arrays differ first at (0): -3 against 3; 1 element in all");
  EXPECT_TRUE(
      is_refused("(3, 4) and the other float32 (4, 3)", [&] { compare(a, b.permute({1, 0})); }));
}

// A piece is given only its halo, so a read beyond that finds another row.
TEST(Compare, ShowsWhereAnUncleanKernelDiffers) {
  const Array<int32_t> values = counting<int32_t>({40, 3});
  const Array<int32_t> out = filled<int32_t>({40, 3}, -1);
  const Placement in_pieces = detail::in_random_ranges(Device::cpu(), 1);
  EXPECT_FALSE(compare<unclean::shift>(Device::cpu(), in_pieces, {40, 3}, values, 1, out));
  const Difference difference =
      compare<unclean::shift>(Device::cpu(), in_pieces, {40, 3}, values, 3, out)
          .value_or(Difference{});
  EXPECT_EQ(difference.array, "out");
  EXPECT_EQ(difference.bits[0], values(difference.index[0] + 3, difference.index[1]));
  EXPECT_LT(difference.bits[1], difference.bits[0]);
  EXPECT_EQ(out(0, 0), -1) << "it works on copies";
}

}  // namespace
}  // namespace twinbit::test
