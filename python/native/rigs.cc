// Rigs, and the models that are made of them. twinbit/crowd/model.py wraps these.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/pair.h>

#include "gil.h"
#include "modules.h"
#include "records/crowd.h"
#include "records/typed.h"
#include "twinbit/rig_files.h"

namespace twinbit::python {
namespace {

using namespace nb::literals;
using namespace records;

auto with_remarks(const Rig& rig, const std::vector<std::string>& remarks) {
  return std::pair(as<"twinbit.crowd.Rig">(rig), as<"tuple[str, ...]">(remarks));
}

auto load_rig(const std::filesystem::path& path, bool paint) {
  const Rig rig = without_gil([&] { return read_rig(path, {paint}); });
  return with_remarks(rig, rig.warnings);
}

auto with_clips(nb::handle target, nb::handle source) {
  Rig rig = from_python<Rig>(target, "rig");
  const std::vector<std::string> unmatched = add_clips(rig, from_python<Rig>(source, "source"));
  return with_remarks(rig, unmatched);
}

void make_model(Model* self, nb::handle rig, nb::handle selection) {
  Rig given = from_python<Rig>(rig, "rig");
  const auto options = from_python<ModelOptions>(selection, "selection");
  new (self) Model(without_gil([&] { return Model(std::move(given), options); }));
}

Model select(const Model& model, nb::handle selection) {
  const auto options = from_python<ModelOptions>(selection, "selection");
  return without_gil([&] { return model.with(options); });
}

/// Of the nodes, the skins, the clips and the masks.
Typed<"tuple[tuple[str, ...], ...]"> names_in(const Model& model) {
  const auto names = [](const auto& things) {
    nb::list list;
    for (const auto& thing : things) list.append(write_text(thing.name));
    return nb::tuple(list);
  };
  const Rig& rig = model.rig();
  return nb::make_tuple(names(rig.nodes), names(rig.skins), names(rig.clips), names(rig.masks));
}

Typed<"dict[str, typing.Any]"> summary_of(const Model& model) {
  const ModelSummary& summary = model.summary();
  nb::list clips;
  for (const ClipSummary& clip : summary.clips)
    clips.append(nb::make_tuple(clip.duration, clip.moving_tracks));
  const nb::dict facts;
  facts["used_nodes"] = summary.nodes;
  facts["levels"] = summary.levels;
  facts["vertices"] = summary.vertices;
  facts["morph_weights"] = summary.morph_weights;
  facts["compact"] = summary.allows_compact;
  facts["clips"] = clips;
  facts["meshes"] = to_tuple(model.meshes());
  return facts;
}

}  // namespace

void bind_rigs(nb::module_& module) {
  module.def("read_rig", load_rig, "path"_a, "paint"_a);
  module.def("walking_figure", [] { return as<"twinbit.crowd.Rig">(walking_figure()); });
  module.def("add_clips", with_clips, "rig"_a, "source"_a);
  module.def("mask_below", [](nb::handle rig, nb::handle node) {
    return as<"twinbit.crowd.Mask">(
        mask_below(from_python<Rig>(rig, "rig"), from_python<std::string>(node, "node")));
  });

  nb::class_<Model>(module, "Model")
      .def("__init__", make_model, "rig"_a, "selection"_a)
      .def("select", select)
      .def("rig", [](const Model& model) { return as<"twinbit.crowd.Rig">(model.rig()); })
      .def("names", names_in)
      .def("summary", summary_of)
      .def("palette",
           [](const Model& model) {
             return Typed<"tuple[twinbit.crowd.PaletteEntry, ...]">(to_tuple(model.palette()));
           })
      .def(
          "root_motion",
          [](const Model& model, int clip, double from, double to) {
            return as<"twinbit.crowd.Transform">(model.root_motion(clip, from, to));
          },
          "clip"_a, "start"_a, "end"_a);
}

}  // namespace twinbit::python
