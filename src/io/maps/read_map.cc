#include <algorithm>

#include "io/file_errors.h"
#include "io/size_limits.h"
#include "io/text/scanning.h"
#include "io/text/text_file.h"
#include "twinbit/io.h"
#include "twinbit/map_files.h"

namespace twinbit {

using namespace detail;

namespace {

constexpr int64_t kMostMapBytes = int64_t{1} << 29;
constexpr std::string_view kOpenLetters = ".GS";
constexpr std::string_view kBlockedLetters = "@OTW";

Shape read_header(Lines& lines) {
  Shape shape{0, 0};
  while (const std::optional<std::string_view> line = lines.next()) {
    std::string_view rest = *line;
    const std::string key = lower_case(take_word(rest));
    const std::string_view value = trimmed(rest);
    if (key.empty() || key[0] == '#') continue;
    if (key == "map" && value.empty()) {
      if (shape[0] != 0 && shape[1] != 0) return shape;
      bad_file("line {}: the map begins before its {} is given", lines.number(),
               shape[0] == 0 ? "height" : "width");
    }
    if (key == "type") {
      if (lower_case(value) == "octile") continue;
      unsupported("line {}: the type is {}; only octile maps are read", lines.number(),
                  in_quotes(value));
    }
    if (key != "height" && key != "width") {
      unsupported(
          "line {} is {}; a map is a picture, a .npy, or text that begins with the lines 'type "
          "octile', 'height H', 'width W' and 'map'",
          lines.number(), in_quotes(*line));
    }
    const int64_t side = parse_integer(value).value_or(0);
    if (side < 1 || side > kMaxSide)
      bad_file("line {}: the {} cannot be {}", lines.number(), key, in_quotes(value));
    shape[key == "height" ? 0 : 1] = side;
  }
  bad_file("there is no line 'map', which the rows of a Moving AI map follow");
}

AnyArray parse_map(std::string_view text) {
  Lines lines(text);
  const Shape shape = read_header(lines);
  if (shape.count() > std::ssize(text))
    bad_file("the file is too short for its {} rows of {} cells", shape[0], shape[1]);
  const Array<uint8_t> costs(shape);
  uint8_t* next = costs.data();
  int64_t rows = 0;
  while (const std::optional<std::string_view> line = lines.next()) {
    if (line->empty()) continue;
    if (++rows > shape[0])
      bad_file("line {}: there are more rows than the height, {}", lines.number(), shape[0]);
    if (std::ssize(*line) != shape[1]) {
      bad_file("line {}: the row has {} cells, but the width is {}", lines.number(), line->size(),
               shape[1]);
    }
    for (const char& letter : *line) {
      const bool is_open = letter == '.' || kOpenLetters.find(letter) != std::string_view::npos;
      if (!is_open && kBlockedLetters.find(letter) == std::string_view::npos) {
        bad_file(
            "line {}: the cell at x = {} is {}; open cells are one of {}, and blocked ones of {}",
            lines.number(), &letter - line->data(), in_quotes({&letter, 1}), kOpenLetters,
            kBlockedLetters);
      }
      *next++ = is_open ? 1 : 0;
    }
  }
  if (rows < shape[0]) bad_file("the file ends after {} of its {} rows", rows, shape[0]);
  return costs;
}

/// Open where the picture, laid on white, is at least half bright.
template <class T>
AnyArray open_cells_of(const View<T>& pixels, double white) {
  const int64_t channels = pixels.rank() == 2 ? 1 : pixels.shape()[2];
  const Array<uint8_t> costs({pixels.shape()[0], pixels.shape()[1]});
  const T* pixel = pixels.elements().data();
  for (uint8_t& cost : costs.elements()) {
    const double gray =
        channels < 3 ? pixel[0] : 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2];
    const double opacity = channels % 2 == 0 ? pixel[channels - 1] / white : 1;
    cost = (white - gray) * opacity <= white / 2 ? 1 : 0;
    pixel += channels;
  }
  if (std::ranges::count(costs.elements(), 1) == 0)
    bad_file("no cell is open: a picture's open cells are those that are at least half bright");
  return costs;
}

AnyArray costs_of_picture(const Image& image) {
  if (image.layout != Layout::hwc) unsupported("it is a volume; a map has two axes");
  const AnyView pixels = image.pixels.is_packed() ? image.pixels : image.pixels.to(Device::cpu());
  if (pixels.type() == Type::uint8) return open_cells_of<uint8_t>(pixels, UINT8_MAX);
  if (pixels.type() == Type::uint16) return open_cells_of<uint16_t>(pixels, UINT16_MAX);
  if (pixels.type() == Type::float32) return open_cells_of<float>(pixels, 1);
  unsupported("a picture of {} is no map; save costs as .npy", name_of(pixels.type()));
}

}  // namespace

AnyArray read_map(const std::filesystem::path& path) {
  const std::optional<FileFormat> format = detect_format(path);
  if (format == FileFormat::npy) return read_npy(path);
  if (format) {
    const Image image = read_image(path);
    return naming_file(path.string(), [&] { return costs_of_picture(image); });
  }
  return naming_file(path.string(), [&] {
    InputFile file(path);
    return parse_map(read_text(file, kMostMapBytes));
  });
}

}  // namespace twinbit
