#include <fmt/core.h>

#include "commands/commands.h"
#include "crowd/model_command.h"
#include "print/table.h"
#include "print/terminal.h"

namespace twinbit::cli {
namespace {

Table skins_of(const Model& model) {
  Table table({{"index", "skin"}, {"name", "name"}, {"joints", "joints"}, {"compact", "compact"}});
  const std::vector<Skin>& skins = model.rig().skins;
  for (int index = 0; index < std::ssize(skins); ++index) {
    table.add_row({int64_t{index}, skins[index].name, std::ssize(skins[index].joints),
                   model.with({.skin = index}).summary().allows_compact});
  }
  return table;
}

Table meshes_of(const Model& model) {
  Table table({{"name", "mesh"},
               {"node", "node"},
               {"skin", "skin"},
               {"first_vertex", "first vertex"},
               {"vertices", "vertices"},
               {"triangles", "triangles"},
               {"morph_targets", "morph targets"}});
  int64_t first_vertex = 0;
  for (const int index : model.meshes()) {
    const RigMesh& mesh = model.rig().meshes[index];
    table.add_row({mesh.name, int64_t{mesh.node}, mesh.skin < 0 ? Json() : Json(int64_t{mesh.skin}),
                   first_vertex, std::ssize(mesh.positions), std::ssize(mesh.triangles),
                   std::ssize(mesh.morph_targets)});
    first_vertex += std::ssize(mesh.positions);
  }
  return table;
}

Table clips_of(const Model& model) {
  Table table({{"index", "clip"},
               {"name", "name"},
               {"duration", "duration s"},
               {"tracks", "tracks"},
               {"moving_tracks", "moving tracks"}});
  const std::vector<Clip>& clips = model.rig().clips;
  for (int64_t index = 0; index < std::ssize(clips); ++index) {
    const ClipSummary& summary = model.summary().clips[index];
    table.add_row({index, clips[index].name, summary.duration, std::ssize(clips[index].tracks),
                   int64_t{summary.moving_tracks}});
  }
  return table;
}

void print_model(const Model& model) {
  const ModelSummary& summary = model.summary();
  fmt::print("{}, of which a pose needs {}, in {}\n",
             count_of(std::ssize(model.rig().nodes), "node"), summary.nodes,
             count_of(summary.levels, "level"));
  fmt::print("vertices: {}; morph weights: {}; compact palette: {}\n", summary.vertices,
             summary.morph_weights,
             summary.allows_compact ? "allowed" : "not allowed, as not all scales are uniform");
  const auto print = [](const Table& table, bool is_empty, std::string_view things) {
    fmt::print("\n");
    is_empty ? fmt::print("no {}\n", things) : table.print();
  };
  print(skins_of(model), model.rig().skins.empty(), "skins");
  print(meshes_of(model), model.meshes().empty(), "meshes");
  print(clips_of(model), model.rig().clips.empty(), "clips");
}

class CrowdInfoCommand final : public ModelCommand {
 public:
  CommandHelp help() const override {
    return {"info", "Describe a model's skins, meshes and clips", "twinbit crowd info figure"};
  }

  Options own_options() override { return {}; }

  ExitStatus run() override {
    Rig rig = read_model();
    const Model model = about_model([&] { return Model(std::move(rig), {.meshes = meshes()}); });
    if (!wants_json()) {
      print_model(model);
      return ExitStatus::done;
    }
    const ModelSummary& summary = model.summary();
    report({}, {{"nodes", std::ssize(model.rig().nodes)},
                {"used_nodes", int64_t{summary.nodes}},
                {"levels", int64_t{summary.levels}},
                {"vertices", summary.vertices},
                {"morph_weights", int64_t{summary.morph_weights}},
                {"compact", summary.allows_compact},
                {"skins", skins_of(model).to_json()},
                {"meshes", meshes_of(model).to_json()},
                {"clips", clips_of(model).to_json()}});
    return ExitStatus::done;
  }
};

}  // namespace

std::unique_ptr<Command> crowd_info_command() {
  return std::make_unique<CrowdInfoCommand>();
}

}  // namespace twinbit::cli
