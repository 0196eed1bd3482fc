#include "commands/commands.h"
#include "files/image_command.h"

namespace twinbit::cli {
namespace {

class GrayCommand final : public ImageCommand {
 public:
  CommandHelp help() const override {
    return {"gray", "Turn colour to gray, keeping alpha",
            "twinbit gray photo.jpg gray.png --weights bt709"};
  }

 private:
  Options own_options() override {
    return {choice("--weights", "The shares of red, green and blue", weights_)};
  }

  Operation operation() const override {
    return [this](Workpiece& image, const Placement& where) {
      const GrayOptions options{.weights = weights_, .layout = image.layout};
      const bool has_alpha = image.channels() % 2 == 0;
      image.advance(
          image.pixels.type(), image.shape_with(has_alpha ? 2 : 1),
          [&](const AnyView& from, const AnyView& to) { gray(where, from, to, options); });
    };
  }

  GrayWeights weights_ = GrayOptions{}.weights;
};

}  // namespace

std::unique_ptr<Command> gray_command() {
  return std::make_unique<GrayCommand>();
}

}  // namespace twinbit::cli
