// The records of twinbit.mesh.
#pragma once

#include "records/convert.h"
#include "twinbit/scenery.h"

namespace twinbit::python::records {

/// One field in Python: an array of (height, width, 3).
struct Pixels {
  Texture& texture;
};

template <>
struct Convert<Pixels> {
  static void read(Given given, Pixels& pixels) {
    Texture& texture = pixels.texture;
    Convert<std::vector<uint8_t>>::read(given, texture.pixels);
    const auto shape = from_python<std::array<int, 3>>(
        nb::module_::import_("numpy").attr("shape")(given.value), "the shape of Texture.pixels");
    if (shape[2] != 3) given.refuse("an array of (height, width, 3)");
    texture.height = shape[0];
    texture.width = shape[1];
  }
  static nb::object write(const Pixels& pixels) {
    const Texture& texture = pixels.texture;
    return write_array(texture.pixels.data(), Type::uint8, {texture.height, texture.width, 3});
  }
};

/// An index that is -1 in C++ where it is None in Python.
struct Link {
  int& index;
};

template <>
struct Convert<Link> {
  static void read(Given given, Link& link) {
    link.index = -1;
    if (!given.value.is_none()) records::read(given, link.index);
  }
  static nb::object write(const Link& link) {
    return link.index < 0 ? nb::none() : to_python(link.index);
  }
};

void describe(auto& record, Texture& it) {
  record("mesh.Texture", Pixels{it}, it.name);
}
void describe(auto& record, Paint& it) {
  Material& material = it.material;
  record("mesh.Paint", material.color, material.roughness, material.metallic,
         Link{material.texture}, material.is_double_sided, it.texture_coordinates, it.colors);
}
void describe(auto& record, Surface& it) {
  record("mesh.Surface", it.positions, it.triangles, it.normals, it.paint);
}
void describe(auto& record, PartShape& it) {
  record("mesh.PartShape", it.surfaces, it.name);
}
void describe(auto& record, Part& it) {
  record("mesh.Part", it.shape, it.matrix, it.tint, it.name);
}
void describe(auto& record, Assembly& it) {
  record("mesh.Assembly", it.shapes, it.parts, it.textures);
}
void describe(auto& record, ShipModel& it) {
  record("ocean.ShipModel", it.hull, it.look, it.draft, it.center_of_mass);
}

}  // namespace twinbit::python::records
