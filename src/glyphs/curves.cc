#include "glyphs/curves.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/fail.h"

namespace twinbit::detail::glyphs {
namespace {

using Verb = Outline::Verb;

// A curve is halved until its bend is no more than this. Lines then stay within a sixteenth of a
// sample of a quadratic, and an eighth of a cubic. These are FreeType's tolerances.
constexpr int kMostQuadraticBend = kUnit / 4;
constexpr int kMostCubicBend = kUnit / 2;

struct Point {
  int x;
  int y;
};

/// One coordinate of a Bezier curve's control points.
using Controls = std::array<int, 4>;

int degree_of(Verb verb) {
  return std::max(1, static_cast<int>(verb));
}

/// a, b and c.
std::array<int, 3> coefficients_of(const Controls& p, int degree) {
  if (degree == 1) return {p[1] - p[0], 0, 0};
  if (degree == 2) return {2 * (p[1] - p[0]), p[0] - 2 * p[1] + p[2], 0};
  return {3 * (p[1] - p[0]), 3 * (p[0] - 2 * p[1] + p[2]), p[3] - p[0] + 3 * (p[1] - p[2])};
}

int span_of(const Controls& controls, int degree) {
  const auto [least, most] = std::minmax_element(controls.begin(), controls.begin() + degree + 1);
  return *most - *least;
}

/// De Casteljau's.
std::array<Controls, 2> halves_of(Controls controls, int degree) {
  Controls first{};
  for (int level = 0; level <= degree; ++level) {
    first[level] = controls[0];
    for (int at = 0; at < degree - level; ++at)
      controls[at] = (controls[at] + controls[at + 1]) >> 1;
  }
  return {first, controls};
}

void append(const Controls& x, const Controls& y, int degree, std::vector<Curve>& curves) {
  const int width = span_of(x, degree);
  if (width == 0) return;  // There is no area below it.
  if (std::max(width, span_of(y, degree)) > kMostSpan) {
    const std::array x_halves = halves_of(x, degree);
    const std::array y_halves = halves_of(y, degree);
    for (const int part : {0, 1}) append(x_halves[part], y_halves[part], degree, curves);
    return;
  }
  const auto [ax, bx, cx] = coefficients_of(x, degree);
  const auto [ay, by, cy] = coefficients_of(y, degree);
  const int bend = std::max(
      {std::abs(bx + cx), std::abs(bx + 2 * cx), std::abs(by + cy), std::abs(by + 2 * cy)});
  int halvings = 0;
  while (bend >> (2 * halvings) > (degree == 3 ? kMostCubicBend : kMostQuadraticBend)) ++halvings;
  curves.push_back({x[0], y[0], ax, ay, bx, by, cx, cy, halvings});
}

/// Calls `visit(x, y, degree)` for each Bezier curve, the lines that close contours included.
template <class Visit>
void for_each_bezier(std::span<const Verb> verbs, std::span<const Point> points,
                     const Visit& visit) {
  Point start = points[0];
  Point pen = start;
  const auto close = [&] { visit(Controls{pen.x, start.x}, Controls{pen.y, start.y}, 1); };
  size_t next = 0;
  for (const Verb verb : verbs) {
    if (verb == Verb::move) {
      close();
      start = pen = points[next++];
      continue;
    }
    Controls x = {pen.x};
    Controls y = {pen.y};
    for (int at = 1; at <= degree_of(verb); ++at) {
      pen = points[next++];
      x[at] = pen.x;
      y[at] = pen.y;
    }
    visit(x, y, degree_of(verb));
  }
  close();
}

/// By the area of its control points, whose sum may wrap on the way.
bool winds_backwards(std::span<const Verb> verbs, std::span<const Point> points) {
  uint64_t area = 0;
  for_each_bezier(verbs, points, [&](const Controls& x, const Controls& y, int degree) {
    for (int at = 0; at < degree; ++at)
      area += static_cast<uint64_t>(int64_t{x[at] - x[at + 1]} * (y[at] + y[at + 1]));
  });
  return static_cast<int64_t>(area) < 0;
}

void check_verbs(const Outline& outline, size_t index) {
  size_t taken = 0;
  for (const Verb verb : outline.verbs) {
    if (verb > Verb::cubic) refuse("glyphs: outline {} has an unknown verb", index);
    taken += degree_of(verb);
  }
  if (taken != outline.points.size()) {
    refuse("glyphs: outline {} has {} points, but its verbs take {}", index, outline.points.size(),
           taken);
  }
  if (taken != 0 && outline.verbs[0] != Verb::move)
    refuse("glyphs: outline {} must begin with move_to", index);
}

}  // namespace

GlyphBox box_of(const Outline& outline, size_t index) {
  check_verbs(outline, index);
  if (outline.points.empty()) return {};
  Outline::Point least = outline.points[0];
  Outline::Point most = least;
  for (const auto [x, y] : outline.points) {
    const bool is_near =
        std::abs(x) <= GlyphSheet::kMaxCoordinate && std::abs(y) <= GlyphSheet::kMaxCoordinate;
    if (!is_near) {
      refuse("glyphs: outline {} has the point {},{}; coordinates must be within {} of 0", index, x,
             y, GlyphSheet::kMaxCoordinate);
    }
    least = {std::min(least.x, x), std::min(least.y, y)};
    most = {std::max(most.x, x), std::max(most.y, y)};
  }
  if (least.x == most.x || least.y == most.y) return {};
  const auto left = static_cast<int32_t>(std::floor(least.x));
  const auto top = static_cast<int32_t>(std::floor(least.y));
  const auto right = static_cast<int32_t>(std::ceil(most.x));
  const auto bottom = static_cast<int32_t>(std::ceil(most.y));
  return {left, top, right - left, bottom - top, left, top};
}

void append_curves(const Outline& outline, const GlyphBox& box, int sample_bits,
                   std::vector<Curve>& curves) {
  if (box.width == 0) return;
  const int pixel = kUnit << sample_bits;
  const auto snapped = [&](double coordinate) {
    return static_cast<int>(std::floor(coordinate * pixel + 0.5));
  };
  std::vector<Point> points;
  points.reserve(outline.points.size());
  for (const auto [x, y] : outline.points)
    points.push_back(
        {snapped(x) + (box.x - box.left) * pixel, snapped(y) + (box.y - box.top) * pixel});

  // Fonts wind either way, and glyphs of two that meet on a page must not cancel.
  const bool is_backwards = winds_backwards(outline.verbs, points);
  for_each_bezier(outline.verbs, points, [&](Controls x, Controls y, int degree) {
    if (is_backwards) {
      std::reverse(x.begin(), x.begin() + degree + 1);
      std::reverse(y.begin(), y.begin() + degree + 1);
    }
    append(x, y, degree, curves);
  });
}

}  // namespace twinbit::detail::glyphs
