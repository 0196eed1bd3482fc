#include "verify/random_rig.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace twinbit::detail {
namespace {

using Triple = std::array<float, 3>;

int index_below(Random& random, size_t count) {
  return static_cast<int>(random.between(0, static_cast<int64_t>(count) - 1));
}

float fraction(Random& random) {
  return static_cast<float>(random.between(0, 1 << 24)) * 0x1p-24f;
}

Triple random_triple(Random& random, float most) {
  return {awkward_number(random, most), awkward_number(random, most), awkward_number(random, most)};
}

std::array<float, 4> random_rotation(Random& random) {
  // Small turns make keys that are too close for a plain slerp.
  const Triple axis = random_triple(random, random.one_in(4) ? 1e-4f : 1);
  std::array<float, 4> rotation{axis[0], axis[1], axis[2], 0.1f + fraction(random)};
  if (random.one_in(2)) rotation[3] = -rotation[3];
  if (random.one_in(4)) std::swap(rotation[3], rotation[index_below(random, 3)]);
  return rotation;
}

// Mostly near 1, so that the end of a long chain is neither lost nor out of range.
Triple random_scale(Random& random, bool is_uniform) {
  const auto one = [&] {
    if (random.one_in(200)) return awkward_number(random, 1e-4f);
    const float sign = random.one_in(20) ? -1 : 1;
    return sign + awkward_number(random, 0.1f);
  };
  if (random.one_in(2)) return {1, 1, 1};
  const float first = one();
  return is_uniform ? Triple{first, first, first} : Triple{first, one(), one()};
}

Matrix3x4 random_matrix(Random& random, bool shears) {
  Matrix3x4 matrix{};
  const int turn = index_below(random, 3);
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3 && shears; ++column)
      matrix[row][column] = awkward_number(random, 0.2f);
    matrix[row][(row + turn) % 3] += 1;
    matrix[row][3] = awkward_number(random, 2);
  }
  return matrix;
}

/// In any order.
void add_nodes(Random& random, const RigRecipe& recipe, Rig& rig) {
  std::vector<int> order(recipe.nodes);
  std::iota(order.begin(), order.end(), 0);
  for (int index = 1; index < recipe.nodes; ++index)
    std::swap(order[index], order[index_below(random, index + 1)]);
  rig.nodes.resize(recipe.nodes);
  for (int index = 0; index < recipe.nodes; ++index) {
    RigNode& node = rig.nodes[order[index]];
    node.name = fmt::format("node {}", index);
    const bool is_root = index == 0 || (recipe.reach > 1 && random.one_in(30));
    if (!is_root)
      node.parent = order[index - 1 - index_below(random, std::min(index, recipe.reach))];
    node.rest = random_transform(random, recipe.is_uniform);
    if (!recipe.is_uniform && random.one_in(8)) node.matrix = random_matrix(random, true);
  }
}

/// The first skin leaves few nodes out.
void add_skin(Random& random, const RigRecipe& recipe, Rig& rig) {
  const bool is_first = rig.skins.empty();
  Skin& skin = rig.skins.emplace_back();
  for (int node = 0; node < recipe.nodes; ++node) {
    if (node == 0 || random.one_in(20) != is_first) skin.joints.push_back(node);
  }
  if (random.one_in(4)) return;
  skin.inverse_binds.resize(skin.joints.size());
  for (Matrix3x4& matrix : skin.inverse_binds) matrix = random_matrix(random, !recipe.is_uniform);
}

void add_mesh(Random& random, const RigRecipe& recipe, Rig& rig) {
  const auto vertices = static_cast<size_t>(random.between(1, recipe.most_vertices));
  const auto triples = [&](int64_t one_in) {
    std::vector<Triple> values(vertices);
    for (Triple& value : values) {
      if (random.one_in(one_in)) value = random_triple(random, 1);
    }
    return values;
  };
  const auto vertex = [&] { return static_cast<uint32_t>(index_below(random, vertices)); };
  RigMesh mesh{.node = index_below(random, rig.nodes.size()),
               .skin = index_below(random, rig.skins.size() + 1) - 1,
               .positions = triples(1)};
  if (!random.one_in(3)) mesh.normals = triples(1);
  mesh.triangles.resize(vertices);
  for (auto& triangle : mesh.triangles) triangle = {vertex(), vertex(), vertex()};
  if (mesh.skin >= 0) mesh.influences = static_cast<int>(random.between(1, 9));
  for (size_t index = 0; index < vertices * mesh.influences; ++index) {
    mesh.joints.push_back(index_below(random, rig.skins[mesh.skin].joints.size()));
    mesh.weights.push_back(random.one_in(3) ? 0 : std::abs(awkward_number(random, 1)));
  }
  std::vector<float>& weights = rig.nodes[mesh.node].morph_weights;
  if (weights.empty() && (rig.meshes.empty() || random.one_in(2))) {
    weights.resize(random.between(1, 6));
    for (float& weight : weights) weight = awkward_number(random, 1);
  }
  mesh.morph_targets.resize(weights.size());
  for (MorphTarget& target : mesh.morph_targets) {
    if (!random.one_in(5)) target.positions = triples(random.between(1, 20));
    if (random.one_in(2)) target.normals = triples(random.between(1, 20));
  }
  rig.meshes.push_back(std::move(mesh));
}

void add_value(Random& random, const RigRecipe& recipe, size_t morph_weights, bool is_tangent,
               Track& track) {
  const auto add = [&](const auto& numbers) {
    track.values.insert(track.values.end(), numbers.begin(), numbers.end());
  };
  if (track.channel == Channel::position) return add(random_triple(random, 2));
  if (track.channel == Channel::rotation) return add(random_rotation(random));
  if (track.channel == Channel::scale) {
    if (!is_tangent) return add(random_scale(random, recipe.is_uniform));
    const float slope = awkward_number(random, 0.1f);
    return add(Triple{slope, slope, slope});
  }
  for (size_t index = 0; index < morph_weights; ++index)
    track.values.push_back(awkward_number(random, 1));
}

/// Its keys are at times of its own, of which some are equal and some barely differ.
Track random_track(Random& random, const RigRecipe& recipe, size_t morph_weights, Track track) {
  track.interpolation = static_cast<Interpolation>(index_below(random, 3));
  const int parts = track.interpolation == Interpolation::cubic_spline ? 3 : 1;
  const int64_t keys = random.between(0, random.one_in(20) ? 70 : 5);
  float time = random.one_in(2) ? 0 : fraction(random);
  for (int64_t key = 0; key < keys; ++key) {
    track.times.push_back(time);
    time += std::abs(awkward_number(random, random.one_in(10) ? 1e-5f : 0.5f));
    for (int part = 0; part < parts; ++part)
      add_value(random, recipe, morph_weights, parts == 3 && part != 1, track);
  }
  return track;
}

void add_clip(Random& random, const RigRecipe& recipe, Rig& rig) {
  Clip clip{.name = fmt::format("clip {}", rig.clips.size())};
  const int64_t rarity = random.between(1, 4);
  for (int index = 0; index < recipe.nodes; ++index) {
    const RigNode& node = rig.nodes[index];
    for (const Channel channel :
         {Channel::position, Channel::rotation, Channel::scale, Channel::morph_weights}) {
      const bool may_move =
          channel == Channel::morph_weights ? !node.morph_weights.empty() : !node.matrix;
      if (!may_move || !random.one_in(channel == Channel::scale ? 3 * rarity : rarity)) continue;
      clip.tracks.push_back(random_track(random, recipe, node.morph_weights.size(),
                                         {.node = index, .channel = channel}));
    }
  }
  if (random.one_in(4)) clip.duration = 3 * fraction(random);
  rig.clips.push_back(std::move(clip));
}

}  // namespace

float awkward_number(Random& random, float most) {
  const float number = (2 * fraction(random) - 1) * most;
  if (!random.one_in(8)) return number;
  return random.one_in(3) ? 0 : std::ldexp(number, -static_cast<int>(random.between(10, 135)));
}

Transform random_transform(Random& random, bool is_uniform) {
  return {random_triple(random, 2), random_rotation(random), random_scale(random, is_uniform)};
}

Rig random_rig(Random& random, const RigRecipe& recipe) {
  Rig rig;
  add_nodes(random, recipe, rig);
  for (int64_t left = random.between(1, 2); left > 0; --left) add_skin(random, recipe, rig);
  for (int64_t left = random.between(1, 3); left > 0; --left) add_mesh(random, recipe, rig);
  for (int left = recipe.clips; left > 0; --left) add_clip(random, recipe, rig);
  rig.masks = {mask_below(rig, rig.nodes[index_below(random, rig.nodes.size())].name),
               {.name = "shares", .weights = std::vector<float>(rig.nodes.size())}};
  for (float& weight : rig.masks[1].weights) weight = std::abs(awkward_number(random, 1));
  return rig;
}

}  // namespace twinbit::detail
