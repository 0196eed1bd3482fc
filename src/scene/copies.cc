#include "scene/copies.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "core/portable_math.h"
#include "scene/tables.h"

namespace twinbit::detail::scene {
namespace {

/// Makes white shapes, for tints to colour. Returns what to add to a shape's index to get its own.
int whiten_shapes(std::vector<PartShape>& shapes, const std::vector<Copy>& copies) {
  const auto has_color = [](const Copy& copy) { return copy.color.has_value(); };
  if (std::ranges::none_of(copies, has_color)) return 0;
  const size_t kept = std::ranges::all_of(copies, has_color) ? 0 : shapes.size();
  shapes.reserve(shapes.size() + kept);
  for (size_t shape = 0; shape < kept; ++shape) shapes.push_back(shapes[shape]);
  for (size_t shape = kept; shape < shapes.size(); ++shape) {
    for (Surface& surface : shapes[shape].surfaces) surface.paint.material.color = {1, 1, 1};
  }
  return static_cast<int>(kept);
}

std::string name_of_copy(const Assembly& model, const Part& part, const std::vector<Copy>& copies,
                         size_t index) {
  const std::string& own = copies[index].name;
  if (own.empty() && copies.size() == 1) return part.name;
  if (!own.empty() && model.parts.size() == 1) return own;
  const std::string& piece = part.name.empty() ? model.shapes[part.shape].name : part.name;
  return own.empty() ? fmt::format("{} {}", piece, index) : own + "/" + piece;
}

}  // namespace

NodeTransform turned_by(double degrees) {
  const double sine = portable::sin_turns(degrees / 360);
  const double cosine = portable::cos_turns(degrees / 360);
  return {{{{cosine, 0, sine}, {0, 1, 0}, {-sine, 0, cosine}, {0, 0, 0}}}};
}

Assembly copied(Assembly model, const std::vector<Copy>& copies) {
  if (std::ssize(model.parts) * std::ssize(copies) > kMostParts) {
    refuse("{} copies of {} parts are past the limit of {}", copies.size(), model.parts.size(),
           kMostParts);
  }
  const int to_white = whiten_shapes(model.shapes, copies);
  std::vector<Part> parts;
  parts.reserve(model.parts.size() * copies.size());
  for (size_t index = 0; index < copies.size(); ++index) {
    const Copy& copy = copies[index];
    for (const Part& part : model.parts) {
      const NodeTransform placed = copy.transform * NodeTransform::from_rows(part.matrix);
      if (!placed.is_within(kFarthest)) {
        refuse("part {} has a position or a scale past the limit of 10^9", parts.size());
      }
      parts.push_back({.name = name_of_copy(model, part, copies, index),
                       .shape = part.shape + (copy.color ? to_white : 0),
                       .matrix = placed.rows(),
                       .tint = copy.color.value_or(part.tint)});
    }
  }
  model.parts = std::move(parts);
  return model;
}

}  // namespace twinbit::detail::scene
