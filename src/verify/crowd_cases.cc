// The proof's cases for poses, crowds, skinning and bounds, each on a random rig of its own.
#include <fmt/core.h>

#include <algorithm>

#include "core/float_mode.h"
#include "twinbit/crowd.h"
#include "twinbit/skinning.h"
#include "verify/case.h"
#include "verify/random_rig.h"

namespace twinbit::detail {
namespace {

constexpr double kWeek = 7 * 86'400;
constexpr int kClips = 3;
constexpr std::array kOutputNames = {"palette", "compact palette", "joints", "morph weights"};

template <class T>
T one_of(Random& random, int count) {
  return static_cast<T>(random.between(0, count - 1));
}

/// From `least` to `most`.
double draw(Random& random, double least, double most) {
  return least + (most - least) * static_cast<double>(random.next() >> 11) * 0x1p-53;
}

std::string describe(const Model& model) {
  const ModelSummary& summary = model.summary();
  return fmt::format("{} nodes in {} levels, {} vertices", summary.nodes, summary.levels,
                     summary.vertices);
}

// A few are too large for a GPU's shared memory.
int nodes_for(Random& random, int index) {
  if (index % 25 >= 23) return static_cast<int>(random.between(1200, 1300));
  return static_cast<int>(random.between(1, index % 5 == 0 ? 150 : 20));
}

Model animated_model(Random& random, int nodes, PoseOutput output) {
  const std::array reaches = {1, 3, nodes};
  const RigRecipe recipe{.nodes = nodes,
                         .reach = reaches[one_of<size_t>(random, 3)],
                         .is_uniform = output == PoseOutput::compact || random.one_in(3),
                         .clips = kClips};
  ModelOptions options{.used_joints_only = nodes < 100 && random.one_in(8)};
  if (random.one_in(3)) options.attachments = {fmt::format("node {}", nodes - 1)};
  return Model(random_rig(random, recipe), options);
}

/// Times about the clips' own, whole quarters of a second, and times of up to a week.
template <class T>
AnyArray times_from(const AnyView& noise) {
  const Array<int32_t> numbers = noise.to(Device::cpu());
  const Array<T> times(noise.shape());
  std::ranges::transform(numbers.elements(), times.data(), [](int32_t number) {
    const std::array choices = {number * 0x1p-29, number * 0x1p-30 + 2, (number >> 27) * 0.25,
                                number * (kWeek * 0x1p-31)};
    return static_cast<T>(choices[number & 3]);
  });
  return times;
}

Case pose_case(Random& random, int nodes, PoseOutput output, int64_t count) {
  const Model model = animated_model(random, nodes, output);
  const PoseOptions options{.clip = random.one_in(20) ? kRestPose : one_of<int>(random, kClips),
                            .loop = !random.one_in(4),
                            .root_motion = one_of<RootMotion>(random, 3),
                            .output = output};
  const auto times = random.one_in(4) ? times_from<float> : times_from<double>;
  return {.operation = "pose",
          .options = fmt::format("{}, {}", describe(model), kOutputNames[static_cast<int>(output)]),
          .inputs = {{Type::int32, {count}}},
          .result_of = [=](ViewList in, const Placement& where) -> AnyArray {
            return pose(model, times(in[0]), options, where);
          },
          .write_into = [=](const Placement& where, ViewList in,
                            ViewList out) { pose(where, model, times(in[0]), out[0], options); }};
}

Playback random_playback(Random& random) {
  return {.clip = random.one_in(10) ? kRestPose : one_of<int>(random, kClips),
          .start = draw(random, -1, 3),
          .speed = random.one_in(2) ? 1 : draw(random, -3, 3),
          .loop = !random.one_in(4),
          .root_motion = one_of<RootMotion>(random, 3),
          .fade = random.one_in(3) ? 0 : draw(random, 0, 2)};
}

void change(Random& random, Character character, Crowd& crowd) {
  if (random.one_in(2)) return crowd.play(character, random_playback(random));
  if (random.one_in(4)) return crowd.set_speed(character, draw(random, -2, 2));
  const auto index = one_of<int>(random, Crowd::kLayers);
  Layer layer{.playback = random_playback(random),
              .weight = random.one_in(4) ? 1 : std::abs(awkward_number(random, 1)),
              .blend = one_of<Blend>(random, 3)};
  if (random.one_in(2)) layer.mask = one_of<int>(random, 2);
  crowd.set_layer(character, index, layer);
  if (random.one_in(4)) crowd.fade_layer(character, index, 0.25f, draw(random, 0, 2));
  if (random.one_in(10)) crowd.remove_layer(character, index);
}

void steer_some(Random& random, Crowd& crowd) {
  for (int kind = 0; kind < std::ssize(crowd.kinds()); ++kind) {
    for (int64_t row = 0; row < crowd.count(kind); ++row) {
      if (!random.one_in(3)) continue;
      crowd.steer(crowd.at_row(kind, row),
                  {.turn = random.one_in(4) ? 0 : draw(random, -180, 180),
                   .seconds = random.one_in(8) ? 0 : draw(random, 0, 2),
                   .speed = random.one_in(2) ? 0 : awkward_number(random, 3)});
    }
  }
}

/// `count` of each kind, after a few frames of changes. `on_frame` is called after one of those.
Crowd lived_crowd(const std::vector<Model>& kinds, int64_t count, uint64_t seed, bool is_uniform,
                  bool is_steered, const std::function<void(Crowd&)>& on_frame) {
  const StandardFloatMode mode;
  Random random(seed);
  Crowd crowd(kinds);
  crowd.set_time(random.one_in(2) ? 0 : draw(random, -kWeek, kWeek));
  const auto kind_count = static_cast<int>(kinds.size());
  for (int64_t index = 0; index < count * kind_count; ++index)
    crowd.spawn(static_cast<int>(index % kind_count), random_transform(random, is_uniform));
  for (int frame = 0; frame < 6; ++frame) {
    for (int64_t index = 0; index < count * kind_count; ++index) {
      const auto kind = static_cast<int>(index % kind_count);
      const Character character = crowd.at_row(kind, index / kind_count);
      if (frame == 0) crowd.play(character, random_playback(random));
      if (random.one_in(2)) change(random, character, crowd);
      if (!random.one_in(30)) continue;
      crowd.remove(character);
      crowd.spawn(kind, random_transform(random, is_uniform));
    }
    if (is_steered && frame % 2 == 1) steer_some(random, crowd);
    crowd.set_time(crowd.time() + draw(random, 0, random.one_in(12) ? kWeek : 0.3));
    if (frame == 4) on_frame(crowd);
  }
  return crowd;
}

/// There is an input for each kind, of which only the length counts: it is the kind's index plus 1.
Case crowd_case(Random& random, int nodes, int kind_count, PoseOutput output, int64_t count,
                bool is_steered = false) {
  std::vector<Model> kinds;
  std::vector<Operand> inputs;
  for (int kind = 0; kind < kind_count; ++kind) {
    kinds.push_back(animated_model(random, kind == 0 ? nodes : 1 + one_of<int>(random, 9), output));
    inputs.push_back({Type::int32, {kind + 1}});
  }
  const uint64_t seed = random.next();
  const bool is_uniform = output == PoseOutput::compact;
  return {.operation = "crowd",
          .options = fmt::format("{} of {}, {}", count, describe(kinds[0]),
                                 kOutputNames[static_cast<int>(output)]),
          .inputs = inputs,
          .result_of = [=](ViewList in, const Placement& where) -> AnyArray {
            Crowd crowd = lived_crowd(kinds, count, seed, is_uniform, is_steered, [](Crowd&) {});
            return crowd.pose(output, where)[in[0].count() - 1];
          },
          .write_into =
              [=](const Placement& where, ViewList, ViewList out) {
                // With a frame before it, the last one sends only what has changed.
                const auto pose_all = [&](Crowd& crowd) { crowd.pose(where, out, output); };
                Crowd crowd = lived_crowd(kinds, count, seed, is_uniform, is_steered, pose_all);
                pose_all(crowd);
              }};
}

enum class Made { positions, normals, boxes };

void make(Made made, const Placement& where, const Model& model, ViewList in, const AnyView& out) {
  const Poses poses{in[0], in.size() > 1 ? in[1] : AnyView()};
  if (made == Made::boxes) return pose_bounds(where, model, poses, out);
  if (made == Made::positions) return skin(where, model, poses, {.positions = out});
  skin(where, model, poses, {Array<float>(out.shape(), out.device()), out});
}

/// The palettes are noise, which mirrors and shears. Skinning does not mind a quaternion's length.
Case skin_case(Random& random, Made made, bool is_compact, int most_vertices, int64_t count) {
  const Model model(
      random_rig(random, {.nodes = 1 + one_of<int>(random, 12), .most_vertices = most_vertices}));
  const PoseOutput output = is_compact ? PoseOutput::compact : PoseOutput::palette;
  const int64_t entries = std::ssize(model.palette());
  std::vector<Operand> inputs = {
      {Type::float32, is_compact ? Shape{count, entries, 8} : Shape{count, entries, 3, 4}}};
  if (!random.one_in(4)) inputs.push_back({Type::float32, {count, model.summary().morph_weights}});
  const Shape shape{count, made == Made::boxes ? 2 : model.summary().vertices, 3};
  return {
      .operation = made == Made::boxes ? "pose bounds" : "skin",
      .options = fmt::format("{}, {}{}", describe(model), kOutputNames[static_cast<int>(output)],
                             made == Made::normals ? ", normals" : ""),
      .inputs = inputs,
      .result_of =
          [=](ViewList in, const Placement& where) {
            AnyArray out(Type::float32, shape);
            make(made, where, model, in, out);
            return out;
          },
      .write_into = [=](const Placement& where, ViewList in,
                        ViewList out) { make(made, where, model, in, out[0]); },
      .inputs_per_result = inputs.size()};
}

}  // namespace

std::vector<Case> crowd_cases(Random& random, int random_cases) {
  const StandardFloatMode mode;
  std::vector<Case> cases;
  for (int index = 0; index < std::ssize(kOutputNames) + random_cases; ++index) {
    const auto output = static_cast<PoseOutput>(index % 4);
    const int nodes = nodes_for(random, index);
    const int64_t most = nodes > 1000 ? 2 : nodes > 20 ? 9 : 40;
    const int64_t count = random.between(1, most);
    cases.push_back(pose_case(random, nodes, output, count));
    cases.push_back(
        crowd_case(random, nodes, 1 + index % 3, output, (count + 1) / 2, index % 5 < 3));
    const bool is_compact = index % 3 == 0;
    const Made made = index % 2 == 0 ? Made::positions : Made::normals;
    cases.push_back(skin_case(random, made, is_compact, 20, 1 + count % 3));
    cases.push_back(skin_case(random, Made::boxes, is_compact, 9, count));
  }
  return cases;
}

std::vector<Case> pinned_crowd_cases() {
  const StandardFloatMode mode;
  Random random(1);
  return {pinned(0x8e6e8dab042705b6, skin_case(random, Made::positions, false, 300, 5)),
          pinned(0xe190388407e34529, skin_case(random, Made::normals, false, 300, 5)),
          pinned(0x0fc013c13d35b591, skin_case(random, Made::normals, true, 300, 5)),
          pinned(0x9f7b65b51dc9bce5, skin_case(random, Made::boxes, false, 300, 101)),
          pinned(0xaaa05053d40e58bc, pose_case(random, 64, PoseOutput::palette, 301)),
          pinned(0xa25c081e7f3f1306, pose_case(random, 1200, PoseOutput::joints, 9)),
          pinned(0x5030728fa0d19090, crowd_case(random, 40, 1, PoseOutput::palette, 301)),
          pinned(0x0c0396b547780644, crowd_case(random, 40, 1, PoseOutput::compact, 301)),
          pinned(0x87516d92e4a5f9ca, crowd_case(random, 9, 1, PoseOutput::morph_weights, 301)),
          // So many that a GPU's groups take several batches each.
          pinned(0x9bf44f84fbc6ea74, pose_case(random, 3, PoseOutput::palette, 150'001)),
          pinned(0x22953cc75c88074f, crowd_case(random, 9, 1, PoseOutput::palette, 301, true))};
}

}  // namespace twinbit::detail
