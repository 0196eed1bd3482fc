#include "scene/scene_test.h"
#include "twinbit/io.h"

namespace twinbit::test {
namespace {

/// A quarter turn from +x towards +z, twice the size, at (1, 2, 3).
constexpr Matrix3x4 kTurned{{{0, 0, -2, 1}, {0, 2, 0, 2}, {2, 0, 0, 3}}};
constexpr Matrix3x4 kMoved{{{1, 0, 0, 1}, {0, 1, 0, 2}, {0, 0, 1, 3}}};

MATCHER_P(is_near, expected, testing::PrintToString(expected)) {
  for (int at = 0; at < 12; ++at) {
    if (!(std::abs(arg[at / 4][at % 4] - expected[at / 4][at % 4]) < 1e-6)) return false;
  }
  return true;
}

class PartsTest : public SceneTest {
 protected:
  PartsTest() { folder.put("two.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\no a\nf 1 2 3\no b\nf 3 2 1\n"); }

  Assembly parts_of(const std::string& keys, std::string_view model = "two.obj") {
    Scene scene = scene_of(fmt::format("[[parts]]\nmodel = '{}'\n{}", model, keys));
    warnings = scene.warnings;
    return scene.assemblies.at(0);
  }
  Matrix3x4 matrix_of(const std::string& keys) { return parts_of(keys).parts.back().matrix; }

  /// These two return the key that names the file.
  template <class T = float>
  std::string npy(const Shape& shape, const std::vector<T>& values) const {
    write_npy(folder / "t.npy", View<T>::adopt(values.data(), shape));
    return "transforms = 't.npy'\n";
  }
  std::string csv(std::string_view content) const {
    folder.put("t.csv", content);
    return "transforms = 't.csv'\n";
  }
  testing::AssertionResult refuses(const std::string& key, std::string_view words) const {
    return fails_at(3, words, "[[parts]]\nmodel = 'two.obj'\n" + key);
  }

  std::vector<std::string> warnings;
};

TEST_F(PartsTest, PlacesAModel) {
  EXPECT_THAT(matrix_of("position = [1, 2, 3]\ndirection = 90\nscale = 2"), is_near(kTurned));
  EXPECT_THAT(matrix_of("up = 'z'\nscale = [1, 2, 3]"),
              is_near(Matrix3x4{{{1, 0, 0, 0}, {0, 0, 2, 0}, {0, -3, 0, 0}}}));
  for (int axis = 0; axis < 3; ++axis) {
    EXPECT_EQ(matrix_of(fmt::format("up = '{}'", "xyz"[axis]))[1][axis], 1);
    EXPECT_EQ(matrix_of(fmt::format("up = '-{}'", "xyz"[axis]))[1][axis], -1);
  }
  EXPECT_EQ(parts_of("node = 'b'").parts.size(), 1);
  EXPECT_EQ(parts_of("count = 5000", "shipyard block").parts.size(), 5000);
}

TEST_F(PartsTest, ReadsEachShapeOfArray) {
  EXPECT_THAT(matrix_of(npy<int16_t>({2, 3}, {0, 0, 0, 1, 2, 3})), is_near(kMoved));
  EXPECT_THAT(matrix_of(npy<double>({1, 7}, {1, 2, 3, 0, 0, 0, 5})), is_near(kMoved));
  EXPECT_THAT(matrix_of(npy({1, 10}, {1, 2, 3, 0, -1, 0, 1, 2, 2, 2})), is_near(kTurned));
  const std::vector<float> rows{0, 0, -2, 1, 0, 2, 0, 2, 2, 0, 0, 3, 0, 0, 0, 1};
  EXPECT_THAT(matrix_of(npy({1, 3, 4}, rows)), is_near(kTurned));
  EXPECT_THAT(matrix_of(npy({1, 4, 4}, rows)), is_near(kTurned));
  EXPECT_THAT(warnings, ElementsAre());
  EXPECT_THAT(matrix_of(npy({1, 4, 3}, {0, 0, 2, 0, 2, 0, -2, 0, 0, 1, 2, 3})), is_near(kTurned));
  EXPECT_THAT(matrix_of(npy({1, 4, 4}, {0, 0, 2, 0, 0, 2, 0, 0, -2, 0, 0, 0, 1, 2, 3, 1})),
              is_near(kTurned));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("were transposed")));
}

TEST_F(PartsTest, ReadsEachSetOfColumns) {
  for (const char* content : {"1,2,3", "Z (m);X;Y\r\n3;1;2,0\r\n"}) {
    EXPECT_THAT(matrix_of(csv(content)), is_near(kMoved));
  }
  for (const char* content : {"x,y,z,Direction (deg),scale\n1,2,3,90,2",
                              "qw,qx,qy,qz,x,y,z,sx,sy,sz\n1,0,-1,0,1,2,3,2,2,2"}) {
    EXPECT_THAT(matrix_of(csv(content)), is_near(kTurned));
    EXPECT_THAT(warnings, ElementsAre());
  }
  parts_of(csv("name,x,y,z\na,1,2,3\nTotal,1,2,3"));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("line 3 looks like a row of totals")));
  EXPECT_THAT(matrix_of(csv("x,y,z,yaw\n1,2,3,90")), is_near(kMoved));
  EXPECT_THAT(warnings,
              ElementsAre(testing::ContainsRegex("scene.toml:3: .*t.csv: left out .yaw")));
}

TEST_F(PartsTest, UpAndScaleActOnTheTransformsToo) {
  const std::string keys = csv("x,y,z,direction\n0.5,-1.5,1,90") + "up = 'z'\nscale = 2";
  EXPECT_THAT(matrix_of(keys), is_near(Matrix3x4{{{0, 2, 0, 1}, {0, 0, 2, 2}, {2, 0, 0, 3}}}));
  EXPECT_THAT(parts_of(keys, "cylinder").parts.at(0).matrix, is_near(kTurned));
}

TEST_F(PartsTest, NamesAndColoursCopies) {
  const std::string key = csv("name,x,y,z,color\n\"P 1, aft\",0,0,0,#ff0000\n,1,0,0,\n");
  const auto seen = [](const Assembly& assembly, int index) {
    const Part& part = assembly.parts.at(index);
    Color color = assembly.shapes.at(part.shape).surfaces.at(0).paint.material.color;
    for (int channel = 0; channel < 3; ++channel) color[channel] *= part.tint[channel];
    return std::pair(part.name, color);
  };
  EXPECT_THAT(seen(parts_of(key), 1), testing::Pair("P 1, aft/b", kRed));
  EXPECT_THAT(seen(parts_of(key), 2), testing::Pair("a 1", Material{}.color));
  const Assembly boxes = parts_of(key + "color = '#0000ff'", "box");
  EXPECT_EQ(boxes.shapes.size(), 1);
  EXPECT_THAT(seen(boxes, 0), testing::Pair("P 1, aft", kRed));
  EXPECT_THAT(seen(boxes, 1), testing::Pair("box 1", kBlue));
}

TEST_F(PartsTest, RefusesBadTransforms) {
  EXPECT_TRUE(refuses(npy({3, 2}, {0, 0, 0, 0, 0, 0}), "t.npy: its shape is (3, 2), but must be"));
  EXPECT_TRUE(refuses(npy({2, 3}, {0, 0, 0, 0, NAN, 0}), "row 1 holds NaN"));
  EXPECT_TRUE(refuses(npy({1, 7}, {1, 2, 3, 0, 0, 0, 0}), "row 0: the quaternion is all zeros"));
  EXPECT_TRUE(refuses(npy({1, 4, 4}, std::vector<float>(16, 1)), "last row of matrix 0"));
  EXPECT_TRUE(refuses(npy<double>({1, 3}, {1e300, 0, 0}), "past the limit of 10^9"));
  EXPECT_TRUE(refuses(npy({4'194'305, 3}, std::vector<uint8_t>(12'582'915)), "limit of 4194304"));
  EXPECT_TRUE(refuses(csv("x,y,z\n"), "t.csv: it has no rows"));
  EXPECT_TRUE(refuses(csv("x,y,z,qx,qy,qz\n0,0,0,0,0,0"), "the header lacks"));
  EXPECT_TRUE(refuses(csv("x,y,z,scale,sx,sy,sz\n0,0,0,1,1,1,1"), "not both"));
  EXPECT_TRUE(refuses(csv("x,y,z,direction (rad)\n0,0,0,1"), "not in degrees"));
  EXPECT_TRUE(refuses(csv("x,y,z,color\n\n0,0,0,red"), "t.csv: line 3: "));
}

TEST_F(PartsTest, RefusesBadKeys) {
  EXPECT_TRUE(refuses("count = 3", "repeat a model with transforms"));
  EXPECT_TRUE(refuses("node = 'c'", "no object or group is named"));
  EXPECT_TRUE(refuses("scale = 0", "nothing to see"));
  EXPECT_TRUE(refuses("mesh = 'box'", "give model or mesh, not both"));
  EXPECT_TRUE(fails_at(1, "needs model", "[[parts]]"));
  EXPECT_TRUE(fails_at(2, "nearest is \"harbour\"", "[[parts]]\nmesh = 'harbor'"));
  EXPECT_TRUE(fails_at(3, "not 0", "[[parts]]\nmodel = 'shipyard block'\ncount = 0"));
}

}  // namespace
}  // namespace twinbit::test
