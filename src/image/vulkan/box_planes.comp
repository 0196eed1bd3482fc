// The first step of a volume's box blur: each thread slides a run of sums through the planes. The
// job's rows are the volume's planes, and its planes the volume's rows.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "image/vulkan/box_work.glsl"

void main() {
  const uint group = begin_work();
  const Job job = work.job;
  const Axis along = work.y;
  const uint run_number = group % work.tiles * kThreads + gl_LocalInvocationIndex;
  const int plane = job.front + int(run_number / work.runs);
  const int x = int(run_number % work.runs) * kRunPixels;
  if (plane >= job.back) return;
  const int top = job.top + int(group / work.tiles) * work.strip_rows;
  const int bottom = min(top + work.strip_rows, job.bottom);
  const uint sign = work.source_sign;

  Sum sums[kSamples];
  [[unroll]] for (int i = 0; i < kSamples; ++i) sums[i] = 0;
  add_rows(plane, x, top - along.radius, top + along.radius, 1, sums);
  for (int y = top; y < bottom; ++y) {
    uint entering[kSourceWords];
    uint leaving[kSourceWords];
    uint run[kResultWords];
    read_run(job.source, plane, source_of(along, y + along.radius), x, entering);
    read_run(job.source, plane, source_of(along, y - along.radius), x, leaving);
    [[unroll]] for (int i = 0; i < kSamples; ++i) {
      sums[i] += term_of(entering, i, sign);
      SET_SAMPLE(run, kResultBytes, i, sums[i]);
      sums[i] -= term_of(leaving, i, sign);
    }
    write_run(job.result, plane, y, x, run);
  }
}
