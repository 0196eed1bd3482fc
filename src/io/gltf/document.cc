#include "io/gltf/document.h"

#include <algorithm>
#include <array>

#include "io/file_errors.h"
#include "io/gltf/glb_format.h"
#include "io/gltf/meshopt.h"
#include "io/gltf/uri.h"
#include "io/size_limits.h"
#include "io/text/scanning.h"
#include "io/text/text_file.h"

namespace twinbit::detail {
namespace {

constexpr std::array<std::string_view, 4> kReadExtensions = {
    "KHR_mesh_quantization", "KHR_draco_mesh_compression", "EXT_meshopt_compression",
    "KHR_meshopt_compression"};
/// How the names begin of those that bear only on looks.
constexpr std::array<std::string_view, 11> kHarmlessExtensions = {
    "KHR_materials_", "KHR_texture_",     "KHR_lights_",    "KHR_techniques_",
    "EXT_texture_",   "EXT_lights_",      "EXT_materials_", "MSFT_texture_",
    "MSFT_packing_",  "ADOBE_materials_", "GOOGLE_texture_"};

void check_features(const JsonValue& root, std::string_view also_read) {
  if (!root["asset"].exists()) unsupported("it is JSON, but not glTF: it has no \"asset\"");
  const JsonValue version = root["asset"]["version"];
  if (!version.text().starts_with("2.")) {
    unsupported("glTF {} is not read; export it as glTF 2.0", in_quotes(version.text()));
  }
  const JsonValue required = root["extensionsRequired"];
  for (int64_t index = 0; index < required.size(); ++index) {
    const std::string_view name = required.at(index).text();
    const auto begins_name = [&](std::string_view prefix) { return name.starts_with(prefix); };
    if (name != also_read && std::ranges::count(kReadExtensions, name) == 0 &&
        std::ranges::none_of(kHarmlessExtensions, begins_name)) {
      unsupported("it requires the extension {}, which is not read; export it without that",
                  in_quotes(name));
    }
  }
}

std::string read_bytes(InputFile& file, int64_t count) {
  if (count > file.remaining()) truncated();
  std::string bytes(count, '\0');
  file.read(bytes.data(), count);
  return bytes;
}

/// The next chunk, or nothing if it is of another type.
std::optional<std::string> read_chunk(InputFile& file, std::string_view type) {
  const std::string header = read_bytes(file, kChunkHeaderBytes);
  if (!header.ends_with(type)) return std::nullopt;
  return read_bytes(file, little_endian(header, 0, 4));
}

}  // namespace

GltfDocument::GltfDocument(InputFile& file, std::filesystem::path folder,
                           std::string_view also_read)
    : folder_(std::move(folder)) {
  if (file.head(kGlbSignature.size()) == kGlbSignature) {
    read_glb(file);
  } else {
    root_ = JsonValue::parse(read_text(file, kMaxJsonBytes));
  }
  check_features(root_, also_read);
}

void GltfDocument::read_glb(InputFile& file) {
  file.seek(0);
  const std::string header = read_bytes(file, kGlbHeaderBytes);
  if (const uint32_t version = little_endian(header, 4, 4); version != kGlbVersion) {
    unsupported("GLB version {} is not read; export it as glTF 2.0", version);
  }
  const int64_t length = little_endian(header, 8, 4);
  if (length > file.size()) truncated();
  const std::optional<std::string> json = read_chunk(file, kJsonChunk);
  if (!json) bad_file("the first chunk of a GLB file must be JSON");
  root_ = JsonValue::parse(*json);
  if (file.position() + kChunkHeaderBytes <= length) binary_chunk_ = read_chunk(file, kBinaryChunk);
}

int64_t GltfDocument::index_in(std::string_view list, const JsonValue& reference) const {
  return reference.index_in(root_[list]);
}

JsonValue GltfDocument::follow(std::string_view list, const JsonValue& reference) const {
  return root_[list].at(index_in(list, reference));
}

std::string_view GltfDocument::bytes_of_view(const JsonValue& view) {
  const JsonValue meshopt = meshopt_extension_of(view);
  if (!meshopt.exists()) return stored_bytes(view);
  if (const auto found = unpacked_views_.find(view.place()); found != unpacked_views_.end()) {
    return found->second;
  }
  const std::string_view packed = stored_bytes(meshopt);
  const bool has_fall_back = follow("buffers", view["buffer"])["uri"].exists();
  if (has_fall_back && !too_new_in_meshopt(view, packed).empty()) return stored_bytes(view);
  count_held(view["byteLength"].whole());
  return unpacked_views_[view.place()] = decode_meshopt(view, packed);
}

std::string GltfDocument::bytes_of_image(const JsonValue& image) {
  const JsonValue uri = image["uri"];
  if (uri.exists()) return read_uri(uri.text(), folder_, kMaxHeldFileBytes);
  return std::string(bytes_of_view(follow("bufferViews", image["bufferView"])));
}

std::string_view GltfDocument::stored_bytes(const JsonValue& owner) {
  const int64_t index = index_in("buffers", owner["buffer"]);
  if (!buffers_.contains(index)) buffers_.emplace(index, load_buffer(index));
  const std::string_view buffer = buffers_[index];
  const int64_t offset = owner["byteOffset"].whole_or(0);
  const int64_t length = owner["byteLength"].whole();
  if (offset + length > std::ssize(buffer)) {
    bad_file("{} ends at byte {}, but its buffer has {}", owner.place(), offset + length,
             buffer.size());
  }
  return buffer.substr(offset, length);
}

void GltfDocument::count_held(int64_t bytes) {
  held_bytes_ += bytes;
  if (held_bytes_ > kMaxHeldFileBytes) {
    bad_file("the buffers, unpacked, are past the limit of {} GiB", kMaxHeldFileBytes >> 30);
  }
}

std::string GltfDocument::load_buffer(int64_t index) {
  const JsonValue buffer = root_["buffers"].at(index);
  const int64_t length = buffer["byteLength"].whole();
  count_held(length);
  std::string bytes;
  if (const JsonValue uri = buffer["uri"]; uri.exists()) {
    bytes = naming_file(buffer.place(), [&] { return read_uri(uri.text(), folder_, length); });
  } else if (index == 0 && binary_chunk_) {
    bytes = std::move(*binary_chunk_);
  } else {
    bad_file("{} is missing: it has no uri, and is not a GLB's binary chunk", buffer.place());
  }
  if (std::ssize(bytes) < length) {
    bad_file("{} is truncated: it has {} of its {} bytes", buffer.place(), bytes.size(), length);
  }
  bytes.resize(length);
  return bytes;
}

}  // namespace twinbit::detail
