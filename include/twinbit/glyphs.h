// Fills outlines with antialiased coverage, any number of them in one launch.
//
//     Outline wedge;
//     wedge.move_to({0, 0}).line_to({20, 4}).quadratic_to({10, 10}, {4, 20});
//     const GlyphSheet sheet = GlyphSheet::pack({&wedge, 1});
//     Array<uint8_t> coverage = rasterize(sheet, Device::open("cuda"));
//
// text.h makes sheets from fonts. docs/text.md has the arithmetic.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "twinbit/array.h"

namespace twinbit {

namespace detail {
struct SheetData;
}

/// Contours in pixels, with y downwards. Each closes by itself. A hole winds against its surround.
struct Outline {
  struct Point {
    float x = 0;
    float y = 0;
  };
  /// In this order, they take 1, 1, 2 and 3 points.
  enum class Verb : uint8_t { move, line, quadratic, cubic };

  Outline& move_to(Point start) { return add(Verb::move, {start}); }
  Outline& line_to(Point end) { return add(Verb::line, {end}); }
  Outline& quadratic_to(Point control, Point end) { return add(Verb::quadratic, {control, end}); }
  Outline& cubic_to(Point first, Point second, Point end) {
    return add(Verb::cubic, {first, second, end});
  }

  std::vector<Verb> verbs;
  std::vector<Point> points;
  /// Where two edges of overlapping contours share a pixel, their areas add up to too much. With
  /// this set, that happens within a sixteenth of a pixel at most, for several times the work.
  bool overlaps = false;

 private:
  Outline& add(Verb verb, std::initializer_list<Point> more) {
    verbs.push_back(verb);
    points.insert(points.end(), more);
    return *this;
  }
};

/// The pixels that an outline touches. One that has no area has none.
struct GlyphBox {
  int32_t x = 0;  ///< Of the box's top left corner on the sheet.
  int32_t y = 0;
  int32_t width = 0;
  int32_t height = 0;
  int32_t left = 0;  ///< Of the same corner, in the outline's own coordinates.
  int32_t top = 0;

  bool operator==(const GlyphBox&) const = default;
};

struct PackOptions {
  static constexpr int kMaxPadding = 1024;

  int width = 0;  ///< Of the sheet. 0 is the least power of two that makes it no taller than wide.
  int padding = 1;  ///< Blank pixels between the boxes, and along the sheet's edges.
};

/// Outlines with their places in one picture. It never changes: copies share it, any number of
/// threads may use it, and each GPU keeps a copy from its first use on.
class GlyphSheet {
 public:
  static constexpr int kMaxSide = 32768;
  static constexpr int kMaxCoordinate = 65536;

  /// An atlas: each outline gets a box of its own.
  static GlyphSheet pack(std::span<const Outline> outlines, const PackOptions& options = {});
  /// A page: each outline lies where its coordinates say. Coverage adds up, and stops at 255.
  static GlyphSheet compose(std::span<const Outline> outlines, int width, int height);

  int width() const;
  int height() const;
  /// One for each outline. On a page they may reach past its edges.
  std::span<const GlyphBox> boxes() const;

  const detail::SheetData& data() const { return *data_; }

 private:
  explicit GlyphSheet(std::shared_ptr<const detail::SheetData> data) : data_(std::move(data)) {}

  std::shared_ptr<const detail::SheetData> data_;
};

/// (H, W): the share of each pixel that is covered, from 0 to 255. The first form returns an array
/// in host memory, or on the stream's device.
Array<uint8_t> rasterize(const GlyphSheet& sheet, const Placement& where = {});
void rasterize(const Placement& where, const GlyphSheet& sheet, const View<uint8_t>& coverage);

}  // namespace twinbit
