#include "twinbit/array.h"

#include <gmock/gmock.h>

#include <set>

#include "core/random.h"
#include "support/devices.h"
#include "support/errors.h"

namespace twinbit::test {
namespace {

using testing::ElementsAre;

TEST(View, SlicesFlipsAndPermutesWithNoCopy) {
  const Array<int32_t> array = counting<int32_t>({3, 4});
  EXPECT_THAT(values_of<int32_t>(array.slice(1, 1, 4, 2)), ElementsAre(1, 3, 5, 7, 9, 11));
  EXPECT_THAT(values_of<int32_t>(array.select(0, 1).flip(0)), ElementsAre(7, 6, 5, 4));
  EXPECT_THAT(values_of<int32_t>(array.select(1, 0).add_axis(1, 2)), ElementsAre(0, 0, 4, 4, 8, 8));
  EXPECT_THAT(values_of<int32_t>(array.reshape({2, 6}).select(1, 5)), ElementsAre(5, 11));
  const View<int32_t> transposed = array.permute({1, 0});
  EXPECT_FALSE(transposed.is_packed());
  transposed(3, 1) = -1;
  EXPECT_EQ(array(1, 3), -1);
}

TEST(View, NamesEachMisuse) {
  const Array<float> array({3, 4});
  EXPECT_TRUE(is_refused("[2, 5) is not within axis 1 of (3, 4)", [&] { array.slice(1, 2, 5); }));
  EXPECT_TRUE(is_refused("has no axis 2", [&] { array.flip(2); }));
  EXPECT_TRUE(is_refused("does not name each axis", [&] { array.permute({0, 0}); }));
  EXPECT_TRUE(is_refused("differ in size", [&] { array.reshape({5}); }));
  EXPECT_TRUE(is_refused("not packed", [&] { array.flip(0).reshape({12}); }));
  EXPECT_TRUE(is_refused("(3, 0) is not an index", [&] { array(3, 0); }));
  EXPECT_TRUE(fails_with(ErrorKind::wrong_type, "float32, not uint8",
                         [&] { View<uint8_t>{AnyView(array)}; }));
  EXPECT_TRUE(is_refused("does not fit a buffer of 48 bytes",
                         [&] { AnyView(array.buffer(), 4, Type::float32, {3, 4}, {4, 1}); }));
  EXPECT_TRUE(
      is_refused("does not fit", [&] { AnyView(array.buffer(), 0, Type::float32, {3}, {-1}); }));
  EXPECT_TRUE(
      is_refused("multiple of 4", [&] { AnyView(array.buffer(), 2, Type::float32, {1}, {1}); }));
  EXPECT_TRUE(is_refused("past any memory",
                         [&] { AnyView(array.buffer(), 0, Type::float32, {3}, {INT64_MAX}); }));
}

TEST(Array, RefusesImpossibleShapes) {
  EXPECT_TRUE(is_refused("negative", [] { Array<uint8_t>({2, -1}); }));
  EXPECT_TRUE(is_refused("2^59", [] { Array<uint8_t>({1LL << 32, 1LL << 32}); }));
  EXPECT_TRUE(is_refused("at most 6 axes", [] { Shape{1, 1, 1, 1, 1, 1, 1}; }));
}

TEST(Array, MayBeEmptyOrAScalar) {
  EXPECT_EQ(Array<float>({4, 0}).to(Device::cpu()).shape(), (Shape{4, 0}));
  EXPECT_THAT(values_of<int16_t>(filled<int16_t>({}, 7)), ElementsAre(7));
  EXPECT_EQ(Array<float>().to(Device::cpu()).type(), Type::float32);
  const AnyArray untyped = counting<uint8_t>({2});
  EXPECT_EQ(untyped.type(), Type::uint8);
}

TEST(Adopt, ReleasesOnceWhenTheLastViewGoes) {
  std::vector<int32_t> memory = {1, 2, 3, 4};
  int releases = 0;
  {
    AnyView last;
    {
      const auto view = View<int32_t>::adopt(
          &memory[3], {4}, {.strides = Strides{-1}, .release = [&] { ++releases; }});
      last = view.slice(0, 1, 3);
    }
    EXPECT_THAT(values_of<int32_t>(last), ElementsAre(3, 2));
    EXPECT_EQ(releases, 0);
  }
  EXPECT_EQ(releases, 1);
}

TEST(Adopt, LeavesRefusedMemoryWithTheCaller) {
  int32_t memory = 0;
  int releases = 0;
  EXPECT_TRUE(is_refused("needs 2 strides", [&] {
    View<int32_t>::adopt(&memory, {1, 1}, {.strides = Strides{1}, .release = [&] { ++releases; }});
  }));
  EXPECT_EQ(releases, 0);
}

std::set<const uint8_t*> addresses_of(const View<uint8_t>& view) {
  std::set<const uint8_t*> addresses;
  for (int64_t y = 0; y < view.shape()[0]; ++y) {
    for (int64_t x = 0; x < view.shape()[1]; ++x) addresses.insert(&view(y, x));
  }
  return addresses;
}

TEST(Overlap, AgreesWithListingEveryAddress) {
  const Array<uint8_t> array({12, 12});
  detail::Random random(1);
  const auto draw = [&] {
    AnyView view = array;
    for (int axis = 0; axis < 2; ++axis) {
      const int64_t begin = random.between(0, 11);
      const int64_t end = random.between(begin, 12);
      view = view.slice(axis, begin, end, random.between(1, 3));
      if (random.one_in(2)) view = view.flip(axis);
    }
    return random.one_in(2) ? view : view.permute({1, 0});
  };
  int overlapping = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const AnyView a = draw();
    const AnyView b = draw();
    std::set<const uint8_t*> both = addresses_of(a);
    both.merge(addresses_of(b));
    const bool shares = std::ssize(both) < a.count() + b.count();
    ASSERT_EQ(overlap(a, b), shares) << "trial " << trial;
    overlapping += shares ? 1 : 0;
  }
  EXPECT_GT(overlapping, 50);
}

TEST(Hash, IsXxh3OfTheElementsInOrder) {
  EXPECT_EQ(hash(Array<uint8_t>({0})), 0x2d06800538d394c2U);
  EXPECT_EQ(hash(array_of<uint8_t>({3}, {'c', 'b', 'a'}).flip(0)), 0x78af5f94892f3950U);
}

}  // namespace
}  // namespace twinbit::test
