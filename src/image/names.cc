#include "twinbit/image.h"

namespace twinbit {

using Names = std::span<const std::string_view>;

Names names_of(Layout) {
  static constexpr std::string_view kNames[] = {"hwc", "chw", "nhwc", "nchw", "dhw"};
  return kNames;
}

Names names_of(Alpha) {
  static constexpr std::string_view kNames[] = {"straight", "none"};
  return kNames;
}

Names names_of(GrayWeights) {
  static constexpr std::string_view kNames[] = {"bt601", "bt709", "textbook"};
  return kNames;
}

Names names_of(Border) {
  static constexpr std::string_view kNames[] = {"valid", "zero", "replicate"};
  return kNames;
}

Names names_of(Rounding) {
  static constexpr std::string_view kNames[] = {"nearest", "down"};
  return kNames;
}

Names names_of(Filter) {
  static constexpr std::string_view kNames[] = {"nearest", "box",     "bilinear", "hamming",
                                                "bicubic", "lanczos", "bspline",  "mitchell"};
  return kNames;
}

Names names_of(Mode) {
  static constexpr std::string_view kNames[] = {"gray", "rgb"};
  return kNames;
}

}  // namespace twinbit
