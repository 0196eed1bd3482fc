// Finding a rig's parts by name, and matching one rig's nodes to another's. These rigs may not have
// been checked yet.
#include <algorithm>
#include <iterator>
#include <map>

#include "core/fail.h"
#include "twinbit/rig.h"

namespace twinbit {
namespace {

using detail::refuse;

constexpr size_t kMostNamesListed = 24;
constexpr int kNoNode = -1;

template <class Item>
int find_by_name(const std::vector<Item>& items, std::string_view kind, std::string_view name) {
  const auto found = std::ranges::find(items, name, &Item::name);
  if (found != items.end()) return static_cast<int>(found - items.begin());
  if (items.empty()) refuse("no {} is named '{}': the rig has none", kind, name);
  const size_t listed = std::min(items.size(), kMostNamesListed);
  std::string names;
  for (size_t i = 0; i < listed; ++i) names += fmt::format("{}'{}'", i ? ", " : "", items[i].name);
  if (listed < items.size()) names += fmt::format(" and {} more", items.size() - listed);
  refuse("no {} is named '{}': the rig has {}", kind, name, names);
}

/// Without what exporters put in front, as in "mixamorig:Hips" and "Armature|Hips".
std::string_view bare(std::string_view name) {
  const size_t mark = name.find_last_of(":|");
  return mark == std::string_view::npos ? name : name.substr(mark + 1);
}

using NodesByName = std::multimap<std::string_view, int>;

int only_node(const NodesByName& nodes, std::string_view key, std::string_view name) {
  const auto [first, last] = nodes.equal_range(key);
  if (key.empty() || first == last) return kNoNode;
  if (std::next(first) != last) {
    refuse("add_clips: it is unclear whether '{}' means node {} or node {}", name, first->second,
           std::next(first)->second);
  }
  return first->second;
}

std::vector<bool> animated_nodes(const Rig& rig) {
  std::vector<bool> animated(rig.nodes.size());
  for (const Clip& clip : rig.clips) {
    for (const Track& track : clip.tracks) {
      if (track.node < 0 || track.node >= std::ssize(rig.nodes)) {
        refuse("add_clips: clip '{}' has a track of node {}, but there are {} nodes", clip.name,
               track.node, rig.nodes.size());
      }
      animated[track.node] = true;
    }
  }
  return animated;
}

/// For each animated node of `from`, its node in `rig`.
std::vector<int> match_nodes(const Rig& rig, const Rig& from, const std::vector<bool>& animated) {
  NodesByName theirs, exact, loose;
  for (int node = 0; node < std::ssize(from.nodes); ++node) {
    theirs.emplace(from.nodes[node].name, node);
  }
  for (int node = 0; node < std::ssize(rig.nodes); ++node) {
    const std::string& name = rig.nodes[node].name;
    exact.emplace(name, node);
    if (!theirs.contains(name)) loose.emplace(bare(name), node);
  }

  std::vector<int> matches(from.nodes.size(), kNoNode);
  std::vector<int> taken_by(rig.nodes.size(), kNoNode);
  for (int node = 0; node < std::ssize(from.nodes); ++node) {
    if (!animated[node]) continue;
    const std::string& name = from.nodes[node].name;
    int match = only_node(exact, name, name);
    if (match == kNoNode) match = only_node(loose, bare(name), name);
    if (match == kNoNode) continue;
    if (taken_by[match] != kNoNode) {
      refuse("add_clips: it is unclear whether '{}' follows the clips' node {} or their node {}",
             rig.nodes[match].name, taken_by[match], node);
    }
    taken_by[match] = node;
    matches[node] = match;
  }
  return matches;
}

float time_of_last_key(const Clip& clip) {
  float last = 0;
  for (const Track& track : clip.tracks) {
    if (!track.times.empty()) last = std::max(last, track.times.back());
  }
  return last;
}

}  // namespace

int find_node(const Rig& rig, std::string_view name) {
  return find_by_name(rig.nodes, "node", name);
}

int find_mesh(const Rig& rig, std::string_view name) {
  return find_by_name(rig.meshes, "mesh", name);
}

int find_clip(const Rig& rig, std::string_view name) {
  return find_by_name(rig.clips, "clip", name);
}

int find_mask(const Rig& rig, std::string_view name) {
  return find_by_name(rig.masks, "mask", name);
}

std::vector<std::string> add_clips(Rig& rig, const Rig& from) {
  const std::vector<bool> animated = animated_nodes(from);
  const std::vector<int> matches = match_nodes(rig, from, animated);
  std::vector<std::string> lacking;
  for (size_t node = 0; node < from.nodes.size(); ++node) {
    if (animated[node] && matches[node] == kNoNode) lacking.push_back(from.nodes[node].name);
  }

  std::vector<Clip> added;
  for (const Clip& source : from.clips) {
    const auto is_matched = [&](const Track& track) { return matches[track.node] != kNoNode; };
    if (!source.tracks.empty() && std::ranges::none_of(source.tracks, is_matched)) {
      if (from.nodes[source.tracks.front().node].name.empty())
        refuse("add_clips: the nodes that clip '{}' animates have no names to match", source.name);
      refuse("add_clips: clip '{}' matches no node: it animates '{}', for one, which the rig lacks",
             source.name, from.nodes[source.tracks.front().node].name);
    }
    Clip& clip = added.emplace_back(Clip{source.name, {}, source.duration});
    for (const Track& track : source.tracks) {
      if (!is_matched(track)) continue;
      const int node = matches[track.node];
      if (track.channel == Channel::morph_weights &&
          rig.nodes[node].morph_weights.size() != from.nodes[track.node].morph_weights.size()) {
        continue;
      }
      clip.tracks.emplace_back(track).node = node;
    }
    // The longest track may have been left out.
    if (!clip.duration && clip.tracks.size() < source.tracks.size()) {
      clip.duration = time_of_last_key(source);
    }
  }
  rig.clips.insert(rig.clips.end(), std::make_move_iterator(added.begin()),
                   std::make_move_iterator(added.end()));
  return lacking;
}

Mask mask_below(const Rig& rig, std::string_view node) {
  std::multimap<int, int> children;
  for (int child = 0; child < std::ssize(rig.nodes); ++child) {
    children.emplace(rig.nodes[child].parent, child);
  }
  Mask mask{std::string(node), std::vector<float>(rig.nodes.size())};
  std::vector<int> waiting{find_node(rig, node)};
  while (!waiting.empty()) {
    const int next = waiting.back();
    waiting.pop_back();
    if (std::exchange(mask.weights[next], 1.f) == 1) continue;  // Only in a cycle.
    const auto [first, last] = children.equal_range(next);
    for (auto child = first; child != last; ++child) waiting.push_back(child->second);
  }
  return mask;
}

}  // namespace twinbit
