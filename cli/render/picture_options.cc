#include "render/picture_options.h"

#include <fmt/core.h>

#include "ocean/scene_command.h"
#include "values.h"

namespace twinbit::cli {

Option size_option(const std::string& what, int& width, int& height) {
  return {"--size", "WxH", fmt::format("{} (default {}x{})", what, width, height),
          [&width, &height](const std::string& text) {
            constexpr int64_t kLongestSide = 16384;
            const Size size = parse_size(text);
            if (size.depth != 0 || std::max(size.width, size.height) > kLongestSide) {
              throw UsageError(
                  fmt::format("'{}' is not WxH with sides of at most {}", text, kLongestSide));
            }
            width = static_cast<int>(size.width);
            height = static_cast<int>(size.height);
          }};
}

Option grid_option(int& sea_grid) {
  return {"--grid", "N",
          fmt::format("The vertices along each of the sea's nested grids (default {})", sea_grid),
          [&sea_grid](const std::string& text) {
            sea_grid = static_cast<int>(parse_integer(text, 64, 2048));
            if (sea_grid % 32 != 0)
              throw UsageError(fmt::format("'{}' is not a multiple of 32", text));
          }};
}

Option time_option(std::optional<double>& time) {
  return {"--time", "T", "When to start, in seconds (default: the time of the scene's camera)",
          [&time](const std::string& text) {
            const double seconds = parse_measure(text);
            if (seconds < 0)
              throw UsageError(fmt::format("'{}' is before 0, when the scene begins", text));
            time = seconds;
          }};
}

std::optional<Device> named_card(const DeviceChoice& choice) {
  if (choice.is_auto()) return std::nullopt;
  for (const Device device : choice.devices()) {
    if (device.backend() == Backend::cuda || device.backend() == Backend::vulkan) return device;
  }
  return std::nullopt;
}

std::string route_name(vulkan::Route route) {
  if (route == vulkan::Route::same_device) return "same_device";
  return route == vulkan::Route::shared_memory ? "shared_memory" : "upload";
}

std::string bytes_text(int64_t bytes) {
  const auto amount = static_cast<double>(bytes);
  if (bytes < 1 << 10) return fmt::format("{} B", bytes);
  return bytes < 1 << 20 ? fmt::format("{:.1f} KiB", amount / 0x1p10)
                         : fmt::format("{:.1f} MiB", amount / 0x1p20);
}

}  // namespace twinbit::cli
