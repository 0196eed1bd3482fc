// gpu/pose_group-inl.h on Vulkan. formulas/scalars.h explains the names that come first.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

layout(local_size_x_id = 0) in;
const int kThreads = int(gl_WorkGroupSize.x);
layout(constant_id = 1) const int kCursors = 1;
layout(constant_id = 2) const int kSharedRows = 1;  // 1 if the frames are not in shared memory.

#define TWINBIT_FORMULA precise
#define TWINBIT_ROUTINE
#define TWINBIT_ALIGNED
#define TWINBIT_UNUSED
#define TWINBIT_LOAD(Type, table, word) Type##_at(table + uint64_t(uint(word) * 4u)).value
#define LOADABLE(Type, alignment) \
  layout(buffer_reference, scalar, buffer_reference_align = alignment) readonly buffer Type##_at { Type value; }
#define Real float
#define Triple vec3
#define Quad vec4
#define Table uint64_t
#define Rows uint64_t

float pick(bool condition, float yes, float no) { return condition ? yes : no; }
float inverse_root_seed(float x) { return intBitsToFloat(0x5f375a86 - (floatBitsToInt(x) >> 1)); }
Table table_after(Table table, int64_t words) { return table + uint64_t(words) * 4u; }

#include "crowd/formulas/records-inl.h"

LOADABLE(int, 4);
LOADABLE(float, 4);
LOADABLE(int64_t, 8);
LOADABLE(Quad, 16);
LOADABLE(ClipRecord, 16);
LOADABLE(Step, 16);
LOADABLE(CharacterRecord, 16);
LOADABLE(LayerRecord, 16);

#include "crowd/formulas/rotations-inl.h"
#include "crowd/formulas/channels-inl.h"
#include "crowd/formulas/clock-inl.h"
#include "crowd/formulas/root_motion-inl.h"
#include "crowd/formulas/sampling-inl.h"
#ifdef COMPACT
#include "crowd/formulas/compact_frames-inl.h"
#else
#include "crowd/formulas/matrix_frames-inl.h"
#endif

layout(push_constant, scalar) uniform Arguments { PoseJob pushed; };
layout(buffer_reference, scalar, buffer_reference_align = 16) coherent buffer FrameRow { vec4 value; };
layout(buffer_reference, scalar, buffer_reference_align = 16) writeonly buffer PoseRow { vec4 value; };

shared vec4 shared_rows[kSharedRows];
shared Cursor cursors[kCursors];
shared int cursor_counts[kMostInGroup];

Cursor cursor_at(PoseJob job, int index) { return cursors[index]; }
void set_cursor(PoseJob job, int index, Cursor cursor) { cursors[index] = cursor; }

FrameRow unshared_row(PoseJob job, int row) {
  const int first = int(gl_WorkGroupID.x) * job.group_rows;
  return FrameRow(job.frames + uint64_t(first + row) * 16u);
}

vec4 frame_row(PoseJob job, int row) {
  if (kSharedRows > 1) return shared_rows[row];
  return unshared_row(job, row).value;
}

void set_frame_row(PoseJob job, int row, vec4 value) {
  if (kSharedRows > 1) {
    shared_rows[row] = value;
  } else {
    unshared_row(job, row).value = value;
  }
}

void set_pose_row(PoseJob job, int64_t row, vec4 value) {
  PoseRow(job.poses + uint64_t(row) * 16u).value = value;
}

// lavapipe 26 makes a load whose address all threads share even where none of them is active, and
// `step` is then whatever was in memory. The clamp keeps that load within the table.
int level_of(PoseJob job, int step) {
  return TWINBIT_LOAD(int, job.walk, clamp(step, 0, job.steps - 1) * kRecordWords + kStepLevelWord);
}

void sync_group() {
  if (kSharedRows == 1) memoryBarrierBuffer();
  barrier();
}

#include "crowd/gpu/pose_group-inl.h"

void main() { pose_group(pushed, int(gl_WorkGroupID.x), int(gl_LocalInvocationID.x)); }
