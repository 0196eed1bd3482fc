// A model's poses, vertices and bounds, which twinbit/crowd/model.py wraps.
#include <nanobind/stl/pair.h>

#include <algorithm>

#include "call.h"
#include "modules.h"
#include "records/crowd.h"
#include "records/typed.h"
#include "rows.h"
#include "twinbit/skinning.h"

namespace twinbit::python {
namespace {

using namespace nb::literals;
using namespace records;

/// Enough to fill a GPU, and few enough that the palettes on the way to vertices stay small.
constexpr int64_t kFloatsInBatch = int64_t{1} << 23;

/// Calls `work(where, times, rows)` to fill a row of `row_shape` for each of the times.
template <class Work>
AnyObject for_each_time(nb::handle times, const Shape& row_shape, nb::handle out, nb::handle device,
                        const Work& work) {
  Call call(device);
  const AnyView given = call.input(times, Type::float64);
  Shape shape = given.shape();
  for (const int64_t side : row_shape) shape = shape.with_axis(shape.rank(), side);
  const Output result = call.output(Type::float32, shape, out);
  call.run([&](const Placement& where) {
    fill_in_rows(where, result.view, row_shape.rank(),
                 [&](const AnyView& rows) { work(where, in_rows(where, given, 0), rows); });
  });
  return call.finish(result);
}

PoseOptions options_of(int clip, bool loop, nb::handle root_motion) {
  return {.clip = clip,
          .loop = loop,
          .root_motion = from_python<RootMotion>(root_motion, "root_motion")};
}

AnyObject pose_at(const Model& model, int clip, nb::handle times, bool loop, nb::handle root_motion,
                  nb::handle output, nb::handle out, nb::handle device) {
  PoseOptions options = options_of(clip, loop, root_motion);
  options.output = from_python<PoseOutput>(output, "output");
  return for_each_time(times, pose_shape(model, options.output, 0).without_axis(0), out, device,
                       [&](const Placement& where, const AnyView& each, const AnyView& rows) {
                         pose(where, model, each, rows, options);
                       });
}

Poses poses_on_device(const Placement& where, const Model& model, const AnyView& times,
                      PoseOptions options, Device beside) {
  const auto posed = [&](PoseOutput output) {
    options.output = output;
    const Array<float> poses(pose_shape(model, output, times.count()), where.device_for(beside));
    pose(where, model, times, poses, options);
    return poses;
  };
  Poses poses{.palettes = posed(PoseOutput::palette)};
  if (model.summary().morph_weights > 0) poses.morph_weights = posed(PoseOutput::morph_weights);
  return poses;
}

AnyObject vertices_at(const Model& model, int clip, nb::handle times, bool loop,
                      nb::handle root_motion, bool are_normals, nb::handle out, nb::handle device) {
  const PoseOptions options = options_of(clip, loop, root_motion);
  const int64_t vertices = model.summary().vertices;
  const int64_t floats_each = 6 * vertices + pose_shape(model, PoseOutput::palette, 1).count();
  const int64_t batch = kFloatsInBatch / (floats_each + 1) + 1;
  const auto work = [&](const Placement& where, const AnyView& each, const AnyView& rows) {
    for (int64_t begin = 0; begin < each.count() && !is_interrupted(); begin += batch) {
      const int64_t end = std::min(begin + batch, each.count());
      const Poses poses =
          poses_on_device(where, model, each.slice(0, begin, end), options, rows.device());
      Skinned skinned{.positions = rows.slice(0, begin, end)};
      if (are_normals) {
        skinned.normals = skinned.positions;
        skinned.positions = Array<float>(skinned.normals.shape(), poses.palettes.device());
      }
      skin(where, model, poses, skinned);
    }
  };
  return for_each_time(times, {vertices, 3}, out, device, work);
}

Poses poses_in(Call& call, nb::handle palettes, nb::handle morph_weights) {
  Poses poses{.palettes = call.input(palettes, Type::float32)};
  if (!morph_weights.is_none()) poses.morph_weights = call.input(morph_weights, Type::float32);
  return poses;
}

int64_t count_of(const Poses& poses) {
  return poses.palettes.rank() > 0 ? poses.palettes.shape()[0] : 0;
}

std::pair<AnyObject, AnyObject> skin_poses(const Model& model, nb::handle palettes,
                                           nb::handle morph_weights, nb::handle positions_out,
                                           nb::handle normals_out, nb::handle device) {
  Call call(device);
  const Poses poses = poses_in(call, palettes, morph_weights);
  const Shape shape{count_of(poses), model.summary().vertices, 3};
  const Output positions = call.output(Type::float32, shape, positions_out);
  const Output normals = call.output(Type::float32, shape, normals_out);
  call.run(
      [&](const Placement& where) { skin(where, model, poses, {positions.view, normals.view}); });
  return {call.finish(positions), call.finish(normals)};
}

AnyObject bound_poses(const Model& model, nb::handle palettes, nb::handle morph_weights,
                      nb::handle out, nb::handle device) {
  Call call(device);
  const Poses poses = poses_in(call, palettes, morph_weights);
  const Output boxes = call.output(Type::float32, {count_of(poses), 2, 3}, out);
  call.run([&](const Placement& where) { pose_bounds(where, model, poses, boxes.view); });
  return call.finish(boxes);
}

}  // namespace

void bind_posing(nb::module_& module) {
  module.def("pose", pose_at, "model"_a, "clip"_a, "times"_a.none(), "loop"_a, "root_motion"_a,
             "output"_a, "out"_a.none(), "device"_a.none());
  module.def("pose_vertices", vertices_at, "model"_a, "clip"_a, "times"_a.none(), "loop"_a,
             "root_motion"_a, "are_normals"_a, "out"_a.none(), "device"_a.none());
  module.def("skin", skin_poses, "model"_a, "palettes"_a, "morph_weights"_a.none(),
             "positions"_a.none(), "normals"_a.none(), "device"_a.none());
  module.def("pose_bounds", bound_poses, "model"_a, "palettes"_a, "morph_weights"_a.none(),
             "out"_a.none(), "device"_a.none());
}

}  // namespace twinbit::python
