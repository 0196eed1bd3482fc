// The records of twinbit.world.
#pragma once

#include "records/convert.h"
#include "twinbit/world.h"

namespace twinbit::python::records {

template <>
struct Choices<Hit::Kind> {
  static constexpr std::string_view kNames[] = {"water", "ship", "part"};
};

void describe(auto& record, Camera& it) {
  record("world.Camera", it.position, it.target, it.field_of_view, it.exposure);
}
void describe(auto& record, CameraSpec& it) {
  record("world.Shot", it.position, it.target, it.follow, it.orbit, it.field_of_view, it.exposure,
         it.time);
}
void describe(auto& record, Sun& it) {
  record("world.Sun", it.bearing, it.elevation, it.clouds, it.visibility);
}
void describe(auto& record, ColorChoice& it) {
  record("world.views.ColorChoice", it.mesh, it.colors);
}

}  // namespace twinbit::python::records
