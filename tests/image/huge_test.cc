#include <cstring>

#include "support/devices.h"
#include "twinbit/image.h"

namespace twinbit::test {
namespace {

class HugeImage : public DeviceTest {};
TWINBIT_TEST_ON(HugeImage, "cpu", "cuda");

// The least square with more than 2^31 samples.
constexpr int64_t kSide = 46341;
constexpr uint8_t kGray = 201;

bool is_all_gray(const AnyView& image) {
  const Array<uint8_t> expected = filled<uint8_t>({image.shape()[1]}, kGray);
  const View<uint8_t> found = image.device().is_host() ? image : image.to(Device::cpu());
  for (int64_t y = 0; y < image.shape()[0]; ++y) {
    if (std::memcmp(&found(y, 0), expected.data(), expected.bytes()) != 0) return false;
  }
  return true;
}

TEST_P(HugeImage, StaysConstant) {
  const AnyArray image =
      filled<uint8_t>({kSide}, kGray).to(device()).add_axis(0, kSide).to(device());
  EXPECT_TRUE(is_all_gray(gray(image)));
  EXPECT_TRUE(is_all_gray(blur(image, {.radius = 40})));
  EXPECT_TRUE(is_all_gray(resize(image, {.width = 100})));
}

}  // namespace
}  // namespace twinbit::test
