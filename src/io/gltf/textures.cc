#include "io/gltf/textures.h"

#include "io/file_errors.h"
#include "io/gltf/texture_image.h"
#include "io/text/scanning.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kMaxTexturePixels = int64_t{1} << 30;

std::string name_of(const JsonValue& image) {
  const std::string_view uri = image["uri"].text_or("");
  const bool is_file = !uri.empty() && lower_case(uri.substr(0, 5)) != "data:";
  return std::string(is_file ? uri : image["name"].text_or(image.place()));
}

}  // namespace

int TextureReader::keep(const JsonValue& use) {
  const int64_t image = image_of(use);
  const auto [found, is_new] = kept_.try_emplace(image, -1);
  if (!is_new) return found->second;
  if (std::optional<Texture> texture = decode(image)) {
    found->second = static_cast<int>(textures.size());
    textures.push_back(std::move(*texture));
  }
  return found->second;
}

std::optional<std::array<float, 3>> TextureReader::mean(const JsonValue& use) {
  const int64_t image = image_of(use);
  const auto [found, is_new] = means_.try_emplace(image);
  if (!is_new) return found->second;
  if (const std::optional<Texture> texture = decode(image)) {
    std::array<int64_t, 3> sums{};
    for (size_t at = 0; at < texture->pixels.size(); at += 3) {
      for (int channel = 0; channel < 3; ++channel) sums[channel] += texture->pixels[at + channel];
    }
    std::array<float, 3>& means = found->second.emplace();
    const double full = 255. * texture->width * texture->height;
    for (int channel = 0; channel < 3; ++channel) {
      means[channel] = static_cast<float>(static_cast<double>(sums[channel]) / full);
    }
  }
  return found->second;
}

int64_t TextureReader::image_of(const JsonValue& use) const {
  if (!use.exists()) return -1;
  const JsonValue texture = document_->follow("textures", use["index"]);
  const JsonValue extensions = texture["extensions"];
  // The last ones cannot be decoded, but the warning then names the image.
  for (const JsonValue& owner :
       {texture, extensions["EXT_texture_webp"], extensions["KHR_texture_basisu"],
        extensions["EXT_texture_avif"], extensions["MSFT_texture_dds"]}) {
    if (owner["source"].exists()) return document_->index_in("images", owner["source"]);
  }
  return -1;
}

std::optional<Texture> TextureReader::decode(int64_t index) {
  if (index < 0) return std::nullopt;
  const JsonValue image = document_->root()["images"].at(index);
  std::string name = name_of(image);
  try {
    if (pixels_so_far_ >= kMaxTexturePixels) {
      bad_file("those before it reach the limit of {} pixels", kMaxTexturePixels);
    }
    Texture texture = decode_texture(document_->bytes_of_image(image));
    pixels_so_far_ += int64_t{texture.width} * texture.height;
    texture.name = std::move(name);
    return texture;
  } catch (const Error& error) {
    warnings.push_back(
        fmt::format("the texture {} is left out: {}", in_quotes(name), error.what()));
    return std::nullopt;
  }
}

}  // namespace twinbit::detail
