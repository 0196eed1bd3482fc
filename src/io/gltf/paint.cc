#include "io/gltf/paint.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/portable_math.h"
#include "io/file_errors.h"

namespace twinbit::detail {
namespace {

constexpr double kLargestCoordinate = 1e9;

/// Exporters overshoot, by rounding or by design.
float fraction(double number) {
  return static_cast<float>(std::clamp(number, 0., 1.));
}

Color read_color(const JsonValue& factor) {
  std::array<double, 4> rgba{1, 1, 1, 1};
  factor.read_numbers(rgba);
  return {fraction(rgba[0]), fraction(rgba[1]), fraction(rgba[2])};
}

Material read_metal(const JsonValue& terms, TextureReader& textures) {
  Material material{.color = read_color(terms["baseColorFactor"]),
                    .roughness = fraction(terms["roughnessFactor"].number_or(1)),
                    .metallic = fraction(terms["metallicFactor"].number_or(1))};
  // With a texture the factors are mostly 1, which alone would make everything rough metal.
  if (const JsonValue use = terms["metallicRoughnessTexture"]; use.exists()) {
    const Color plain{0, Material{}.roughness, Material{}.metallic};
    const Color mean = textures.mean(use).value_or(plain);
    material.roughness *= mean[1];
    material.metallic *= mean[2];
  }
  return material;
}

Material read_glossy(const JsonValue& terms) {
  Material material{.color = read_color(terms["diffuseFactor"])};
  if (!terms["specularGlossinessTexture"].exists()) {
    material.roughness = 1 - fraction(terms["glossinessFactor"].number_or(1));
  }
  return material;
}

/// With KHR_texture_transform applied, by which gltfpack also undoes its quantising.
std::vector<std::array<float, 2>> read_coordinates(Primitive& primitive, const JsonValue& use) {
  const JsonValue transform = use["extensions"]["KHR_texture_transform"];
  const std::vector<float> stored =
      primitive.texture_coordinates(transform["texCoord"].whole_or(use["texCoord"].whole_or(0)));
  std::array<double, 2> offset{0, 0};
  std::array<double, 2> scale{1, 1};
  transform["offset"].read_numbers(offset);
  transform["scale"].read_numbers(scale);
  const double turns = transform["rotation"].number_or(0) / (2 * std::numbers::pi);
  const double sine = portable::sin_turns(turns);
  const double cosine = portable::cos_turns(turns);

  std::vector<std::array<float, 2>> coordinates(stored.size() / 2);
  for (size_t vertex = 0; vertex < coordinates.size(); ++vertex) {
    const double u = stored[2 * vertex] * scale[0];
    const double v = stored[2 * vertex + 1] * scale[1];
    const std::array moved{offset[0] + cosine * u + sine * v, offset[1] - sine * u + cosine * v};
    if (!(std::abs(moved[0]) <= kLargestCoordinate) ||
        !(std::abs(moved[1]) <= kLargestCoordinate)) {
      bad_file("{} has a coordinate that is not within 10^9 of 0", use.place());
    }
    coordinates[vertex] = {static_cast<float>(moved[0]), static_cast<float>(moved[1])};
  }
  return coordinates;
}

}  // namespace

Paint read_paint(const GltfDocument& document, Primitive& primitive, TextureReader& textures) {
  Paint paint{.colors = primitive.colors()};
  if (!primitive.material().exists()) {
    // glTF's own default is white, rough metal, in which a shape is hard to make out.
    if (!paint.colors.empty()) paint.material.color = {1, 1, 1};
    return paint;
  }
  const JsonValue material = document.follow("materials", primitive.material());
  const JsonValue metal = material["pbrMetallicRoughness"];
  const JsonValue glossy = material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
  if (glossy.exists()) {
    paint.material = read_glossy(glossy);
  } else if (material["extensions"]["KHR_materials_unlit"].exists()) {
    paint.material = {.color = read_color(metal["baseColorFactor"]), .roughness = 1};
  } else {
    paint.material = read_metal(metal, textures);
  }
  paint.material.is_double_sided = material["doubleSided"].is_true();

  const JsonValue use = glossy.exists() ? glossy["diffuseTexture"] : metal["baseColorTexture"];
  if (use.exists()) paint.texture_coordinates = read_coordinates(primitive, use);
  if (!paint.texture_coordinates.empty()) paint.material.texture = textures.keep(use);
  if (paint.material.texture < 0) paint.texture_coordinates = {};
  return paint;
}

std::vector<std::string> warnings_of(const TextureReader& textures,
                                     const std::filesystem::path& model) {
  std::vector<std::string> warnings = textures.warnings;
  for (std::string& warning : warnings) warning = fmt::format("{}: {}", model.string(), warning);
  return warnings;
}

}  // namespace twinbit::detail
