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
    return [this](Image& image, const Placement& where) {
      image.pixels = gray(image.pixels, {.weights = weights_, .layout = image.layout}, where);
    };
  }

  GrayWeights weights_ = GrayOptions{}.weights;
};

}  // namespace

std::unique_ptr<Command> gray_command() {
  return std::make_unique<GrayCommand>();
}

}  // namespace twinbit::cli
