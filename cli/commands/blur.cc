#include <fmt/core.h>

#include "commands/commands.h"
#include "files/image_command.h"
#include "values.h"

namespace twinbit::cli {
namespace {

int64_t parse_radius(std::string_view text) {
  return parse_integer(text, 0, BlurOptions::kMaxRadius);
}

double parse_sigma(std::string_view text) {
  const double sigma = parse_number(text);
  if (sigma < 0 || sigma > BlurOptions::kMaxSigma) {
    throw UsageError(fmt::format("'{}' is not from 0 to {}", text, BlurOptions::kMaxSigma));
  }
  return sigma;
}

class BlurCommand final : public ImageCommand {
 public:
  CommandHelp help() const override {
    return {"blur", "Blur with a box or a Gaussian", "twinbit blur photo.jpg soft.png --sigma 2.5"};
  }

 private:
  Options own_options() override {
    return {{"--radius", "R|X,Y[,Z]", "Average a box of 2R+1 samples a side",
             [this](const std::string& text) {
               blur_.radius = parse_per_axis<int>(text, parse_radius);
             }},
            {"--sigma", "S|X,Y[,Z]", "Weigh by a Gaussian, cut at 4 sigma",
             [this](const std::string& text) {
               blur_.sigma = parse_per_axis<double>(text, parse_sigma);
             }},
            choice("--border", "What lies outside the image", blur_.border),
            choice("--round", "How a box blur of integers rounds", blur_.rounding),
            alpha_option(blur_.alpha)};
  }

  Operation operation() const override {
    const bool is_gaussian = blur_.sigma.given > 0;
    if (is_gaussian == (blur_.radius.given > 0)) {
      throw UsageError("blur takes exactly one of --radius and --sigma");
    }
    if (is_gaussian && blur_.rounding == Rounding::down) {
      throw UsageError("--round down goes with --radius; --sigma always rounds to the nearest");
    }
    return [this](Workpiece& image, const Placement& where) {
      BlurOptions options = blur_;
      options.layout = image.layout;
      image.advance(
          image.pixels.type(), image.pixels.shape(),
          [&](const AnyView& from, const AnyView& to) { blur(where, from, to, options); });
    };
  }

  BlurOptions blur_;
};

}  // namespace

std::unique_ptr<Command> blur_command() {
  return std::make_unique<BlurCommand>();
}

}  // namespace twinbit::cli
