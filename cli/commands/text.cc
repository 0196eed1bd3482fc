#include "twinbit/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <optional>

#include "commands/commands.h"
#include "device_choice.h"
#include "files/paths.h"
#include "print/json.h"
#include "print/table.h"
#include "print/terminal.h"
#include "twinbit/io.h"
#include "values.h"

namespace twinbit::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMetricsOpening = R"({"image":)";

/// What the report and an atlas's metrics share.
JsonObject facts_of(const Lettering& lettering, double size) {
  JsonList fonts;
  for (const FontName& font : lettering.fonts)
    fonts.emplace_back(JsonObject{
        {"name", font.name}, {"file", font.file.string()}, {"face", int64_t{font.face}}});
  JsonList missing;
  for (const char32_t character : lettering.missing) missing.emplace_back(int64_t{character});
  return {{"width", int64_t{lettering.sheet.width()}},
          {"height", int64_t{lettering.sheet.height()}},
          {"size", size},
          {"ascent", lettering.metrics.ascent},
          {"descent", lettering.metrics.descent},
          {"line_height", lettering.metrics.line_height},
          {"fonts", fonts},
          {"missing", missing}};
}

std::string metrics_text(const Atlas& atlas, const fs::path& picture, double size) {
  JsonList glyphs;
  for (const auto& [character, box, advance, font] : atlas.glyphs) {
    glyphs.emplace_back(JsonObject{{"codepoint", int64_t{character}},
                                   {"x", int64_t{box.x}},
                                   {"y", int64_t{box.y}},
                                   {"width", int64_t{box.width}},
                                   {"height", int64_t{box.height}},
                                   {"left", int64_t{box.left}},
                                   {"top", int64_t{box.top}},
                                   {"advance", advance},
                                   {"font", int64_t{font}}});
  }
  JsonObject metrics = facts_of(atlas, size);
  metrics.insert(metrics.begin(), {"image", picture.filename().string()});
  metrics.push_back({"glyphs", std::move(glyphs)});
  return json_text(metrics) + '\n';
}

fs::path metrics_beside(fs::path atlas) {
  std::error_code ignored;
  if (atlas.parent_path() == "/dev" || is_other(atlas, ignored))
    throw UsageError("--atlas needs a file, since its metrics go beside it");
  return atlas.replace_extension(".json");
}

/// The user did not name this file, so it may be something else of theirs.
void require_replaceable(const fs::path& metrics) {
  std::string opening;
  std::ifstream file(metrics);
  for (char letter = 0; opening.size() < kMetricsOpening.size() && file >> letter;)
    opening += letter;
  if (opening.empty() || opening == kMetricsOpening) return;
  throw UsageError(
      metrics.string() +
      " holds no atlas's metrics, and would be written over; name the atlas otherwise");
}

class TextCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"text", "Draw text, or an atlas of glyphs, as gray coverage",
            "twinbit text \"Hello, world\" hello.png --size 64"};
  }

  Options options() override {
    const auto integer = [](int& target, int least, int most) {
      return [&target, least, most](const std::string& text) {
        target = static_cast<int>(parse_integer(text, least, most));
      };
    };
    Options options = {
        {"TEXT", "", "What to draw; it may have several lines",
         [this](const std::string& text) { text_ = text; }},
        {"OUT", "", "A picture or a .npy", [this](const std::string& text) { output_ = text; }},
        {"--font", "FILE|NAME", "A font's file, or an installed one's name (default sans-serif)",
         [this](const std::string& text) { font_ = text; }},
        {"--face", "N", "Which font of a collection's file, from 0", integer(face_, 0, UINT16_MAX)},
        {"--size", "PX", "Pixels to the em (default 32)",
         [this](const std::string& text) { options_.size = parse_positive(text); }},
        flag("--no-fall-back", "Use no other font for characters that this one lacks",
             keeps_to_font_),
        {"--atlas", "OUT", "Pack glyphs into this picture, with their metrics in a .json beside it",
         [this](const std::string& text) { atlas_ = text; }},
        {"--chars", "FILE", "The atlas's characters",
         [this](const std::string& text) { characters_ = text; }},
        {"--width", "PX", "The atlas's width (default: a power of two)",
         integer(width_, 1, GlyphSheet::kMaxSide)},
        {"--padding", "PX", "Blank pixels around each of its glyphs (default 1)",
         integer(padding_, 0, PackOptions::kMaxPadding)}};
    std::ranges::move(device_.options_for_one(), std::back_inserter(options));
    options.push_back(json_flag(json_));
    return options;
  }

  ExitStatus run() override {
    check_usage();
    options_.fall_back = !keeps_to_font_;
    if (!atlas_.empty()) output_ = atlas_;
    if (!format_for_name(output_)) choose_ending(output_, {".png", ".npy"});
    const Placement where = device_.placement();
    require_writable(output_);
    const Font font = face_ < 0 ? Font::open(font_) : Font::read(font_, face_);
    if (text_) {
      const TextLayout layout = lay_out_text(font, *text_, options_);
      report(layout, write(layout, where),
             {{"origin_x", int64_t{layout.origin_x}}, {"origin_y", int64_t{layout.origin_y}}}, "");
    } else {
      write_atlas(font, where);
    }
    return ExitStatus::done;
  }

 private:
  void check_usage() const {
    if (atlas_.empty() != characters_.empty())
      throw UsageError(atlas_.empty() ? "--chars needs --atlas" : "--atlas needs --chars");
    if (atlas_.empty() ? output_.empty() : text_.has_value())
      throw UsageError("give either TEXT and OUT, or --atlas OUT and --chars FILE");
    if (atlas_.empty() && (width_ != 0 || padding_ >= 0))
      throw UsageError("--width and --padding need --atlas");
    if (std::error_code ignored; face_ >= 0 && !fs::exists(font_, ignored))
      throw UsageError(
          fmt::format("--face needs a font's file, and there is none called {}", font_));
    if (text_ && text_->empty()) throw UsageError("the text is empty");
    if (options_.size < 1 || options_.size > TextOptions::kMaxSize)
      throw UsageError(fmt::format("--size: it must be from 1 to {}", TextOptions::kMaxSize));
  }

  void write_atlas(const Font& font, const Placement& where) {
    const fs::path metrics_file = metrics_beside(atlas_);
    for (const fs::path& output : {atlas_, metrics_file}) require_not_input(output, characters_);
    require_replaceable(metrics_file);
    PackOptions packing{.width = width_};
    if (padding_ >= 0) packing.padding = padding_;
    const Atlas atlas = lay_out_atlas(font, read_characters(characters_), options_, packing);
    if (atlas.glyphs.empty()) {
      const std::string cause =
          atlas.missing.empty() ? "it has no characters" : atlas.warnings.back();
      throw Error(ErrorKind::invalid_argument, about_file(characters_, cause));
    }
    OutputFile metrics(metrics_file);
    const std::string text = metrics_text(atlas, atlas_, options_.size);
    metrics.write(std::as_bytes(std::span(text)));
    const uint64_t written = write(atlas, where);
    metrics.commit();
    report(atlas, written,
           {{"glyphs", std::ssize(atlas.glyphs)}, {"metrics", metrics_file.string()}},
           fmt::format(", {} with metrics in {}", count_of(std::ssize(atlas.glyphs), "glyph"),
                       metrics_file.string()));
  }

  /// Returns the coverage's hash.
  uint64_t write(const Lettering& lettering, const Placement& where) {
    const Array<uint8_t> coverage = rasterize(lettering.sheet, where);
    const FileFormat format = format_for_name(output_).value_or(FileFormat::png);
    warnings_ = write_image(output_, {.pixels = coverage}, {.format = format});
    warnings_.insert(warnings_.end(), lettering.warnings.begin(), lettering.warnings.end());
    for (const std::string& warning : warnings_) print_warning(warning);
    return hash(coverage);
  }

  void report(const Lettering& lettering, uint64_t written, const JsonObject& facts,
              const std::string& words) const {
    if (!json_) {
      std::string fonts;
      for (const FontName& font : lettering.fonts)
        fonts += (fonts.empty() ? "" : " and ") + font.name;
      fmt::print("{}\n", plain_text(fmt::format("{}: {}x{} in {}{}, on {}", output_.string(),
                                                lettering.sheet.width(), lettering.sheet.height(),
                                                fonts, words, device_.devices_used())));
      return;
    }
    JsonObject all = {{"output", output_.string()}, {"device", device_.devices_used()}};
    std::ranges::move(facts_of(lettering, options_.size), std::back_inserter(all));
    all.insert(all.end(), facts.begin(), facts.end());
    all.push_back({"hash", hash_text(written)});
    all.push_back({"warnings", json_list(device_.with_warnings(warnings_))});
    print_json(all);
  }

  std::optional<std::string> text_;
  fs::path output_;
  fs::path atlas_;
  fs::path characters_;
  std::string font_ = "sans-serif";
  int face_ = -1;
  int width_ = 0;
  int padding_ = -1;
  TextOptions options_;
  bool keeps_to_font_ = false;
  DeviceChoice device_;
  bool json_ = false;
  std::vector<std::string> warnings_;
};

}  // namespace

std::unique_ptr<Command> text_command() {
  return std::make_unique<TextCommand>();
}

}  // namespace twinbit::cli
