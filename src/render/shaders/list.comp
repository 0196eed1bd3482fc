// Lists the marked items in their own order, and writes the commands that draw them. Items are
// sorted by shape, so each level of detail of each shape has one run of a list.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/shaders/batch.glsl"

layout(local_size_x = kGroupThreads) in;

struct Command {
  uint index_count;
  uint instance_count;
  uint first_index;
  int vertex_offset;
  uint first_instance;
};

ARRAY_OF(DrawRecord, Draws, 4);
ARRAY_OF(Command, Commands, 4);

// Where the item is listed if it is marked, and otherwise the next that is.
uint place_of(uint view, uint detail, uint item) {
  const uint word = word_of(view, detail, item);
  return view * batch.count + Words(batch.starts).at[word] +
         bitCount(Words(batch.marks).at[word] & (1u << item % 32) - 1u);
}

void list(uint place, uint item) {
#ifdef SKINNED
  Words(batch.lists).at[place] = item;
#else
  // The vertex shader then waits for one load, not for three in a row.
  Parts(batch.lists).at[place] = placed_part(item);
#endif
}

Command command_of(DrawRecord draw, uint view) {
  const uint first = place_of(view, draw.detail, draw.first_item);
  const uint end = place_of(view, draw.detail, min(draw.end_item, batch.count));
  return Command(draw.index_count, end - first, view == 0 ? draw.first_index.x : draw.first_index.y, 0, first);
}

void main() {
  const uint index = gl_GlobalInvocationID.x;
  const uint view = gl_GlobalInvocationID.y;
  if (index < batch.count) {
    for (uint detail = 0; detail < kDetails; ++detail) {
      if ((Words(batch.marks).at[word_of(view, detail, index)] >> index % 32 & 1u) != 0)
        list(place_of(view, detail, index), index);
    }
  }
  if (index < batch.draw_count) {
    Commands(batch.commands).at[view * batch.draw_count + index] =
        command_of(Draws(batch.draws).at[index], view);
  }
}
