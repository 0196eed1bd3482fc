#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "twinbit/error.h"

namespace twinbit::test {

/// Succeeds if `call` throws an `Error` of this kind whose message holds `words`.
template <class Call>
testing::AssertionResult fails_with(ErrorKind kind, std::string_view words, const Call& call) {
  try {
    call();
  } catch (const Error& error) {
    if (error.kind() == kind && std::string_view(error.what()).find(words) != std::string::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << "the error was of kind " << static_cast<int>(error.kind()) << ": " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

template <class Call>
testing::AssertionResult is_refused(std::string_view words, const Call& call) {
  return fails_with(ErrorKind::invalid_argument, words, call);
}

}  // namespace twinbit::test
