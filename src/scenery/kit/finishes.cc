#include "scenery/kit/finishes.h"

#include "scenery/kit/chance.h"

namespace twinbit::detail::scenic {
namespace {

// A pattern gives sRGB from 0 to 1, at u rightwards and v downwards, each from 0 to 1.

Vector grey(double level) {
  return {level, level, level};
}
double fraction(double value) {
  return value - std::floor(value);
}
double slab_noise(double u, double v) {
  return cell_noise(static_cast<int64_t>(u), static_cast<int64_t>(v));
}

Vector plating(double u, double v) {
  const double strake = v * 5, butt = fraction(u + std::floor(strake) * 0.375) * 2;
  const bool is_seam = fraction(strake) < 0.02 || fraction(butt) < 0.008;
  const double streak = smooth_ramp(noise(u * 48, 0, 48) * rough_noise(u * 3, v * 3, 3), 0.4, 0.8);
  const double level = 0.95 + 0.05 * slab_noise(butt, strake) - (is_seam ? 0.09 : 0);
  return mix(grey(level), Vector{0.8, 0.68, 0.56}, streak * 0.6);
}

Vector ribbed(double u, double v) {
  const double rib = smooth_ramp(portable::sin_turns(u * 8), -0.2, 0.8);
  return grey(1 - 0.17 * rib - 0.05 * rough_noise(u * 2, v * 2, 2));
}

Vector concrete(double u, double v) {
  const bool is_joint = fraction(u * 4) < 0.016 || fraction(v * 4) < 0.016;
  return grey(0.8 + 0.06 * slab_noise(u * 4, v * 4) + 0.14 * rough_noise(u * 6, v * 6, 6) -
              (is_joint ? 0.16 : 0));
}

Vector paving(double u, double v) {
  const double course = v * 16, stone = fraction(u + std::floor(course) / 16) * 8;
  const bool is_joint = fraction(course) < 0.06 || fraction(stone) < 0.03;
  const double level = 0.8 + 0.12 * slab_noise(stone, course) + 0.08 * rough_noise(u * 4, v * 4, 4);
  return grey(is_joint ? 0.68 : level);
}

Vector facade(double u, double v) {
  const double across = std::abs(fraction(u * 4) - 0.5), down = fraction(v * 4);
  if (across < 0.18 && down > 0.22 && down < 0.7) {
    return across < 0.015 ? grey(0.9) : Vector{0.3, 0.36, 0.44} * (0.5 + slab_noise(u * 4, v * 4));
  }
  const bool is_surround = across < 0.22 && down > 0.18 && down < 0.75;
  return grey(is_surround ? 1 : 0.86 + 0.07 * rough_noise(u * 4, v * 4, 4));
}

Vector foliage(double u, double v) {
  const double light = smooth_ramp(rough_noise(u * 8, v * 8, 8), 0.3, 0.7);
  return mix(Vector{0.55, 0.62, 0.55}, Vector{1, 1, 0.9}, light);
}

Vector country(double u, double v) {
  const double wood = smooth_ramp(rough_noise(u * 5, v * 5, 5), 0.46, 0.54);
  const double grain = noise(u * 96, v * 96, 96);
  return mix(Vector{1, 0.98, 0.9} * (0.9 + 0.1 * grain),
             Vector{0.66, 0.78, 0.68} * (0.7 + 0.3 * grain), wood);
}

struct Recipe {
  float roughness = 0;
  const char* name = "";
  double tile = 0;
  int pixels = 0;
  Vector (*pattern)(double, double) = nullptr;
};

constexpr Recipe kRecipes[] = {
    {0.45f},
    {0.9f},
    {0.12f},
    {0.8f},
    {0.42f, "plating", 12, 256, plating},
    {0.5f, "ribbed", 3.2, 64, ribbed},
    {0.9f, "concrete", 24, 256, concrete},
    {0.8f, "paving", 9, 256, paving},
    {0.8f, "facade", 12, 128, facade},
    {0.95f, "foliage", 7, 64, foliage},
    {1.f, "country", 900, 256, country},
};

const Recipe& recipe_of(Finish finish) {
  return kRecipes[static_cast<size_t>(finish)];
}

}  // namespace

Material material_of(Finish finish) {
  return {.color = {1, 1, 1},
          .roughness = recipe_of(finish).roughness,
          .is_double_sided = finish == Finish::cloth};
}

double tile_of(Finish finish) {
  return recipe_of(finish).tile;
}

Texture texture_of(Finish finish) {
  const Recipe& recipe = recipe_of(finish);
  Texture texture{recipe.name, recipe.pixels, recipe.pixels};
  for (double row = 0; row < recipe.pixels; ++row) {
    for (double column = 0; column < recipe.pixels; ++column) {
      const Vector color = recipe.pattern(column / recipe.pixels, row / recipe.pixels);
      for (const double level : {color.x, color.y, color.z}) {
        texture.pixels.push_back(static_cast<uint8_t>(ramp(level, 0, 1) * 255));
      }
    }
  }
  return texture;
}

}  // namespace twinbit::detail::scenic
