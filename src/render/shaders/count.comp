// A prefix sum over the marks of a view, by one group.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/shaders/batch.glsl"

layout(local_size_x = kGroupThreads) in;

shared uint totals[kGroupThreads];

void main() {
  const uint thread = gl_LocalInvocationIndex;
  const uint words = kDetails * batch.words;
  const uint share = (words + kGroupThreads - 1) / kGroupThreads;
  const uint first = gl_WorkGroupID.x * words + min(thread * share, words);
  const uint end = gl_WorkGroupID.x * words + min(thread * share + share, words);

  uint total = 0;
  for (uint word = first; word < end; ++word) total += bitCount(Words(batch.marks).at[word]);
  totals[thread] = total;
  barrier();

  uint start = 0;
  for (uint other = 0; other < thread; ++other) start += totals[other];
  for (uint word = first; word < end; ++word) {
    Words(batch.starts).at[word] = start;
    start += bitCount(Words(batch.marks).at[word]);
  }
}
