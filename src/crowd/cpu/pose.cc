// Posing on the CPU. Each lane is a character, with clips and times of its own, so the walk down
// the skeleton is the definition's, operation for operation.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/cpu/pose.cc"
#include <hwy/foreach_target.h>

#include <algorithm>

#include "backends/cpu/dispatch.h"
#include "backends/cpu/simd-inl.h"
#include "core/recycled.h"
#include "core/scratch.h"
#include "crowd/pose_plan.h"
// clang-format off: each rests on those before it.
#include "crowd/cpu/lane_formulas-inl.h"
#include "crowd/cpu/batch-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {
namespace {

constexpr int64_t kRowBytes = sizeof(posing::Quad);
constexpr int64_t kLineBytes = 64;

template <class Frame>
HWY_INLINE Frame lane_frame(const Pose& pose) {
  if constexpr (std::is_same_v<Frame, matrices::Frame>) {
    return matrices::frame_of(pose);
  } else {
    return compact::frame_of(pose);
  }
}

/// Asks for the next batch's lines a few at a time, so that memory works while the lanes do. In the
/// nearest cache they would push out the frames.
class Lookahead {
 public:
  Lookahead(const void* first, int64_t bytes, int calls)
      : next_(static_cast<const uint8_t*>(first)), lines_(divide_up(bytes, calls * kLineBytes)) {}

  HWY_INLINE void advance() {
    for (int64_t line = 0; line < lines_; ++line) prefetch_far(next_, offset_ += kLineBytes);
  }

 private:
  const uint8_t* next_;
  int64_t lines_;
  int64_t offset_ = -kLineBytes;
};

struct Run {
  explicit Run(std::span<const Step> steps) : nodes(steps) {
    for (const Step& node : nodes) {
      rotations.add(node.rotation_column, node.mask_node);
      positions.add(node.position_column, node.mask_node);
      scales.add(node.scale_column, node.mask_node);
    }
  }

  std::span<const Step> nodes;
  Channels rotations;
  Channels positions;
  Channels scales;
};

bool is_unscaled(const Step& node) {
  return node.scale_column < 0 && node.scale.x == 1 && node.scale.y == 1 && node.scale.z == 1;
}

template <class Frame>
HWY_INLINE void make_local_frames(const Batch& batch, const Run& run, Frame* HWY_RESTRICT frames) {
  Quad rotations[kRun];
  Triple positions[kRun];
  Triple scales[kRun];
  batch.sample_layers(run.rotations, rotations);
  batch.sample_layers(run.positions, positions);
  batch.sample_layers(run.scales, scales);
  const Quad* next_rotation = rotations;
  const Triple* next_position = positions;
  const Triple* next_scale = scales;
  for (const Step& node : run.nodes) {
    const Quad rotation = node.rotation_column < 0 ? in_all_lanes(node.rotation) : *next_rotation++;
    const Triple position =
        node.position_column < 0 ? in_all_lanes(node.position) : *next_position++;
    if (is_unscaled(node)) {  // The compiler drops the products by 1.
      *frames++ = lane_frame<Frame>({rotation, position, {1.0F, 1.0F, 1.0F}});
    } else {
      *frames++ = lane_frame<Frame>(
          {rotation, position, node.scale_column < 0 ? in_all_lanes(node.scale) : *next_scale++});
    }
  }
}

template <class Frame>
HWY_NOINLINE HWY_FLATTEN void walk(const PoseJob& job, const Batch& batch,
                                   std::span<const Run> runs, Frame* frames, Lookahead& ahead) {
  frames[0] = settled(lane_frame<Frame>(batch.place()));
  Frame* own = frames + 1;
  for (const Run& run : runs) {
    make_local_frames(batch, run, own);
    for (const Step& node : run.nodes) {
      *own = settled(composed(frames[node.parent_frame], *own));
      if (HWY_UNLIKELY(job.may_overflow != 0)) *own = held_in_range(*own);
      ++own;
      ahead.advance();
    }
  }
}

template <class Frame>
HWY_NOINLINE HWY_FLATTEN void write_palettes(const PoseJob& job, const Frame* frames, void* poses,
                                             Lookahead& ahead) {
  constexpr int kRows = sizeof(Frame) / sizeof(Quad);
  const int64_t lane_bytes = job.entries * kRows * kRowBytes;
  auto* written = static_cast<uint8_t*>(poses);
  Table entry = job.walk + job.steps * posing::kRecordWords;
  for (int left = job.entries; left > 0; --left, entry += posing::kRecordWords) {
    const Frame& world = frames[entry[posing::kEntryFrameWord]];
    Frame inverse_bind;
#pragma GCC unroll 3
    for (int row = 0; row < kRows; ++row)
      inverse_bind.rows[row] = in_all_lanes(reinterpret_cast<const posing::Quad*>(entry)[row]);
#pragma GCC unroll 3
    for (int row = 0; row < kRows; ++row, written += kRowBytes)
      store_quads(product_row(world.rows[row], world.rows[0], row, inverse_bind), written,
                  lane_bytes);
    ahead.advance();
  }
}

template <class Frame>
void pose_batches(Queue& queue, const PoseJob& job) {
  Scratch scratch(queue);
  auto* frames = scratch.take<Frame>(job.steps + 1);
  const std::span steps(reinterpret_cast<const Step*>(job.walk), job.steps);
  Recycled<Run> runs;
  for (int first = 0; first < job.steps; first += kRun)
    runs.emplace_back(steps.subspan(first, std::min(kRun, job.steps - first)));
  const int64_t rows = int64_t{job.entries} * job.frame_rows;
  for (int first = 0; first < job.count; first += kWidth) {
    const int count = std::min(kWidth, job.count - first);
    posing::Rows poses = job.poses + first * rows;
    for (int64_t at = 0; at < kWidth * job.character_words * 4; at += kLineBytes)
      prefetch(character_in(job, first), kWidth * job.character_words * 4 + at);
    Lookahead ahead(poses + count * rows, kWidth * rows * kRowBytes, job.steps + job.entries);
    walk(job, Batch(job, first), runs, frames, ahead);
    posing::Rows written = count == kWidth ? poses : scratch.take<posing::Quad>(kWidth * rows);
    write_palettes(job, frames, written, ahead);
    if (written != poses) std::copy_n(written, count * rows, poses);
  }
}

}  // namespace

void pose_lanes(Queue& queue, const PoseJob& job) {
  (job.frame_rows == compact::kFrameRows ? pose_batches<compact::Frame>
                                         : pose_batches<matrices::Frame>)(queue, job);
}

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace twinbit::detail {

HWY_EXPORT(pose_lanes);

void pose_cpu(Queue& queue, const posing::PoseJob& job) {
  TWINBIT_FOR_TARGET(pose_lanes, queue)(queue, job);
}

}  // namespace twinbit::detail
#endif
