// The box blur's kernels for images of bytes.
#include "image/cuda/box_slide.cuh"

namespace twinbit::detail {

BoxKernels byte_box_kernels(const BoxPass& pass) {
  BoxKernels kernels{};
  with_channels(pass.job.input.channels, [&]<int Channels>(std::integral_constant<int, Channels>) {
    if (!pass.box.weighted) {
      if (pass.box.has_narrow_sums(pass.job.output.type))
        kernels = box_kernels<uint8_t, uint8_t, Channels, false, uint32_t>();
    } else if constexpr (Channels % 2 == 0) {
      kernels = pass.box.has_narrow_sums(pass.job.output.type)
                    ? box_kernels<uint8_t, uint8_t, Channels, true, uint32_t>()
                    : box_kernels<uint8_t, uint8_t, Channels, true, uint64_t>();
    }
  });
  return kernels;
}

}  // namespace twinbit::detail
