#pragma once

#include "twinbit/array.h"
#include "twinbit/material.h"

namespace twinbit::detail::render {

/// All of a scene's textures. They become layers of one size, so that one draw call reaches any.
class TextureList {
 public:
  /// Returns the first one's layer. They must outlive the list.
  int add(const std::vector<Texture>& textures);
  /// uint8 (layers, side, side, 4), with at least one layer. Throws if there are too many.
  Array<uint8_t> layers(int most_layers) const;

 private:
  std::vector<const Texture*> textures_;
};

}  // namespace twinbit::detail::render
