// Chooses what a model's palette holds, and has its tables made.
#include <algorithm>
#include <set>

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/memory_errors.h"
#include "crowd/checks.h"
#include "crowd/plan/clip_tables.h"
#include "crowd/plan/walk.h"

namespace twinbit {
namespace {

using namespace detail;

constexpr size_t kMostEntries = 1 << 20;

std::vector<int> chosen_meshes(const Rig& rig, const ModelOptions& options) {
  std::set<std::string_view> names;
  if (options.meshes) {
    for (const std::string& name : *options.meshes) {
      names.insert(rig.meshes[find_mesh(rig, name)].name);
    }
  }
  std::vector<int> chosen;
  for (int index = 0; index < std::ssize(rig.meshes); ++index) {
    const RigMesh& mesh = rig.meshes[index];
    if (options.meshes && !names.contains(mesh.name)) continue;
    if (options.skin.value_or(mesh.skin) == mesh.skin) chosen.push_back(index);
  }
  return chosen;
}

void mark_followed(const RigMesh& mesh, std::vector<bool>& is_followed) {
  for (size_t first = 0; first < mesh.weights.size(); first += mesh.influences) {
    bool has_weight = false;
    for (size_t at = first; at < first + mesh.influences; ++at) {
      if (mesh.weights[at] != 0) is_followed[mesh.joints[at]] = has_weight = true;
    }
    if (!has_weight) is_followed[mesh.joints[first]] = true;
  }
}

std::vector<PaletteEntry> palette_of(const Rig& rig, std::span<const int> meshes,
                                     const ModelOptions& options) {
  std::vector<std::vector<bool>> is_followed(rig.skins.size());
  std::set<int> rigid_nodes;
  for (const int index : meshes) {
    const RigMesh& mesh = rig.meshes[index];
    if (mesh.skin < 0) {
      rigid_nodes.insert(mesh.node);
      continue;
    }
    is_followed[mesh.skin].resize(rig.skins[mesh.skin].joints.size());
    mark_followed(mesh, is_followed[mesh.skin]);
  }
  std::vector<PaletteEntry> palette;
  for (int skin = 0; skin < std::ssize(rig.skins); ++skin) {
    const bool is_used = !is_followed[skin].empty();
    if (options.skin ? *options.skin != skin : options.meshes && !is_used) continue;
    for (int joint = 0; joint < std::ssize(rig.skins[skin].joints); ++joint) {
      if (!options.used_joints_only || (is_used && is_followed[skin][joint]))
        palette.push_back({rig.skins[skin].joints[joint], skin, joint});
    }
  }
  for (const int node : rigid_nodes) palette.push_back({node});
  for (const std::string& name : options.attachments) palette.push_back({find_node(rig, name)});
  if (palette.size() > kMostEntries) {
    refuse("Model: the palette would have {} entries, and the limit is {}; choose a skin",
           palette.size(), kMostEntries);
  }
  return palette;
}

std::shared_ptr<const ModelPlan> make_plan(ModelPlan plan, const ModelOptions& options) {
  const Rig& rig = *plan.rig;
  if (options.skin) check_index("Model", "skins", *options.skin, std::ssize(rig.skins));
  plan.meshes = chosen_meshes(rig, options);
  plan.palette = palette_of(rig, plan.meshes, options);
  std::set<int> morphed;
  for (const int index : plan.meshes) {
    const RigMesh& mesh = rig.meshes[index];
    plan.summary.vertices += std::ssize(mesh.positions);
    if (!rig.nodes[mesh.node].morph_weights.empty()) morphed.insert(mesh.node);
  }
  plan.morphed_nodes.assign(morphed.begin(), morphed.end());
  for (size_t output = 0; output < plan.walks.size(); ++output)
    plan.walks[output] = make_walk(plan, static_cast<PoseOutput>(output));
  const auto walk_for = [&](PoseOutput output) { return plan.walks[static_cast<int>(output)]; };
  plan.summary.nodes = walk_for(PoseOutput::palette)->job.steps;
  plan.summary.levels = walk_for(PoseOutput::palette)->job.levels;
  plan.summary.morph_weights = walk_for(PoseOutput::morph_weights)->job.entries;
  plan.summary.allows_compact = walk_for(PoseOutput::compact) != nullptr;
  plan.summary.clips = plan.clips->summaries;
  plan.skin = make_skin_tables(plan);
  return std::make_shared<const ModelPlan>(std::move(plan));
}

}  // namespace

Matrix3x4 detail::inverse_bind_of(const Rig& rig, const PaletteEntry& entry) {
  if (entry.skin < 0 || rig.skins[entry.skin].inverse_binds.empty())
    return {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
  return rig.skins[entry.skin].inverse_binds[entry.joint];
}

Model::Model(Rig rig, const ModelOptions& options) {
  const StandardFloatMode mode;
  plan_ = with_memory_errors("a model", [&] {
    check_rig(rig);
    auto clips = std::make_shared<const ClipTables>(rig);
    return make_plan({.rig = std::make_shared<const Rig>(std::move(rig)), .clips = clips}, options);
  });
}

Model Model::with(const ModelOptions& options) const {
  const StandardFloatMode mode;
  return Model(with_memory_errors(
      "a model", [&] { return make_plan({.rig = plan_->rig, .clips = plan_->clips}, options); }));
}

const Rig& Model::rig() const {
  return *plan_->rig;
}

const ModelSummary& Model::summary() const {
  return plan_->summary;
}

std::span<const PaletteEntry> Model::palette() const {
  return plan_->palette;
}

std::span<const int> Model::meshes() const {
  return plan_->meshes;
}

std::span<const int> Model::morphed_nodes() const {
  return plan_->morphed_nodes;
}

Transform Model::root_motion(int clip, double from, double to) const {
  const StandardFloatMode mode;
  check_clip("root_motion", *plan_, clip);
  const int64_t ticks =
      checked_ticks("root_motion", "the end", to) - checked_ticks("root_motion", "the start", from);
  const posing::Motion motion = motion_over(plan_->clips->record_of(clip), ticks, 0);
  return transform_of(posing::Pose{motion.rotation, motion.way, {1, 1, 1}});
}

}  // namespace twinbit
