// The box blur's kernels for 16-bit images, and for a volume's sums along z.
#include "image/cuda/box_slide.cuh"

namespace twinbit::detail {

BoxKernels word_box_kernels(const BoxPass& pass) {
  const bool narrow = pass.box.has_narrow_sums(pass.job.output.type);
  const int64_t input_bytes = size_of(pass.job.input.type);
  if (pass.job.output.type == Type::uint8) {
    return input_bytes == 2 && narrow ? box_kernels<uint16_t, uint8_t, 1, false, uint32_t>()
                                      : BoxKernels{};
  }
  if (input_bytes == 4) {
    return narrow ? box_kernels<uint32_t, uint16_t, 1, false, uint32_t>()
                  : box_kernels<uint32_t, uint16_t, 1, false, uint64_t>();
  }
  BoxKernels kernels{};
  with_channels(pass.job.input.channels, [&]<int Channels>(std::integral_constant<int, Channels>) {
    if (!pass.box.weighted) {
      kernels = narrow ? box_kernels<uint16_t, uint16_t, Channels, false, uint32_t>()
                       : box_kernels<uint16_t, uint16_t, Channels, false, uint64_t>();
    } else if constexpr (Channels % 2 == 0) {
      kernels = box_kernels<uint16_t, uint16_t, Channels, true, uint64_t>();
    }
  });
  return kernels;
}

}  // namespace twinbit::detail
