#include "io/gltf/animation.h"

#include <algorithm>
#include <array>

#include "io/file_errors.h"
#include "io/gltf/accessor.h"
#include "io/text/scanning.h"

namespace twinbit::detail {
namespace {

struct Path {
  std::string_view name;
  Channel channel;
  ElementType type;
};

constexpr std::array<Path, 4> kPaths = {{{"translation", Channel::position, kVec3},
                                         {"rotation", Channel::rotation, kVec4},
                                         {"scale", Channel::scale, kVec3},
                                         {"weights", Channel::morph_weights, kScalar}}};

/// A channel that becomes a track.
struct Source {
  int node;
  const Path* path;
  JsonValue sampler;
  int64_t elements_in_value;
};

std::vector<Source> sources_of(const GltfDocument& document, const JsonValue& animation,
                               std::span<const RigNode> nodes) {
  std::vector<Source> sources;
  const JsonValue channels = animation["channels"];
  const JsonValue samplers = animation["samplers"];
  for (int64_t index = 0; index < channels.size(); ++index) {
    const JsonValue channel = channels.at(index);
    const JsonValue target = channel["target"];
    const auto* path = std::ranges::find(kPaths, target["path"].text(), &Path::name);
    if (path == kPaths.end() || !target["node"].exists()) continue;
    const int64_t node = document.index_in("nodes", target["node"]);
    const int64_t elements =
        path->channel == Channel::morph_weights ? std::ssize(nodes[node].morph_weights) : 1;
    if (elements == 0) continue;
    sources.push_back({static_cast<int>(node), path,
                       samplers.at(channel["sampler"].index_in(samplers)), elements});
  }
  return sources;
}

Interpolation interpolation_of(const JsonValue& sampler) {
  const JsonValue member = sampler["interpolation"];
  const std::string_view name = member.text_or("LINEAR");
  if (name == "LINEAR") return Interpolation::linear;
  if (name == "STEP") return Interpolation::step;
  if (name == "CUBICSPLINE") return Interpolation::cubic_spline;
  bad_file("{} is {}, but must be STEP, LINEAR or CUBICSPLINE", member.place(), in_quotes(name));
}

/// A spline's key is an in-tangent, a value and an out-tangent.
int64_t parts_of_key(const Track& track) {
  return track.interpolation == Interpolation::cubic_spline ? 3 : 1;
}

void check_keys(const Track& track, const JsonValue& sampler) {
  if (const auto late = std::ranges::is_sorted_until(track.times); late != track.times.end()) {
    bad_file("{}.input goes back in time: key {} is at {} s, after one at {} s", sampler.place(),
             late - track.times.begin(), late[0], late[-1]);
  }
  if (track.channel != Channel::rotation) return;
  const int64_t parts = parts_of_key(track);
  for (int64_t key = 0; key < std::ssize(track.times); ++key) {
    const auto value = std::span(track.values).subspan(4 * (key * parts + parts / 2), 4);
    if (std::ranges::count(value, 0.f) == 4) {
      bad_file("{}.output is all zeros at key {}, which is no rotation", sampler.place(), key);
    }
  }
}

Track read_track(GltfDocument& document, const Source& source) {
  const JsonValue& sampler = source.sampler;
  Track track;
  track.node = source.node;
  track.channel = source.path->channel;
  track.interpolation = interpolation_of(sampler);
  const int64_t keys = element_count(document, sampler["input"]);
  const int64_t needed = keys * parts_of_key(track) * source.elements_in_value;
  if (const int64_t count = element_count(document, sampler["output"]); count != needed) {
    bad_file("{}.output has {} elements, but its {} keys need {}", sampler.place(), count, keys,
             needed);
  }
  track.times = read_floats(document, sampler["input"], kScalar);
  track.values = read_floats(document, sampler["output"], source.path->type);
  check_keys(track, sampler);
  return track;
}

}  // namespace

void spend_on_clip(const GltfDocument& document, const JsonValue& animation,
                   std::span<const RigNode> nodes, NumberBudget& budget) {
  for (const Source& source : sources_of(document, animation, nodes)) {
    const JsonValue& sampler = source.sampler;
    budget.spend_on_list(sampler, element_count(document, sampler["input"]), 1);
    budget.spend_on_list(sampler, element_count(document, sampler["output"]),
                         source.path->type.components);
  }
}

Clip read_clip(GltfDocument& document, const JsonValue& animation, std::span<const RigNode> nodes) {
  Clip clip;
  clip.name = animation["name"].text_or("");
  for (const Source& source : sources_of(document, animation, nodes)) {
    clip.tracks.push_back(read_track(document, source));
  }
  return clip;
}

}  // namespace twinbit::detail
