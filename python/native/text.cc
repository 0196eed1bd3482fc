// What twinbit/text.py is made of.
#include "twinbit/text.h"

#include <nanobind/stl/string.h>

#include "arguments.h"
#include "call.h"
#include "modules.h"
#include "numpy_arrays.h"

namespace twinbit::python {
namespace {

using namespace nb::literals;

nb::object to_python(const FontName& font) {
  const nb::object file = nb::module_::import_("os").attr("fsdecode")(nb::bytes(font.file.c_str()));
  return nb::make_tuple(nb::bytes(font.name.c_str()), file, font.face);
}

nb::object pixels_of(const Lettering& lettering, nb::handle device) {
  Array<uint8_t> coverage;
  Call(device).run([&](const Placement& where) { coverage = rasterize(lettering.sheet, where); });
  return to_numpy(coverage);
}

nb::list warnings_of(const Lettering& lettering) {
  nb::list warnings;
  for (const std::string& warning : lettering.warnings) warnings.append(nb::bytes(warning.c_str()));
  return warnings;
}

void open_font(Font* font, const nb::bytes& file_or_name, nb::handle face) {
  const std::string text(file_or_name.c_str(), file_or_name.size());
  const bool is_file = !face.is_none();
  const int number = is_file ? to_number<int>("face", face) : 0;
  new (font)
      Font(without_gil([&] { return is_file ? Font::read(text, number) : Font::open(text); }));
}

nb::object draw(const Font& font, const nb::bytes& text, nb::handle size, bool fall_back,
                nb::handle device) {
  const std::string_view bytes(text.c_str(), text.size());
  const TextOptions options{to_number<double>("size", size), fall_back};
  const TextLayout layout = without_gil([&] { return lay_out_text(font, bytes, options); });
  return nb::make_tuple(pixels_of(layout, device), warnings_of(layout));
}

nb::object pack(const Font& font, const nb::bytes& characters, nb::handle size, bool fall_back,
                nb::handle width, nb::handle padding, nb::handle device) {
  const std::string_view bytes(characters.c_str(), characters.size());
  const TextOptions options{to_number<double>("size", size), fall_back};
  const PackOptions packing{to_number<int>("width", width), to_number<int>("padding", padding)};
  const Atlas atlas = without_gil([&] { return lay_out_atlas(font, bytes, options, packing); });
  nb::list glyphs;
  for (const auto& [character, box, advance, index] : atlas.glyphs) {
    glyphs.append(nb::make_tuple(uint32_t{character}, box.x, box.y, box.width, box.height, box.left,
                                 box.top, advance, index));
  }
  nb::list fonts;
  for (const FontName& name : atlas.fonts) fonts.append(to_python(name));
  const auto [ascent, descent, line_height] = atlas.metrics;
  return nb::make_tuple(pixels_of(atlas, device), warnings_of(atlas), glyphs, fonts,
                        nb::make_tuple(ascent, descent, line_height));
}

}  // namespace

void bind_text(nb::module_& module) {
  nb::class_<Font>(module, "FontHandle", "What twinbit.Font holds.")
      .def("__init__", open_font, "file_or_name"_a, "face"_a.none())
      .def(
          "name", [](const Font& font) { return to_python(font.name()); },
          nb::sig("def name(self) -> tuple[bytes, str, int]"))
      .def("draw", draw, "text"_a, "size"_a.none(), "fall_back"_a, "device"_a.none(),
           nb::sig("def draw(self, text: bytes, size: float, fall_back: bool, device: Device) "
                   "-> tuple[typing.Any, list[bytes]]"))
      .def("pack", pack, "characters"_a, "size"_a.none(), "fall_back"_a, "width"_a.none(),
           "padding"_a.none(), "device"_a.none(),
           nb::sig("def pack(self, characters: bytes, size: float, fall_back: bool, width: int, "
                   "padding: int, device: Device) -> tuple[typing.Any, ...]"));
}

}  // namespace twinbit::python
