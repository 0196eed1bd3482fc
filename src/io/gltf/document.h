#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "io/gltf/json_value.h"
#include "io/input_file.h"

namespace twinbit::detail {

/// A glTF 2 or GLB file: its JSON, and its buffers, each of which is loaded when first needed.
class GltfDocument {
 public:
  /// URIs start from `folder`. Refuses a required extension that geometry would need, unless it
  /// is `also_read`, by the caller.
  GltfDocument(InputFile& file, std::filesystem::path folder, std::string_view also_read = {});

  const JsonValue& root() const { return root_; }
  /// The value of `reference`, checked as an index into a top-level list, such as "nodes".
  int64_t index_in(std::string_view list, const JsonValue& reference) const;
  /// The item that it refers to.
  JsonValue follow(std::string_view list, const JsonValue& reference) const;

  /// The bytes of an item of "bufferViews". They are unpacked if need be, and live as long as the
  /// document.
  std::string_view bytes_of_view(const JsonValue& view);
  /// The bytes of an item of "images", still encoded.
  std::string bytes_of_image(const JsonValue& image);

 private:
  void read_glb(InputFile& file);
  /// Of a view, or of its meshopt extension: both name a buffer, an offset and a length.
  std::string_view stored_bytes(const JsonValue& owner);
  void count_held(int64_t bytes);
  std::string load_buffer(int64_t index);

  std::filesystem::path folder_;
  JsonValue root_;
  std::optional<std::string> binary_chunk_;
  std::map<int64_t, std::string> buffers_;
  std::map<std::string, std::string> unpacked_views_;  // By their places.
  int64_t held_bytes_ = 0;
};

}  // namespace twinbit::detail
