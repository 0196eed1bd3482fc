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

/// Appends the reader's warnings, each led by the model's name, if there is a list to take them.
void pass_warnings(const TextureReader& textures, const std::filesystem::path& model,
                   std::vector<std::string>* warnings);

}  // namespace twinbit::detail
