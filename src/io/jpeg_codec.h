#pragma once

// jpeglib.h uses FILE and size_t without declaring them.
#include <cstdio>
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <array>
#include <new>

#include "io/error_bridge.h"
#include "io/file_errors.h"

namespace twinbit::detail {

/// libjpeg's `jpeg_compress_struct` or `jpeg_decompress_struct`, made silent, whose errors come out
/// of `bridge.enter` as exceptions. The owner creates the state inside `bridge.enter`.
template <class State>
class JpegCodec {
 public:
  JpegCodec() {
    state.err = jpeg_std_error(&errors_);
    state.client_data = this;
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
  }
  ~JpegCodec() { jpeg_destroy(reinterpret_cast<j_common_ptr>(&state)); }
  JpegCodec(const JpegCodec&) = delete;
  JpegCodec& operator=(const JpegCodec&) = delete;

  template <class Pointer>
  static ErrorBridge& bridge_of(Pointer library_state) {
    return static_cast<JpegCodec*>(library_state->client_data)->bridge;
  }

  State state{};
  ErrorBridge bridge;

 private:
  static void on_error(j_common_ptr common) {
    bridge_of(common).call_back([&] {
      std::array<char, JMSG_LENGTH_MAX> text{};
      common->err->format_message(common, text.data());
      const int code = common->err->msg_code;
      if (code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
      if (!common->is_decompressor) refuse("libjpeg cannot encode it: {}", text.data());
      if (code == JWRN_JPEG_EOF) truncated();
      if (code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED) {
        unsupported("this kind of JPEG is not read: {}", text.data());
      }
      bad_file("damaged JPEG: {}", text.data());
    });
  }

  // After these warnings libjpeg makes up pixels. The others are about bytes that it can skip.
  static void on_message(j_common_ptr common, int level) {
    const int code = common->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)) {
      on_error(common);
    }
  }

  jpeg_error_mgr errors_{};
};

}  // namespace twinbit::detail
