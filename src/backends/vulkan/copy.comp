// Copies between two views with any strides, an element for each thread.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "backends/vulkan/works.glsl"

layout(constant_id = 1) const int kElementBytes = 1;

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Work {
  int64_t from;
  int64_t to;
  int64_t count;
  int64_t rank;
  int64_t sizes[6];
  int64_t from_strides[6];
  int64_t to_strides[6];
};

void main() {
  uint group;
  Work work = Work(find_work(group));
  int64_t rest = int64_t(group) * kThreads + int64_t(gl_LocalInvocationIndex);
  if (rest >= work.count) return;
  int64_t from = work.from;
  int64_t to = work.to;
  for (int axis = int(work.rank) - 1; axis >= 0; --axis) {
    const int64_t outer = rest / work.sizes[axis];
    const int64_t at = (rest - outer * work.sizes[axis]) * kElementBytes;
    from += at * work.from_strides[axis];
    to += at * work.to_strides[axis];
    rest = outer;
  }
  if (kElementBytes == 8) {
    Long(uint64_t(to)).value = Long(uint64_t(from)).value;
  } else {
    store_bits(to, kElementBytes, load_bits(from, kElementBytes));
  }
}
