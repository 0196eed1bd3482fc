#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/gltf/document.h"
#include "twinbit/material.h"

namespace twinbit::detail {

/// Decodes the images that materials use, each once. One that cannot be read gets a warning.
/// `use` is what a material has for a texture, such as its "baseColorTexture".
class TextureReader {
 public:
  explicit TextureReader(GltfDocument& document) : document_(&document) {}

  /// Its index among `textures`, or -1.
  int keep(const JsonValue& use);
  /// Of red, green and blue as they are stored, from 0 to 1.
  std::optional<std::array<float, 3>> mean(const JsonValue& use);

  std::vector<Texture> textures;
  std::vector<std::string> warnings;

 private:
  /// An index into "images", or -1.
  int64_t image_of(const JsonValue& use) const;
  std::optional<Texture> decode(int64_t index);

  GltfDocument* document_;
  std::map<int64_t, int> kept_;
  std::map<int64_t, std::optional<std::array<float, 3>>> means_;
  int64_t pixels_so_far_ = 0;
};

}  // namespace twinbit::detail
