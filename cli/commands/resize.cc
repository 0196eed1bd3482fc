#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "commands/commands.h"
#include "files/image_command.h"
#include "values.h"

namespace twinbit::cli {
namespace {

std::vector<float> parse_floats(std::string_view text) {
  std::vector<float> values;
  for (const std::string_view part : split(text, ',')) {
    const double value = parse_number(part);
    if (std::abs(value) > std::numeric_limits<float>::max()) {
      throw UsageError(fmt::format("'{}' is too large for float32", part));
    }
    values.push_back(static_cast<float>(value));
  }
  return values;
}

NormalizeOptions parse_normalization(std::string_view text) {
  if (text == "imagenet") return NormalizeOptions::imagenet();
  const std::vector<std::string_view> halves = split(text, ':');
  if (halves.size() != 2) {
    throw UsageError(fmt::format(
        "'{}' is neither imagenet nor MEANS:STDS, as in 0.5,0.4,0.4:0.2,0.2,0.3", text));
  }
  NormalizeOptions options{parse_floats(halves[0]), parse_floats(halves[1])};
  const size_t means = options.means.size();
  const size_t deviations = options.deviations.size();
  if (means != deviations && means != 1 && deviations != 1) {
    throw UsageError(fmt::format("there are {} means but {} deviations", means, deviations));
  }
  if (std::ranges::count(options.deviations, 0.0F) > 0) throw UsageError("a deviation is 0");
  return options;
}

PerAxis<double> parse_spacing(std::string_view text) {
  const PerAxis<double> spacing = parse_per_axis<double>(text, parse_positive);
  if (spacing.given == 2) throw UsageError("give one value, or three as X,Y,Z");
  return spacing;
}

/// The number of voxels of about `wanted_mm` that cover `side` voxels of `present_mm`.
int64_t side_at_spacing(int64_t side, double present_mm, double wanted_mm) {
  if (side == 0) return 0;
  const double voxels = std::floor(static_cast<double>(side) * present_mm / wanted_mm + 0.5);
  if (std::isnan(voxels) || present_mm <= 0 || voxels > std::numeric_limits<int32_t>::max()) {
    throw Error(ErrorKind::invalid_argument,
                fmt::format("--spacing: {} voxels of {} mm cannot become voxels of {} mm", side,
                            present_mm, wanted_mm));
  }
  return std::max(int64_t{1}, static_cast<int64_t>(voxels));
}

Size size_at_spacing(const Workpiece& image, const PerAxis<double>& wanted_mm) {
  if (!image.scan) {
    throw Error(
        ErrorKind::invalid_argument,
        "--spacing needs a NIfTI scan, which knows its voxels' size; use --size or --scale");
  }
  const Size size = image.size();
  const auto [x, y, z] = image.scan->spacing_mm();
  return {side_at_spacing(size.width, x, wanted_mm.x), side_at_spacing(size.height, y, wanted_mm.y),
          side_at_spacing(size.depth, z, wanted_mm.z)};
}

void set_sides(ResizeOptions& options, const Size& size) {
  options.width = size.width;
  options.height = size.height;
  options.depth = size.depth;
}

Layout channels_first(Layout layout) {
  if (layout == Layout::hwc) return Layout::chw;
  return layout == Layout::nhwc ? Layout::nchw : layout;
}

void change_mode(Workpiece& image, Mode mode, const Placement& where) {
  const ConvertOptions options{mode, image.layout};
  image.advance(image.pixels.type(), image.shape_with(mode == Mode::rgb ? 3 : 1),
                [&](const AnyView& from, const AnyView& to) { convert(where, from, to, options); });
}

void normalize_pixels(Workpiece& image, NormalizeOptions options, const Placement& where) {
  options.layout = image.layout;
  image.advance(
      Type::float32, image.shape_with_channels_first(),
      [&](const AnyView& from, const AnyView& to) { normalize(where, from, to, options); });
  image.layout = channels_first(image.layout);
}

class ResizeCommand final : public ImageCommand {
 public:
  CommandHelp help() const override {
    return {"resize", "Resize, and prepare a network's input",
            "twinbit resize photo.jpg small.png --width 640"};
  }

 private:
  Options own_options() override {
    Options options = size_options();
    for (Option& option : options) {
      option.set = [this, name = option.name, set = option.set](const std::string& text) {
        set(text);
        sizes_given_.push_back(name);
      };
    }
    options.insert(
        options.end(),
        {choice("--filter", "The kernel; nearest keeps labels", resize_.filter),
         {"--crop", "WxH[xD]", "Keep only this much of the result, from its centre",
          [this](const std::string& text) { resize_.crop = parse_size(text); }},
         {"--mode", choices_of<Mode>(), "First convert to 1 or 3 channels, dropping alpha",
          [this](const std::string& text) { mode_ = parse_name<Mode>(text); }},
         {"--normalize", "imagenet|MEANS:STDS",
          "Last, give (sample / full scale - mean) / std as float32, channels first",
          [this](const std::string& text) { normalization_ = parse_normalization(text); }},
         alpha_option(resize_.alpha)});
    return options;
  }

  Options size_options() {
    return {{"--size", "WxH[xD]", "Exactly this size",
             [this](const std::string& text) { set_sides(resize_, parse_size(text)); }},
            {"--width", "W", "This width, in proportion",
             [this](const std::string& text) { resize_.width = parse_side(text); }},
            {"--height", "H", "This height, in proportion",
             [this](const std::string& text) { resize_.height = parse_side(text); }},
            {"--scale", "S", "Every side times S",
             [this](const std::string& text) { resize_.scale = parse_positive(text); }},
            {"--fit", "WxH[xD]", "The largest size within this one, never enlarging",
             [this](const std::string& text) { resize_.fit = parse_size(text); }},
            {"--short-side", "N", "The shorter side becomes N, as in torchvision",
             [this](const std::string& text) { resize_.short_side = parse_side(text); }},
            {"--spacing", "MM|X,Y,Z", "A scan's voxels become this many millimetres",
             [this](const std::string& text) { spacing_mm_ = parse_spacing(text); }}};
  }

  Operation operation() const override {
    if (sizes_given_.empty()) {
      throw UsageError(
          "resize needs one of --size, --width, --height, --scale, --fit, --short-side and "
          "--spacing");
    }
    if (sizes_given_.size() > 1) {
      throw UsageError(fmt::format("{} each give the size, so use one; --size WxH sets both sides",
                                   fmt::join(sizes_given_, " and ")));
    }
    return [this](Workpiece& image, const Placement& where) {
      if (mode_) change_mode(image, *mode_, where);
      resize_with_header(image, where);
      if (normalization_) normalize_pixels(image, *normalization_, where);
    };
  }

  bool gives_floats() const override { return normalization_.has_value(); }

  void resize_with_header(Workpiece& image, const Placement& where) const {
    ResizeOptions options = resize_;
    options.layout = image.layout;
    if (spacing_mm_.given > 0) set_sides(options, size_at_spacing(image, spacing_mm_));
    const ResizeGeometry geometry = resize_geometry(image.size(), options);
    if (image.scan) image.scan = image.scan->after_resize(image.size(), geometry);
    image.advance(
        image.pixels.type(), image.shape_at(geometry.result),
        [&](const AnyView& from, const AnyView& to) { resize(where, from, to, options); });
  }

  ResizeOptions resize_;
  PerAxis<double> spacing_mm_;
  std::vector<std::string> sizes_given_;
  std::optional<Mode> mode_;
  std::optional<NormalizeOptions> normalization_;
};

}  // namespace

std::unique_ptr<Command> resize_command() {
  return std::make_unique<ResizeCommand>();
}

}  // namespace twinbit::cli
