#include "export/scene.h"
#include "export/shader_test.h"

namespace twinbit::detail {
extern const std::span<const uint32_t> kOwnGlslShader;
extern const std::span<const uint32_t> kOwnHlslShader;
}  // namespace twinbit::detail

namespace twinbit::test {
namespace {

class OwnShader : public ShaderTest {
 protected:
  void check(std::span<const uint32_t> shader) const {
    const Scene scene;
    const AnyArray answers =
        run(shader, {scene.probes, scene.waves, scene.terrain, scene.blank_answers(Device::cpu())},
            Scene::kProbes);
    EXPECT_EQ(scene.difference_of(answers), "");
  }
};
TWINBIT_TEST_ON(OwnShader, "vulkan");

TEST_P(OwnShader, InGlslHasTheBitsOfTheReference) {
  check(detail::kOwnGlslShader);
}

TEST_P(OwnShader, InHlslHasTheBitsOfTheReference) {
  check(detail::kOwnHlslShader);
}

}  // namespace
}  // namespace twinbit::test
