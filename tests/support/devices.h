#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <string>
#include <vector>

#include "core/build_config.h"
#include "twinbit/array.h"

namespace twinbit::test {

/// A test that runs once for each back end, and says that it skipped where there is no such device.
class DeviceTest : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    try {
      device_ = Device::open(GetParam());
    } catch (const Error& error) {
      // CI has Vulkan, by way of lavapipe.
      const bool needs_vulkan = detail::kVulkanBuilt && std::getenv("CI") != nullptr;
      const bool may_be_absent = GetParam() == "cuda" || (GetParam() == "vulkan" && !needs_vulkan);
      if (error.kind() != ErrorKind::device_unavailable || !may_be_absent) throw;
      GTEST_SKIP() << error.what();
    }
  }

  Device device() const { return device_; }

 private:
  Device device_ = Device::cpu();
};

inline std::string device_test_name(const testing::TestParamInfo<std::string>& info) {
  return info.param;
}

#define TWINBIT_TEST_ON(Suite, ...) \
  INSTANTIATE_TEST_SUITE_P(On, Suite, testing::Values(__VA_ARGS__), twinbit::test::device_test_name)
#define TWINBIT_TEST_ON_EVERY_DEVICE(Suite) \
  TWINBIT_TEST_ON(Suite, "reference", "cpu", "cuda", "vulkan")

template <class T>
Array<T> array_of(const Shape& shape, std::initializer_list<T> values) {
  Array<T> array(shape);
  EXPECT_EQ(array.count(), std::ssize(values));
  std::copy_n(values.begin(), std::min(array.count(), std::ssize(values)), array.data());
  return array;
}

template <class T>
Array<T> filled(const Shape& shape, T value) {
  Array<T> array(shape);
  std::ranges::fill(array.elements(), value);
  return array;
}

/// 0, 1, 2 and so on, wrapping at a prime so that no two rows are alike.
template <class T>
Array<T> counting(const Shape& shape) {
  Array<T> array(shape);
  int next = 0;
  for (T& element : array.elements()) element = static_cast<T>(next++ % 251);
  return array;
}

/// In row-major order, from any device.
template <class T>
std::vector<T> values_of(const AnyView& view) {
  const Array<T> array = view.to(Device::cpu());
  return {array.data(), array.data() + array.count()};
}

}  // namespace twinbit::test
