// What twinbit/_files.py wraps.
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/typing.h>

#include "arguments.h"
#include "call.h"
#include "image_call.h"
#include "modules.h"
#include "numpy_arrays.h"
#include "twinbit/io.h"

namespace twinbit::python {
namespace {

using namespace nb::literals;
using Path = std::filesystem::path;

nb::any read_file(const Path& path, bool apply_orientation) {
  const Image image = without_gil([&] { return read_image(path, {apply_orientation}); });
  for (const std::string& warning : image.warnings) warn(warning);
  return nb::borrow<nb::any>(
      nb::make_tuple(to_numpy(image.pixels), name_of(image.layout), name_of(image.format),
                     nb::bytes(image.icc_profile.data(), image.icc_profile.size()), image.scan));
}

void write_file(const Path& path, nb::handle pixels, nb::handle layout,
                std::optional<std::string_view> format, nb::handle quality,
                const nb::bytes& icc_profile, const std::optional<ScanHeader>& scan) {
  WriteOptions options{.quality = to_number<int>("quality", quality)};
  if (format) options.format = to_enum<FileFormat>("format", *format);
  const nb::str cpu("cpu");  // It is written there, so the array's stream is waited for.
  Call call(cpu);
  const Operand& given = call.add(Operand::to_read(pixels, Use::colors));
  const auto* profile = static_cast<const uint8_t*>(icc_profile.data());
  Image image{.layout = layout_of(given, layout),
              .icc_profile = {profile, profile + icc_profile.size()},
              .scan = scan};
  std::vector<std::string> warnings;
  call.run([&](const Placement& /*where*/) {
    // An `Image` takes an array, not a view. This spares a copy of one that is packed already.
    if (given.view.is_packed()) {
      static_cast<AnyView&>(image.pixels) = given.view;
    } else {
      image.pixels = given.view.to(Device::cpu());
    }
    warnings = write_image(path, image, options);
  });
  for (const std::string& warning : warnings) warn(warning);
}

ScanHeader after_resize(const ScanHeader& header, const std::array<int64_t, 3>& from,
                        const std::array<int64_t, 3>& to) {
  if (std::ranges::min(from) < 1 || std::ranges::min(to) < 1)
    refuse_value("after_resize: each side must be at least 1");
  const Size input{from[2], from[1], from[0]};
  return header.after_resize(input, resize_geometry(input, {to[2], to[1], to[0]}));
}

}  // namespace

void bind_files(nb::module_& module) {
  nb::class_<ScanHeader>(
      module, "ScanHeader",
      "What a NIfTI file says beside its voxels: where they lie, and their scale.")
      .def(nb::init<>(), "Voxels of 1 mm along the world's axes, the first at the origin.")
      .def_prop_ro("spacing_mm", &ScanHeader::spacing_mm, "The size of a voxel along x, y and z.")
      .def("after_resize", after_resize, "old_shape"_a, "new_shape"_a,
           "The header of the same scan after a resize, so that it lies in the same place.");
  module.def("read_file", read_file, "path"_a, "apply_orientation"_a);
  module.def("write_file", write_file, "path"_a, "pixels"_a.none(), "layout"_a.none(),
             "format"_a.none(), "quality"_a, "icc_profile"_a, "scan"_a.none());
}

}  // namespace twinbit::python
