// The definition of a pose: one character, and one node, at a time.
#include "core/recycled.h"
#include "crowd/plan/clip_tables.h"
#include "crowd/pose_plan.h"

namespace twinbit::detail {
namespace {

using namespace posing;

class Playing {
 public:
  Playing(const PoseJob& job, int index) : clips_(job.clips) {
    const Table character = character_in(job, index);
    const int64_t now = time_in(job, index);
    place_ = place_in(job, character, now);
    layers_ = read_as<CharacterRecord>(character, 0).layers;
    for (int layer = 0; layer < layers_; ++layer)
      cursors_[layer] = cursor_of(clips_, layer_of(character, layer), now);
  }

  template <class Frame>
  Frame place() const {
    return settled(frame_as<Frame>(place_));
  }

  template <class Frame>
  Frame child_of(const Frame& parent, const Step& node) const {
    Pose pose = sampled(clips_, node, cursors_[0].row, cursors_[0].time);
    for (int layer = 1; layer < layers_; ++layer)
      pose = under_layer(clips_, node, pose, cursors_[layer]);
    return held_in_range(settled(composed(parent, frame_as<Frame>(pose))));
  }

 private:
  Table clips_;
  Pose place_;
  int layers_;
  std::array<Cursor, kMostClips> cursors_;
};

template <class Frame>
void pose_all(const PoseJob& job) {
  Recycled<Frame> frames;
  frames.resize(job.steps + 1);
  Rows written = job.poses;
  for (int index = 0; index < job.count; ++index) {
    const Playing playing(job, index);
    frames[0] = playing.place<Frame>();
    for (int step = 0; step < job.steps; ++step) {
      const auto node = read_as<Step>(job.walk, step * kRecordWords);
      frames[step + 1] = playing.child_of(frames[node.parent_frame], node);
    }
    for (int entry = 0; entry < job.entries; ++entry) {
      const int record = (job.steps + entry) * kRecordWords;
      const Frame& world = frames[read_as<int>(job.walk, record + kEntryFrameWord)];
      const Frame product = composed(world, read_as<Frame>(job.walk, record));
      for (const Quad& row : product.rows) *written++ = row;
    }
  }
}

}  // namespace

void pose_reference(const PoseJob& job) {
  (job.frame_rows == compact::kFrameRows ? pose_all<compact::Frame>
                                         : pose_all<matrices::Frame>)(job);
}

Matrix3x4 world_matrix_of(const PoseJob& job, const ModelPlan& model, int node) {
  const std::vector<Bone>& bones = model.clips->skeleton.bones;
  Recycled<int> ancestors;
  for (int bone = node; bone >= 0; bone = bones[bone].parent) ancestors.push_back(bone);
  const Playing playing(job, 0);
  auto world = playing.place<matrices::Frame>();
  for (; !ancestors.empty(); ancestors.pop_back())
    world = playing.child_of(world, bones[ancestors.back()].step);
  // As the joints' entries are, which settles the signs of zeros.
  const matrices::Frame identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
  return std::bit_cast<Matrix3x4>(composed(world, identity));
}

}  // namespace twinbit::detail
