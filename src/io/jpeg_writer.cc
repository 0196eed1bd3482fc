#include <vector>

#include "io/jpeg_codec.h"
#include "io/writers.h"

namespace twinbit::detail {
namespace {

using Encoder = JpegCodec<jpeg_compress_struct>;

// A profile is cut into at most 255 markers.
constexpr PictureRules kRules = {
    .name = "JPEG", .max_side = JPEG_MAX_DIMENSION, .max_profile_bytes = 255 * 65519};

class Destination : public jpeg_destination_mgr {
 public:
  explicit Destination(OutputFile& file) : jpeg_destination_mgr{}, file_(file) {
    init_destination = [](j_compress_ptr state) { of(state).flush(state, 0); };
    empty_output_buffer = [](j_compress_ptr state) -> boolean {
      of(state).flush(state, kBufferBytes);
      return TRUE;
    };
    term_destination = [](j_compress_ptr state) {
      of(state).flush(state, kBufferBytes - state->dest->free_in_buffer);
    };
  }

 private:
  static constexpr size_t kBufferBytes = size_t{1} << 16;

  static Destination& of(j_compress_ptr state) { return *static_cast<Destination*>(state->dest); }

  void flush(j_compress_ptr state, size_t bytes) {
    Encoder::bridge_of(state).call_back([&] { file_.write(bytes_at(buffer_.data(), bytes)); });
    next_output_byte = buffer_.data();
    free_in_buffer = kBufferBytes;
  }

  OutputFile& file_;
  std::vector<JOCTET> buffer_ = std::vector<JOCTET>(kBufferBytes);
};

}  // namespace

void encode_jpeg(const WriteJob& job) {
  const Picture picture = fit_picture(job.image, kRules, job.warnings);
  std::vector<JSAMPROW> rows(picture.height());
  for (int64_t y = 0; y < picture.height(); ++y) rows[y] = picture.row(y);

  Destination destination(job.file);
  Encoder encoder;
  jpeg_compress_struct& state = encoder.state;
  encoder.bridge.enter([&] {
    jpeg_create_compress(&state);
    state.dest = &destination;
    state.image_width = picture.width();
    state.image_height = picture.height();
    state.input_components = picture.channels();
    state.in_color_space = picture.is_gray() ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&state);
    jpeg_set_quality(&state, job.quality, TRUE);
    jpeg_start_compress(&state, TRUE);
    if (!picture.profile.empty()) {
      jpeg_write_icc_profile(&state, picture.profile.data(), picture.profile.size());
    }
    jpeg_write_scanlines(&state, rows.data(), rows.size());
    jpeg_finish_compress(&state);
  });
}

}  // namespace twinbit::detail
