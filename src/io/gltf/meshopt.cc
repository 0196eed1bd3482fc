// The decoders assert what they need of their arguments, so all of that is checked here first.
#include "io/gltf/meshopt.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>

#include "io/file_errors.h"
#include "io/text/scanning.h"

namespace twinbit::detail {
namespace {

struct Strides {
  int64_t step;
  int64_t most;
};

struct Mode {
  std::string_view name;
  Strides strides;
  /// A stream's first byte is a tag for the mode, and then a version in the low four bits.
  int tag;
  int newest_version;
  /// The most bytes that one packed byte stands for, in versions 0 and 1.
  std::array<int64_t, 2> expansion;
  int (*decode)(void*, size_t, size_t, const unsigned char*, size_t);
};

constexpr int kNewestAttributes = MESHOPTIMIZER_VERSION >= 230 ? 1 : 0;

// Two bits can stand for 16 bytes of attributes, and in version 1 for 256. A triangle, or a lone
// index, takes at least a byte.
constexpr std::array<Mode, 3> kModes = {{
    {"ATTRIBUTES", {4, 256}, 0xA, kNewestAttributes, {64, 1024}, meshopt_decodeVertexBuffer},
    {"TRIANGLES", {2, 4}, 0xE, 1, {12, 12}, meshopt_decodeIndexBuffer},
    {"INDICES", {2, 4}, 0xD, 1, {4, 4}, meshopt_decodeIndexSequence},
}};

struct Filter {
  std::string_view name;
  Strides strides;
  void (*decode)(void*, size_t, size_t);
};

constexpr std::array<Filter, 3> kFilters = {{
    {"OCTAHEDRAL", {4, 8}, meshopt_decodeFilterOct},
    {"QUATERNION", {8, 8}, meshopt_decodeFilterQuat},
    {"EXPONENTIAL", {4, 256}, meshopt_decodeFilterExp},
}};

void check_stride(const JsonValue& extension, std::string_view user, Strides strides) {
  const int64_t stride = extension["byteStride"].whole();
  if (stride == 0 || stride % strides.step != 0 || stride > strides.most) {
    bad_file("{}.byteStride is {}, but {} needs a multiple of {}, up to {}", extension.place(),
             stride, user, strides.step, strides.most);
  }
}

const Mode& mode_of(const JsonValue& extension) {
  const std::string_view name = extension["mode"].text();
  const auto* mode = std::ranges::find(kModes, name, &Mode::name);
  if (mode == kModes.end()) {
    bad_file("{}.mode is {}, but must be ATTRIBUTES, TRIANGLES or INDICES", extension.place(),
             in_quotes(name));
  }
  check_stride(extension, name, mode->strides);
  return *mode;
}

/// Null for none.
const Filter* filter_of(const JsonValue& extension, const Mode& mode) {
  const std::string_view name = extension["filter"].text_or("NONE");
  if (name == "NONE") return nullptr;
  const auto* filter = std::ranges::find(kFilters, name, &Filter::name);
  if (filter == kFilters.end() || mode.name != "ATTRIBUTES") {
    bad_file("{}.filter is {}, which is no filter of {}", extension.place(), in_quotes(name),
             mode.name);
  }
  check_stride(extension, name, filter->strides);
  return filter;
}

int version_of(const JsonValue& extension, const Mode& mode, std::string_view packed) {
  const uint8_t first = packed.empty() ? 0 : packed[0];
  if (first >> 4 != mode.tag) {
    bad_file("{} is damaged: its data is not of the mode {}", extension.place(), mode.name);
  }
  return first & 15;
}

}  // namespace

JsonValue meshopt_extension_of(const JsonValue& view) {
  const JsonValue extensions = view["extensions"];
  const JsonValue newer = extensions["KHR_meshopt_compression"];
  return newer.exists() ? newer : extensions["EXT_meshopt_compression"];
}

std::string too_new_in_meshopt(const JsonValue& view, std::string_view packed) {
  const JsonValue extension = meshopt_extension_of(view);
  if (extension["filter"].text_or("") == "COLOR") return "the filter COLOR";
  const Mode& mode = mode_of(extension);
  const int version = version_of(extension, mode, packed);
  return version > mode.newest_version ? fmt::format("version {} of {}", version, mode.name) : "";
}

std::string decode_meshopt(const JsonValue& view, std::string_view packed) {
  const JsonValue extension = meshopt_extension_of(view);
  if (const std::string feature = too_new_in_meshopt(view, packed); !feature.empty()) {
    unsupported(
        "{} uses {}, which meshoptimizer {}.{} does not decode; export it with "
        "EXT_meshopt_compression, or with fall-back buffers",
        extension.place(), feature, MESHOPTIMIZER_VERSION / 1000,
        MESHOPTIMIZER_VERSION % 1000 / 10);
  }
  const Mode& mode = mode_of(extension);
  const Filter* filter = filter_of(extension, mode);
  const int64_t count = extension["count"].whole();
  const int64_t stride = extension["byteStride"].whole();
  const int64_t length = view["byteLength"].whole();
  if (count * stride != length) {
    bad_file("{} has {} elements of {} bytes, but its view has {} bytes", extension.place(), count,
             stride, length);
  }
  if (mode.name == "TRIANGLES" && count % 3 != 0) {
    bad_file("{}.count is {}, which is not 3 for each triangle", extension.place(), count);
  }
  if (length > std::ssize(packed) * mode.expansion.at(version_of(extension, mode, packed))) {
    bad_file("{} promises {} bytes, which is more than its {} can stand for", extension.place(),
             length, packed.size());
  }
  std::string bytes(length, '\0');
  if (mode.decode(bytes.data(), count, stride,
                  reinterpret_cast<const unsigned char*>(packed.data()), packed.size()) != 0) {
    bad_file("{} is damaged: its data does not decode to {} elements", extension.place(), count);
  }
  if (filter != nullptr) filter->decode(bytes.data(), count, stride);
  return bytes;
}

}  // namespace twinbit::detail
