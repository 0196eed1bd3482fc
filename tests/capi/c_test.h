#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <memory>
#include <string_view>

#include "support/devices.h"
#include "twinbit/twinbit_c.h"

#define EXPECT_OK(call) EXPECT_EQ(call, TWINBIT_OK) << twinbit_last_error()

namespace twinbit::test {

template <class Handle>
using Held = std::unique_ptr<Handle, void (*)(Handle*)>;

template <class T>
T sized(T value = {}) {
  value.struct_size = sizeof(T);
  return value;
}

inline testing::AssertionResult says(std::string_view words, TwinbitStatus status,
                                     TwinbitStatus expected = TWINBIT_INVALID_ARGUMENT) {
  const std::string_view message = twinbit_last_error();
  if (status == expected && message.find(words) != std::string_view::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the status was " << status << ": " << message;
}

inline Held<TwinbitOcean> ocean_of(const TwinbitOceanSpec& spec = sized<TwinbitOceanSpec>()) {
  TwinbitOcean* ocean = nullptr;
  EXPECT_OK(twinbit_ocean_create(&spec, &ocean));
  return {ocean, twinbit_ocean_destroy};
}

inline Held<TwinbitModel> figure() {
  TwinbitModel* model = nullptr;
  EXPECT_OK(twinbit_model_create_figure(&model));
  return {model, twinbit_model_destroy};
}

inline Held<TwinbitDevice> device_named(const std::string& name) {
  TwinbitDevice* device = nullptr;
  EXPECT_OK(twinbit_device_open(name.c_str(), 0, &device));
  return {device, twinbit_device_destroy};
}

template <class T>
bool same_bytes(const std::vector<T>& found, const AnyView& expected) {
  return std::ssize(found) * int64_t{sizeof(T)} == expected.bytes() &&
         std::memcmp(found.data(), expected.address(), expected.bytes()) == 0;
}

}  // namespace twinbit::test
