#include "crowd/plan/walk.h"

#include <algorithm>

#include "crowd/plan/clip_tables.h"
#include "crowd/plan/factors.h"
#include "crowd/plan/key_rows.h"

namespace twinbit::detail {
namespace {

using namespace posing;

std::vector<int> bones_to_write(const ModelPlan& plan, PoseOutput output) {
  std::vector<int> bones;
  if (output != PoseOutput::morph_weights) {
    for (const PaletteEntry& entry : plan.palette) bones.push_back(entry.node);
    return bones;
  }
  for (const int node : plan.morphed_nodes) {
    for (int weight = 0; weight < std::ssize(plan.rig->nodes[node].morph_weights); ++weight)
      bones.push_back(plan.clips->skeleton.first_morph_bone[node] + weight);
  }
  return bones;
}

matrices::Frame as_frame(const Matrix3x4& matrix) {
  matrices::Frame frame;
  for (int row = 0; row < 3; ++row)
    frame.rows[row] = as_quad({matrix[row][0], matrix[row][1], matrix[row][2], matrix[row][3]});
  return frame;
}

std::optional<compact::Frame> as_compact_frame(const Matrix3x4& matrix) {
  auto [pose, inner] = factors_of(matrix);
  if (!is_uniform(pose.scale)) return std::nullopt;
  if (inner) pose.rotation = as_rotation(times(doubles_of(pose.rotation), doubles_of(*inner)));
  return compact::frame_of(pose);
}

bool may_overflow(const Skeleton& skeleton, std::span<const int> bones) {
  constexpr double kRoundingGrowth = 1.0001;
  std::vector<double> most(skeleton.bones.size());
  return std::ranges::any_of(bones, [&](int index) {
    const Bone& bone = skeleton.bones[index];
    const double inherited = bone.parent < 0 ? kMostPlaceScale : most[bone.parent];
    most[index] = inherited * bone.most_scale * kRoundingGrowth;
    return most[index] > kMostScale;
  });
}

}  // namespace

std::shared_ptr<const Walk> make_walk(const ModelPlan& plan, PoseOutput output) {
  const Skeleton& skeleton = plan.clips->skeleton;
  const bool is_compact = output == PoseOutput::compact;
  const std::vector<int> written = bones_to_write(plan, output);
  const std::vector<int> walked = skeleton.needed_for(written);

  Words words;
  std::vector<int> frames(skeleton.bones.size());
  int levels = 0;
  for (int index = 0; index < std::ssize(walked); ++index) {
    const Bone& bone = skeleton.bones[walked[index]];
    if (is_compact && !bone.has_uniform_scale) return nullptr;
    Step step = bone.step;
    step.parent_frame = bone.parent < 0 ? 0 : frames[bone.parent];
    words.set(words.add(kRecordWords), step);
    frames[walked[index]] = index + 1;
    levels = step.level + 1;
  }
  for (size_t entry = 0; entry < written.size(); ++entry) {
    const bool is_bound = is_compact || output == PoseOutput::palette;
    const Matrix3x4 bind =
        inverse_bind_of(*plan.rig, is_bound ? plan.palette[entry] : PaletteEntry{});
    const int place = words.add(kRecordWords);
    words.set(place + kEntryFrameWord, frames[written[entry]]);
    if (!is_compact) {
      words.set(place, as_frame(bind));
    } else if (const std::optional<compact::Frame> frame = as_compact_frame(bind)) {
      words.set(place, *frame);
    } else {
      return nullptr;
    }
  }
  const PoseJob job{.steps = static_cast<int>(walked.size()),
                    .levels = levels,
                    .search_trips = plan.clips->search_trips,
                    .entries = static_cast<int>(written.size()),
                    .frame_rows = is_compact ? compact::kFrameRows : matrices::kFrameRows,
                    .is_placed = output != PoseOutput::morph_weights ? 1 : 0,
                    .may_overflow = may_overflow(skeleton, walked) ? 1 : 0};
  words.add(1);  // So that even an empty table has an address.
  return std::make_shared<const Walk>(job, words.to_array());
}

}  // namespace twinbit::detail
