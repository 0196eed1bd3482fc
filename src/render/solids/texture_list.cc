#include "render/solids/texture_list.h"

#include <algorithm>
#include <bit>

#include "core/fail.h"
#include "twinbit/image.h"

namespace twinbit::detail::render {
namespace {

constexpr int64_t kMostSide = 2048;
constexpr int64_t kMostTexels = int64_t{32} << 20;
// What `Vertex::finish` can name.
constexpr int kMostLayers = 4095;

}  // namespace

int TextureList::add(const std::vector<Texture>& textures) {
  const auto first = static_cast<int>(textures_.size());
  for (const Texture& texture : textures) textures_.push_back(&texture);
  return first;
}

Array<uint8_t> TextureList::layers(int most_layers) const {
  const int64_t count = std::ssize(textures_);
  if (count > std::min(most_layers, kMostLayers)) {
    refuse("Renderer: the scene has {} textures, but this device draws at most {}", count,
           std::min(most_layers, kMostLayers));
  }
  int64_t side = 1;
  for (const Texture* texture : textures_)
    side =
        std::max<int64_t>(side, std::bit_ceil<uint32_t>(std::max(texture->width, texture->height)));
  while (side > kMostSide || count * side * side > kMostTexels) side /= 2;

  Array<uint8_t> layers({std::max<int64_t>(count, 1), side, side, 4});
  std::ranges::fill(layers.elements(), 255);
  for (int64_t layer = 0; layer < count; ++layer) {
    const Texture& texture = *textures_[layer];
    resize(Device::cpu(),
           View<uint8_t>::adopt(texture.pixels.data(), {texture.height, texture.width, 3}),
           layers.select(0, layer).slice(2, 0, 3));
  }
  return layers;
}

}  // namespace twinbit::detail::render
