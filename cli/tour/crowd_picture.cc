#include "tour/crowd_picture.h"

#include <algorithm>
#include <cmath>

#include "twinbit/image.h"

namespace twinbit::cli {
namespace {

struct Vector {
  float x, y, z;

  Vector operator+(Vector b) const { return {x + b.x, y + b.y, z + b.z}; }
  Vector operator-(Vector b) const { return {x - b.x, y - b.y, z - b.z}; }
  Vector operator*(float factor) const { return {x * factor, y * factor, z * factor}; }
};

float dot(Vector a, Vector b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

Vector vertex(std::span<const float> numbers, size_t index) {
  return {numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
}

constexpr int kWidth = 960, kHeight = 540;
constexpr int kOversampling = 2;
constexpr int kColumns = kWidth * kOversampling, kRows = kHeight * kOversampling;
constexpr Vector kEye{0, 3.6f, 8.6f}, kAhead{0, -0.28f, -0.96f}, kUp{0, 0.96f, -0.28f};
constexpr float kFocalLength = 1.3f * kColumns;
constexpr Vector kToSun{-0.6f, 0.64f, 0.48f};
constexpr Vector kHaze{0.78f, 0.80f, 0.84f};
constexpr int kShadowTexels = 2048;
constexpr float kShadowMetres = 36;
constexpr float kClearOfOwnShadow = 0.045f;  // Metres along the normal.

/// A column, a row, and the reciprocal of the depth.
Vector seen_by_camera(Vector point) {
  const Vector from_eye = point - kEye;
  const float nearness = 1 / dot(from_eye, kAhead);
  return {0.5f * kColumns + kFocalLength * from_eye.x * nearness,
          0.5f * kRows - kFocalLength * dot(from_eye, kUp) * nearness, nearness};
}

/// Where its shadow falls on the ground, in texels, and its height.
Vector seen_by_sun(Vector point) {
  const Vector ground = point - kToSun * (point.y / kToSun.y);
  return {(ground.x / kShadowMetres + 0.5f) * kShadowTexels,
          ((ground.z + 11) / kShadowMetres + 0.5f) * kShadowTexels, point.y};
}

/// Keeps the greatest z at each pixel, which starts at 0.
class DepthBuffer {
 public:
  DepthBuffer(int columns, int rows)
      : columns_(columns), rows_(rows), greatest_(static_cast<size_t>(columns) * rows) {}

  float at(int column, int row) const {
    const bool inside = column >= 0 && column < columns_ && row >= 0 && row < rows_;
    return inside ? greatest_[row * columns_ + column] : 0;
  }

  /// Calls `paint` with each pixel that a front face wins, and the weights of its corners there.
  template <class Paint>
  void draw(Vector a, Vector b, Vector c, const Paint& paint) {
    const auto area = [](Vector p, Vector q, Vector r) {
      return (r.x - p.x) * (q.y - p.y) - (q.x - p.x) * (r.y - p.y);
    };
    const float whole = area(a, b, c);
    if (whole <= 0) return;
    const auto [left, right] = std::minmax({a.x, b.x, c.x});
    const auto [top, bottom] = std::minmax({a.y, b.y, c.y});
    const int last_row = std::min(rows_ - 1, static_cast<int>(bottom));
    const int last_column = std::min(columns_ - 1, static_cast<int>(right));
    for (int row = std::max(0, static_cast<int>(top)); row <= last_row; ++row) {
      for (int column = std::max(0, static_cast<int>(left)); column <= last_column; ++column) {
        const Vector p{column + 0.5f, row + 0.5f, 0};
        const Vector weights = Vector{area(p, b, c), area(p, c, a), area(p, a, b)} * (1 / whole);
        if (weights.x < 0 || weights.y < 0 || weights.z < 0) continue;
        const float z = dot(weights, {a.z, b.z, c.z});
        float& greatest = greatest_[row * columns_ + column];
        if (z <= greatest) continue;
        greatest = z;
        paint(column, row, weights);
      }
    }
  }

 private:
  int columns_, rows_;
  std::vector<float> greatest_;
};

/// From 0 in full shadow to 1. It is a tent filter over 4 by 4 texels.
float sunlight_at(const DepthBuffer& shadows, Vector point) {
  const Vector texel = seen_by_sun(point) - Vector{0.5f, 0.5f, 0};
  const auto column = static_cast<int>(texel.x), row = static_cast<int>(texel.y);
  float shaded = 0;
  for (int y = row - 1; y <= row + 2; ++y) {
    for (int x = column - 1; x <= column + 2; ++x) {
      if (shadows.at(x, y) > texel.z) {
        shaded += (2 - std::abs(x - texel.x)) * (2 - std::abs(y - texel.y)) / 16;
      }
    }
  }
  return 1 - shaded;
}

void shade(uint8_t* pixel, const DepthBuffer& shadows, Vector point, Vector normal, Tint tint) {
  const float facing = dot(normal, kToSun);
  const float sun = facing > 0 ? facing * sunlight_at(shadows, point) : 0;
  const Vector light =
      Vector{0.95f, 0.82f, 0.62f} * sun + Vector{0.30f, 0.35f, 0.45f} * (0.95f + 0.3f * normal.y);
  const float haze = std::clamp((2 - point.z) / 48, 0.f, 1.f);
  const Vector colour =
      Vector{tint[0] * light.x, tint[1] * light.y, tint[2] * light.z} * (1 - haze) + kHaze * haze;
  for (const float channel : {colour.x, colour.y, colour.z}) {
    *pixel++ = static_cast<uint8_t>(255 * std::sqrt(std::clamp(channel, 0.f, 1.f)));
  }
}

Tint paving(Vector point) {
  const float u = 0.8f * point.x + 0.6f * point.z, v = 0.8f * point.z - 0.6f * point.x;
  const float slab_u = std::floor(u), slab_v = std::floor(v);
  const bool in_joint = u - slab_u < 0.025f || v - slab_v < 0.025f;
  const int slab = static_cast<int>(slab_u * 37 + slab_v * 101);
  const float tone = in_joint ? 0.8f : 0.94f + 0.012f * static_cast<float>(slab * slab % 11);
  return {0.66f * tone, 0.61f * tone, 0.54f * tone};
}

}  // namespace

Array<uint8_t> draw_on_square(const std::vector<TintedMesh>& meshes) {
  DepthBuffer shadows(kShadowTexels, kShadowTexels), depths(kColumns, kRows);
  for (const TintedMesh& mesh : meshes) {
    const auto seen = [&](uint32_t index) { return seen_by_sun(vertex(mesh.positions, index)); };
    for (const auto& [a, b, c] : mesh.triangles) {
      shadows.draw(seen(a), seen(b), seen(c), [](int, int, Vector) {});
    }
  }

  const Array<uint8_t> fine({kRows, kColumns, 3});
  const auto pixel = [&](int column, int row) {
    return fine.data() + 3 * (row * kColumns + column);
  };
  for (const TintedMesh& mesh : meshes) {
    const auto seen = [&](uint32_t index) { return seen_by_camera(vertex(mesh.positions, index)); };
    for (const std::array<uint32_t, 3>& corners : mesh.triangles) {
      // Triangles are too small for perspective to matter within one.
      const auto paint = [&](int column, int row, Vector weights) {
        const auto mixed = [&](std::span<const float> numbers) {
          return vertex(numbers, corners[0]) * weights.x + vertex(numbers, corners[1]) * weights.y +
                 vertex(numbers, corners[2]) * weights.z;
        };
        const Vector normal = mixed(mesh.normals);
        const Vector point = mixed(mesh.positions) + normal * kClearOfOwnShadow;
        shade(pixel(column, row), shadows, point, normal, mesh.tint);
      };
      depths.draw(seen(corners[0]), seen(corners[1]), seen(corners[2]), paint);
    }
  }

  // The horizon is above the picture, so all other rays meet the ground.
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      if (depths.at(column, row) > 0) continue;
      const Vector ray = kAhead * kFocalLength + Vector{column + 0.5f - 0.5f * kColumns, 0, 0} +
                         kUp * (0.5f * kRows - row - 0.5f);
      Vector point = kEye - ray * (kEye.y / ray.y);
      point.y = 0;  // Rounding must not put it under the ground, in shadow.
      shade(pixel(column, row), shadows, point, {0, 1, 0}, paving(point));
    }
  }
  return resize(fine, {.width = kWidth, .height = kHeight});
}

}  // namespace twinbit::cli
