// The fixture that the tests of scenes share.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/errors.h"
#include "support/temp_folder.h"
#include "twinbit/scene.h"

namespace twinbit::test {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Color kRed{1, 0, 0};
constexpr Color kBlue{0, 0, 1};
constexpr Color kWhite{1, 1, 1};

class SceneTest : public testing::Test {
 protected:
  Scene scene_of(std::string_view text, const ReadSceneOptions& options = {}) const {
    return read_scene(folder.put("scene.toml", text), options);
  }
  testing::AssertionResult fails_at(int line, std::string_view words, std::string_view text,
                                    ErrorKind kind = ErrorKind::bad_file) const {
    const auto call = [&] { scene_of(text); };
    const testing::AssertionResult placed =
        fails_with(kind, fmt::format("scene.toml:{}: ", line), call);
    return placed ? fails_with(kind, words, call) : placed;
  }

  TempFolder folder;
};

}  // namespace twinbit::test
