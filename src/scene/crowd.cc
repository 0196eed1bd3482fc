#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "scene/color.h"
#include "scene/tables.h"
#include "twinbit/rig_files.h"
#include "twinbit/skinning.h"

namespace twinbit::detail::scene {
namespace {

using Kind = Value::Kind;

constexpr int kMostCharacters = 1 << 22;

/// An activity, before there is a model to find its clip in.
struct ClipChoice {
  Value clip;  ///< A name or an index.
  Activity activity;
};

std::vector<ClipChoice> read_clips(const Table& table) {
  constexpr std::string_view kForms =
      R"(names or numbers, as in ["walk", 2], or [{name = "walk", share = 3, speed = 1.4}])";
  std::vector<ClipChoice> choices;
  for (const Value& item : table.one_or_list("clips")) {
    ClipChoice choice{.clip = item};
    if (item.kind == Kind::table) {
      const Table fields = table.inner(item, "a clip");
      if (!fields.has("name")) table.refuse_value(item, kForms);
      fields.allow({"name", "share", "speed"});
      choice.clip = *fields.find("name");
      fields.read("share", choice.activity.share);
      fields.read("speed", choice.activity.speed);
    }
    if (choice.clip.kind != Kind::text && choice.clip.kind != Kind::integer) {
      table.refuse_value(choice.clip, kForms);
    }
    choices.push_back(std::move(choice));
  }
  return choices;
}

Activity find_activity(const Table& table, const Model& model, ClipChoice choice) {
  const Value& clip = choice.clip;
  const int64_t clips = std::ssize(model.rig().clips);
  if (clip.kind == Kind::integer && (clip.integer < 0 || clip.integer >= clips)) {
    table.refuse("clips", fmt::format("there is no clip {}: the model has {}, counted from 0",
                                      clip.integer, clips));
  }
  try {
    choice.activity.clip =
        clip.kind == Kind::text ? model.clip(clip.text) : static_cast<int>(clip.integer);
    return choice.activity;
  } catch (const Error& error) {
    table.blame(error, "clips");
  }
}

Arrangement read_arrangement(const Table& table) {
  const Value* const value = table.find("placement");
  if (value == nullptr || value->text == "scattered" || value->text == "random") {
    return Arrangement::scattered;
  }
  if (value->text == "rows" || value->text == "grid") return Arrangement::rows;
  table.refuse_value(*value, R"("scattered" or "rows" (say where with area = [x0, z0, x1, z1]))");
}

WalkersSpec read_walkers(const Table& table) {
  WalkersSpec spec{.placement = read_arrangement(table)};
  int count = static_cast<int>(spec.count);
  table.read("count", count);
  if (count < 0 || count > kMostCharacters) {
    table.refuse("count", fmt::format("count is from 0 to {}, not {}", kMostCharacters, count));
  }
  spec.count = count;
  table.allow_one_of({"area", "ground"});
  table.read("ground", spec.ground);
  if (const Value* const value = table.find("area")) {
    if (value->items.size() != 4) table.refuse_value(*value, "two corners, as [x0, z0, x1, z1]");
    std::array<double, 4> area{};
    table.read("area", area);
    const auto [x0, z0, x1, z1] = area;
    if (x0 == x1 || z0 == z1)
      table.refuse("area", "area is [x0, z0, x1, z1], and this has no room");
    spec.ground = {{x0, z0}, {x1, z0}, {x1, z1}, {x0, z1}};
  }
  table.read("elevation", spec.elevation);
  table.read("direction", spec.direction);
  table.read("scale", spec.scale);
  table.read("seed", spec.seed);
  return spec;
}

std::vector<ColorChoice> read_colors(const Table& table) {
  const Value* const value = table.find("colors");
  if (value == nullptr) return {};
  if (value->kind != Kind::table) {
    table.refuse_value(*value, R"(some for each mesh, as in {shirt = ["#c8452d", "#2d5f8a"]})");
  }
  const Table colors = table.inner(*value, "colors");
  std::vector<ColorChoice> choices;
  for (const Value& field : colors.fields()) {
    colors.read_one_or_list(field.key, choices.emplace_back(ColorChoice{field.key}).colors);
  }
  return choices;
}

bool shows_mesh(const Model& model, std::string_view name) {
  return std::ranges::any_of(model.meshes(),
                             [&](int mesh) { return model.rig().meshes[mesh].name == name; });
}

void dress_figure(CrowdSpec& crowd) {
  const auto is_chosen = [&](std::string_view mesh) {
    return std::ranges::find(crowd.colors, mesh, &ColorChoice::mesh);
  };
  const auto offer = [&](const std::string& mesh, Names texts) {
    if (is_chosen(mesh) != crowd.colors.end()) return;
    ColorChoice& choice = crowd.colors.emplace_back(ColorChoice{mesh});
    for (const std::string_view text : texts) {
      choice.colors.push_back(parse_color(text).value_or(Color{}));
    }
  };
  offer("shirt", {"#e9e6de", "#f2f0ea", "#a9c1d9", "#2c4466", "#3f6f9f", "#b23a32", "#d9772e",
                  "#dcb64a", "#4f7350", "#2f7470", "#7a3045", "#d9a5a0", "#8b8e92", "#2a2b2f"});
  offer("trousers", {"#2b3a55", "#3d5373", "#5b7391", "#232428", "#45474c", "#a89774", "#c9bfa5",
                     "#4c5238", "#54402f"});
  offer("skin", {"#f0cdb4", "#e5b89a", "#d6a17c", "#bd8560", "#9a6544", "#6f4630", "#503222"});
  offer("hair",
        {"#17130f", "#201813", "#35241a", "#4d3320", "#6e4a2a", "#b08d55", "#833f20", "#9c9892"});
  if (is_chosen("ponytail") == crowd.colors.end()) {
    crowd.colors.push_back({"ponytail", is_chosen("hair")->colors});
  }
  std::erase_if(crowd.colors,
                [&](const ColorChoice& choice) { return !shows_mesh(crowd.model, choice.mesh); });
}

Model make_model(const Table& table, bool is_figure, const ModelOptions& options,
                 Warnings& warnings) {
  std::filesystem::path file;
  table.read("model", file);
  std::string_view key = "model";
  try {
    Rig rig = is_figure ? walking_figure() : read_rig(file, {.paint = true});
    for (const std::string& text : rig.warnings) warnings.push_back(table.about(key, text));
    if (rig.meshes.empty()) throw Error(ErrorKind::bad_file, file.string() + " has no meshes");
    key = "meshes";
    for (const std::string& name : options.meshes.value_or(Warnings{})) find_mesh(rig, name);
    key = "model";
    return Model(std::move(rig), options);
  } catch (const Error& error) {
    table.blame(error, key);
  }
}

double rest_height(const Model& model) {
  const double time = 0;
  const Array<float> palettes = pose(model, View<double>::adopt(&time, {1}), {}, Device::cpu());
  const Skinned rest = skin(model, {.palettes = palettes}, Device::cpu());
  float lowest = std::numeric_limits<float>::max();
  float highest = -lowest;
  for (int64_t at = 1; at < rest.positions.count(); at += 3) {
    lowest = std::min(lowest, rest.positions.data()[at]);
    highest = std::max(highest, rest.positions.data()[at]);
  }
  return double{highest} - lowest;
}

/// One character shows every fault that many would.
void check_crowd(const Table& table, const CrowdSpec& crowd) {
  try {
    for (const ColorChoice& choice : crowd.colors) find_mesh(crowd.model.rig(), choice.mesh);
  } catch (const Error& error) {
    table.blame(error, "colors");
  }
  // Keys join in turn, as the library's messages name the spec's fields and not the keys.
  WalkersSpec one = crowd.walkers;
  const auto try_with = [&](std::string_view key) {
    try {
      const Walkers trial(crowd.model, one);
    } catch (const Error& error) {
      table.blame(error, key);
    }
  };
  one.count = 1;
  one.clips = {{kRestPose}};
  one.ground.clear();
  try_with(table.has("height") ? "height" : "");
  one.clips = crowd.walkers.clips;
  try_with("clips");
  one.ground = crowd.walkers.ground;
  try_with(table.has("area") ? "area" : "ground");
}

}  // namespace

void add_crowd(const Table& table, const ReadSceneOptions& options, Scene& scene) {
  table.forbid({"position"}, "is not for a crowd; say where it is with area = [x0, z0, x1, z1]");
  table.allow({"model", "meshes", "count", "clips", "placement", "area", "ground", "elevation",
               "direction", "scale", "height", "seed", "colors"});
  const bool is_figure = table.name_or_file("model", {"figure"}, "person.glb").has_value();
  ModelOptions chosen{.used_joints_only = true};
  if (table.has("meshes")) table.read_one_or_list("meshes", chosen.meshes.emplace());
  const std::vector<ClipChoice> clips = read_clips(table);
  table.allow_one_of({"scale", "height"});
  double height = 0;
  table.read_within("height", height, 0.001, 1000);
  WalkersSpec walkers = read_walkers(table);
  if (!table.has("seed"))
    walkers.seed += scene.crowds.size();  // Or they would start in each other.
  std::vector<ColorChoice> colors = read_colors(table);
  if (options.ocean_only) return;

  const Model model = make_model(table, is_figure, chosen, scene.warnings);
  for (const ClipChoice& clip : clips) {
    walkers.clips.push_back(find_activity(table, model, clip));
  }
  if (is_figure && clips.empty()) {
    walkers.clips = {{model.clip("walk"), 14},
                     {model.clip("idle"), 4},
                     {model.clip("wave"), 1},
                     {model.clip("run"), 1}};
  }
  if (height > 0) {
    const double own = rest_height(model);
    if (own <= 0) table.refuse("height", "the model is flat, so it has no height; give scale");
    walkers.scale = height / own;
  }
  CrowdSpec crowd{model, std::move(walkers), std::move(colors)};
  check_crowd(table, crowd);
  if (is_figure) dress_figure(crowd);
  scene.crowds.push_back(std::move(crowd));
}

}  // namespace twinbit::detail::scene
