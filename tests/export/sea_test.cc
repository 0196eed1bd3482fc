#include <bit>

#include "export/shader_test.h"
#include "support/errors.h"
#include "twinbit/sea_shader.h"
#include "twinbit/simulation.h"

namespace twinbit::detail {
extern const std::span<const uint32_t> kSeaGlslShader;
extern const std::span<const uint32_t> kSeaHlslShader;
extern const std::span<const uint32_t> kSeaUnityShader;
}  // namespace twinbit::detail

namespace twinbit::test {
namespace {

constexpr int kSide = 64;
constexpr int kVertices = kSide * kSide;
constexpr Origin kOrigin{40'000.25, -7'000.5};
constexpr double kTime = 9.01;

/// Far from the world's origin, in a current, half way through a fade, with two wakes and a touch.
Sea stirred_sea() {
  const Water water{.depth = 25, .current = {0.3, -0.2}};
  const auto ship = [](double z, double direction) {
    return ShipSpec{.size = {{12, 2, 4}},
                    .draft = 1,
                    .position = {kOrigin.x - 20, kOrigin.z + z},
                    .direction = direction,
                    .speed = 5,
                    .method = BuoyancyMethod::points};
  };
  OceanSimulation ocean(
      {.sea = {water, {{.amplitude = 0.3, .wavelength = 20, .direction = 25}}},
       .ships = {ship(-8, 10), ship(12, -15)},
       .touches = {{.x = kOrigin.x + 5, .z = kOrigin.z, .time = 6, .wavelength = 3}},
       .step = 0.1});
  const Sea gale({water, {}, {{.significant_height = 2, .peak_period = 7, .components = 40}}});
  ocean.set_waves(Sea::fade(ocean.sea(), gale, 4, 15));
  ocean.advance_to(kTime);
  return ocean.sea();
}

Array<float> mesh() {
  Array<float> positions({kVertices, 3});
  for (int vertex = 0; vertex < kVertices; ++vertex) {
    const int row = vertex / kSide - kSide / 2, column = vertex % kSide - kSide / 2;
    positions(vertex, 0) = 1.03f * static_cast<float>(column);
    positions(vertex, 1) = 0.1f * static_cast<float>(vertex % 3);
    positions(vertex, 2) = 0.97f * static_cast<float>(row);
  }
  std::ranges::copy(std::array{-1e-30f, 1e-40f, -0.f}, positions.data());
  return positions;
}

/// With the z of each position or normal negated.
Array<float> mirrored(const AnyView& rows) {
  Array<float> result = rows.to(Device::cpu());
  for (int64_t row = 0; row < result.shape()[0]; ++row) {
    for (int64_t z = 2; z < result.shape()[1]; z += 3) result(row, z) = -result(row, z);
  }
  return result;
}

Array<int32_t> rows_of(const Sea& sea) {
  Array<int32_t> rows({sea_shader_row_count(sea), 4});
  write_sea_shader_rows(sea, kOrigin, kTime,
                        {reinterpret_cast<SeaShaderRow*>(rows.data()), size_t(rows.shape()[0])});
  return rows;
}

Array<float> displaced(const Sea& sea) {
  return displace(sea, mesh(), kOrigin, kTime, Device::open("reference"));
}

int differing_words(const View<float>& a, const View<float>& b) {
  int count = 0;
  for (int64_t word = 0; word < a.count(); ++word)
    count += std::bit_cast<uint32_t>(a.data()[word]) != std::bit_cast<uint32_t>(b.data()[word]);
  return count;
}

class SeaShader : public ShaderTest {
 protected:
  Array<float> shaded(std::span<const uint32_t> shader, const AnyView& rows,
                      const AnyView& positions = mesh()) const {
    return run(shader, {rows, positions, filled({kVertices, 7}, -77.f)}, kVertices);
  }
};
TWINBIT_TEST_ON(SeaShader, "vulkan");

TEST_P(SeaShader, HasTheBitsOfDisplaceWithWakesAndAFade) {
  const Sea sea = stirred_sea();
  const Array<float> expected = displaced(sea);
  ASSERT_GT(differing_words(expected, displaced(sea.with_rings({}))), kVertices);

  EXPECT_EQ(differing_words(shaded(detail::kSeaHlslShader, rows_of(sea)), expected), 0);
  EXPECT_EQ(differing_words(shaded(detail::kSeaGlslShader, rows_of(sea)), expected), 0);
  EXPECT_EQ(differing_words(shaded(detail::kSeaUnityShader, rows_of(sea), mirrored(mesh())),
                            mirrored(expected)),
            0);
}

TEST_P(SeaShader, HasThemWithNoRingsOrNoWaves) {
  const std::array<Ring, 1> touch{{{.x = kOrigin.x, .z = kOrigin.z, .time = 5}}};
  for (const Sea& sea : {stirred_sea().with_rings({}), Sea().with_rings(touch), Sea()})
    EXPECT_EQ(differing_words(shaded(detail::kSeaHlslShader, rows_of(sea)), displaced(sea)), 0);
}

TEST_P(SeaShader, IsFlatForZerosOrAnotherLayout) {
  const Array<float> flat = displaced(Sea());
  const Array<int32_t> rows = rows_of(stirred_sea());
  ++rows(0, 0);
  EXPECT_EQ(differing_words(shaded(detail::kSeaHlslShader, rows), flat), 0);
  EXPECT_EQ(differing_words(shaded(detail::kSeaHlslShader, filled(rows.shape(), 0)), flat), 0);
}

TEST(SeaShaderRows, AreWrittenOnlyWhereTheyFit) {
  const Sea sea({.waves = {{.wavelength = 50}}});
  const SeaShaderRow guard{7, 7, 7, 7};
  std::vector<SeaShaderRow> rows(sea_shader_row_count(sea) + 1, guard);
  const std::span<SeaShaderRow> too_few = std::span(rows).subspan(2);
  EXPECT_TRUE(is_refused("there is room for", [&] { write_sea_shader_rows(sea, {}, 0, too_few); }));
  EXPECT_TRUE(is_refused("time must be", [&] { write_sea_shader_rows(sea, {}, 1e12, rows); }));
  EXPECT_EQ(std::ranges::count(rows, guard), std::ssize(rows));
  write_sea_shader_rows(sea, {}, 0, rows);
  EXPECT_EQ(std::ranges::find(rows, guard), rows.end() - 1);
}

}  // namespace
}  // namespace twinbit::test
