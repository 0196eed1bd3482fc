#include "twinbit/glyphs.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "core/random.h"
#include "support/devices.h"
#include "support/errors.h"

namespace twinbit::test {
namespace {

using testing::ElementsAre;

Outline& add_box(Outline& outline, float left, float top, float right, float bottom) {
  return outline.move_to({left, top})
      .line_to({right, top})
      .line_to({right, bottom})
      .line_to({left, bottom});
}

Outline box(float left, float top, float right, float bottom) {
  Outline outline;
  return add_box(outline, left, top, right, bottom);
}

class Coverage : public DeviceTest {
 protected:
  std::vector<uint8_t> page(const std::vector<Outline>& outlines, int width, int height) const {
    return values_of<uint8_t>(rasterize(GlyphSheet::compose(outlines, width, height), device()));
  }

  double area(const Outline& outline) const {
    const Array<uint8_t> coverage = rasterize(GlyphSheet::pack({&outline, 1}), device());
    return std::accumulate(coverage.data(), coverage.data() + coverage.count(), 0.0) / 255;
  }
};
TWINBIT_TEST_ON_EVERY_DEVICE(Coverage);

TEST_P(Coverage, IsTheAreaInEachPixel) {
  EXPECT_THAT(page({box(0.5, 0.75, 2, 2)}, 3, 2), ElementsAre(32, 64, 0, 128, 255, 0));
  Outline wedge;
  wedge.move_to({0, 0}).line_to({2, 1}).line_to({0, 1});
  EXPECT_THAT(page({wedge}, 2, 1), ElementsAre(191, 64));
}

TEST_P(Coverage, LeavesHoles) {
  Outline ring = box(0, 0, 3, 1);
  EXPECT_THAT(page({add_box(ring, 2, 0, 1, 1)}, 3, 1), ElementsAre(255, 0, 255));
}

TEST_P(Coverage, AddsOutlinesWhicheverWayTheyWind) {
  EXPECT_THAT(page({box(0, 0, 1.5, 1), box(3, 0, 1.5, 1), box(2, 0, 3, 1)}, 3, 1),
              ElementsAre(255, 255, 255));
}

TEST_P(Coverage, CountsAnOverlapOnce) {
  Outline twice = box(0, 0, 1.5, 1);
  add_box(twice, 0, 0, 1.5, 1).overlaps = true;
  EXPECT_THAT(page({twice}, 2, 1), ElementsAre(255, 128));
}

TEST_P(Coverage, TakesWhatHangsOverAPage) {
  constexpr float kFar = GlyphSheet::kMaxCoordinate;
  Outline all = box(-kFar, -kFar, kFar, 1.5);
  EXPECT_THAT(page({all}, 1, 3), ElementsAre(255, 128, 0));
  all.overlaps = true;
  EXPECT_THAT(page({all}, 1, 3), ElementsAre(255, 128, 0));
}

// Both curves span many tiles. Their chords cut off an eighth of a pixel at most.
TEST_P(Coverage, FollowsCurves) {
  Outline parabola;
  parabola.move_to({0, 0}).quadratic_to({150, 400}, {300, 0});
  EXPECT_NEAR(area(parabola), 2.0 / 3 * 300 * 200, 20);
  Outline arch;
  arch.move_to({0, 0}).cubic_to({0, 200}, {300, 200}, {300, 0});
  EXPECT_NEAR(area(arch), 0.6 * 300 * 200, 40);
}

TEST_P(Coverage, FillsTheWidestPage) {
  const std::vector<uint8_t> row =
      page({box(0, 0, GlyphSheet::kMaxSide, 0.5)}, GlyphSheet::kMaxSide, 1);
  EXPECT_EQ(std::ranges::count(row, 128), GlyphSheet::kMaxSide);
}

TEST_P(Coverage, IsRightOrRefusedWhereCountlessCurvesMeet) {
  Outline pile = box(0, 0, 50, 0.5);
  for (int pair = 0; pair < 40000; ++pair) add_box(add_box(pile, 0, 0, 100, 1), 100, 0, 0, 1);
  add_box(pile, 50, 0, 100, 0.5);
  if (device().is_emulated()) {
    EXPECT_TRUE(is_refused("too many curves", [&] { page({pile}, 100, 1); }));
  } else {
    EXPECT_EQ(std::ranges::count(page({pile}, 100, 1), 128), 100);
  }
}

TEST(Packing, KeepsBoxesApartAndAllElseBlank) {
  detail::Random random(1);
  std::vector<Outline> outlines(1);
  int64_t ink = 0;
  while (outlines.size() < 200) {
    const int64_t width = random.between(1, 40);
    const int64_t height = random.between(1, 40);
    outlines.push_back(
        box(-3, -50, static_cast<float>(width - 3), static_cast<float>(height - 50)));
    ink += width * height;
  }
  const GlyphSheet sheet = GlyphSheet::pack(outlines, {.padding = 2});
  const Array<uint8_t> coverage = rasterize(sheet, Device::cpu());
  EXPECT_EQ(sheet.width(), 512);
  EXPECT_EQ(sheet.boxes()[0], GlyphBox{});
  EXPECT_EQ(std::ranges::count(coverage.elements(), 0), coverage.count() - ink);
  for (const GlyphBox& each : sheet.boxes().subspan(1)) {
    EXPECT_EQ(std::pair(each.left, each.top), std::pair(-3, -50));
    const auto inked = [&](int margin) {
      return std::ranges::count(
          values_of<uint8_t>(coverage.slice(0, each.y - margin, each.y + each.height + margin)
                                 .slice(1, each.x - margin, each.x + each.width + margin)),
          255);
    };
    EXPECT_EQ(inked(0), each.width * each.height);
    EXPECT_EQ(inked(2), inked(0));
  }
}

TEST(Packing, GivesOneBlankPixelForNothing) {
  EXPECT_THAT(values_of<uint8_t>(rasterize(GlyphSheet::pack({}), Device::cpu())), ElementsAre(0));
}

TEST(Sheets, RefuseWhatCannotBeDrawn) {
  const auto packing = [](const Outline& outline, PackOptions options = {}) {
    return [=] { GlyphSheet::pack(std::vector{outline, outline}, options); };
  };
  EXPECT_TRUE(is_refused("outline 0 has the point nan", packing(box(NAN, 0, 1, 1))));
  EXPECT_TRUE(is_refused("begin with move_to", packing(Outline().line_to({1, 1}))));
  EXPECT_TRUE(is_refused("has 0 points", packing({.verbs = {Outline::Verb::move}})));
  EXPECT_TRUE(is_refused("needs 12 pixels", packing(box(0, 0, 10, 1), {.width = 11})));
  EXPECT_TRUE(is_refused("2 of them do not fit", packing(box(0, 0, 20000, 20000))));
  EXPECT_TRUE(is_refused("the padding is -1", packing({}, {.padding = -1})));
  EXPECT_TRUE(is_refused("the page is 0x1", [] { GlyphSheet::compose({}, 0, 1); }));
  EXPECT_TRUE(is_refused("the sheet is", [] {
    rasterize(Device::cpu(), GlyphSheet::compose({}, 2, 1), Array<uint8_t>({2, 1}));
  }));
}

}  // namespace
}  // namespace twinbit::test
