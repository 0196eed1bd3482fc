#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/gltf/primitive.h"
#include "io/gltf/textures.h"

namespace twinbit::detail {

/// The primitive's material, with its vertices' colours and, if it has a texture, their
/// coordinates.
Paint read_paint(const GltfDocument& document, Primitive& primitive, TextureReader& textures);

/// The reader's warnings, each led by the model's name.
std::vector<std::string> warnings_of(const TextureReader& textures,
                                     const std::filesystem::path& model);

}  // namespace twinbit::detail
