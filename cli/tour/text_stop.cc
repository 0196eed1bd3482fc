#include <array>

#include "print/terminal.h"
#include "tour/stops.h"
#include "twinbit/text.h"

namespace twinbit::cli {
namespace {

constexpr TextOptions kOptions{.size = 56};
constexpr std::array kGreetings = {"Γειά σου, κόσμε · Привет, мир", "Hello, 세계", "مرحبا بالعالم",
                                   "שלום עולם"};

/// With the greetings that this machine has fonts for.
GlyphSheet greetings() {
  const Font font = Font::find();
  std::string text = "The same bits on every processor";
  for (const char* const greeting : kGreetings) {
    if (lay_out_text(font, greeting, kOptions).missing.empty())
      text += std::string("\n") + greeting;
  }
  return lay_out_text(font, text, kOptions).sheet;
}

AnyArray on_paper(const AnyArray& result) {
  constexpr int64_t kMargin = 32;
  constexpr std::array kPaper = {250, 247, 240};
  constexpr std::array kInk = {24, 44, 84};
  const Array<uint8_t> coverage = result;
  const int64_t height = coverage.shape()[0];
  const int64_t width = coverage.shape()[1];
  const Array<uint8_t> picture({height + 2 * kMargin, width + 2 * kMargin, 3});
  uint8_t* next = picture.data();
  for (int64_t y = -kMargin; y < height + kMargin; ++y) {
    for (int64_t x = -kMargin; x < width + kMargin; ++x) {
      const bool is_inside = x >= 0 && y >= 0 && x < width && y < height;
      const int ink = is_inside ? coverage.data()[y * width + x] : 0;
      for (int channel = 0; channel < 3; ++channel)
        *next++ = static_cast<uint8_t>((kInk[channel] * ink + kPaper[channel] * (255 - ink)) / 255);
    }
  }
  return picture;
}

}  // namespace

Stop text_stop() try {
  const GlyphSheet sheet = greetings();
  const auto fill = [=](const Stream& stream, const AnyView&, const AnyView& coverage) {
    rasterize(stream, sheet, coverage);
  };
  const Array<uint8_t> no_input({0});
  return {.exhibits = {
              {{"text", no_input, {sheet.height(), sheet.width()}, fill}, "text.png", on_paper}}};
} catch (const Error& error) {
  print_warning(std::string("the tour has no text: ") + error.what());
  return {};
}

}  // namespace twinbit::cli
