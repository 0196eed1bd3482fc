#pragma once

#include <png.h>

#include <array>
#include <cstdio>
#include <string_view>

#include "io/error_bridge.h"
#include "io/file_errors.h"

namespace twinbit::detail {

/// libpng's state, made silent, whose errors come out of `bridge.enter` as exceptions.
class PngCodec {
 public:
  enum class Direction { read, write };

  explicit PngCodec(Direction direction) : direction_(direction) {
    const auto create =
        direction == Direction::read ? png_create_read_struct : png_create_write_struct;
    png = create(PNG_LIBPNG_VER_STRING, this, on_error, on_warning);
    info = png_create_info_struct(png);
    if (info == nullptr) {
      release();
      throw std::bad_alloc();
    }
    // Our own limits have clearer messages.
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // A faulty ancillary chunk is left out, and does not stop the picture.
    png_set_benign_errors(png, 1);
    // Otherwise libpng drops some widespread sRGB profiles as "known incorrect".
    png_set_option(png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
  }
  ~PngCodec() { release(); }
  PngCodec(const PngCodec&) = delete;
  PngCodec& operator=(const PngCodec&) = delete;

  static PngCodec& of(png_structp state) {
    return *static_cast<PngCodec*>(png_get_error_ptr(state));
  }

  png_structp png = nullptr;
  png_infop info = nullptr;
  ErrorBridge bridge;

 private:
  static void on_error(png_structp state, png_const_charp cause) {
    PngCodec& codec = of(state);
    codec.bridge.call_back([&] {
      // What is wrong with the header comes as a warning before the error.
      if (std::string_view(cause) == "Invalid IHDR data") cause = codec.last_warning_.data();
      if (codec.direction_ == Direction::read) bad_file("damaged PNG: {}", cause);
      refuse("libpng cannot encode it: {}", cause);
    });
  }

  static void on_warning(png_structp state, png_const_charp text) {
    auto& kept = of(state).last_warning_;
    std::snprintf(kept.data(), kept.size(), "%s", text);
  }

  void release() {
    if (direction_ == Direction::read) {
      png_destroy_read_struct(&png, &info, nullptr);
    } else {
      png_destroy_write_struct(&png, &info);
    }
  }

  Direction direction_;
  std::array<char, 128> last_warning_{};
};

}  // namespace twinbit::detail
