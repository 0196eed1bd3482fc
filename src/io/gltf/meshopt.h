// Buffer views that EXT_meshopt_compression or KHR_meshopt_compression has packed.
#pragma once

#include <string>
#include <string_view>

#include "io/gltf/json_value.h"

namespace twinbit::detail {

/// The extension's object in an item of "bufferViews", which does not exist in a plain one.
JsonValue meshopt_extension_of(const JsonValue& view);

/// What the view uses that is newer than the decoder, in words; or empty.
std::string too_new_in_meshopt(const JsonValue& view, std::string_view packed);

/// The view's "byteLength" bytes. Refuses, before it allocates, more than `packed` can stand for.
std::string decode_meshopt(const JsonValue& view, std::string_view packed);

}  // namespace twinbit::detail
