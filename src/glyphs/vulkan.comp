// It follows cuda.cu.
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_GOOGLE_include_directive : require

#include "glyphs/records-inl.h"

layout(local_size_x_id = 0) in;

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Tiles { Tile at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Entries { int at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Curves { Curve at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 1) buffer Bytes { uint8_t at[]; };

// As `TileJob`.
layout(push_constant, scalar) uniform Job {
  Tiles tiles;
  Entries entries;
  Curves curves;
  Bytes coverage;
  int width;
  int first_row;
  int end_row;
  int tile_count;
} job;

shared uint cells[kMostCells];
int columns;
int rows;

void add_to_cell(int column, int row, int area) {
  if (area != 0) atomicAdd(cells[row * columns + column], uint(area));
}

#define GLYPH_FUNCTION
#include "glyphs/edges-inl.h"

uvec4 covered(uvec4 sums) { return min(min(sums, 0u - sums), 1u << kAreaBits); }

void write_column(Tile tile, int x) {
  const int bits = kAreaBits + 2 * tile.sample_bits;
  uvec4 sums = uvec4(0);
  int cell = x << tile.sample_bits;
  for (int y = tile.y; y < min(tile.y + tile.height, job.end_row); ++y) {
    uint area = 0;
    if (tile.sample_bits == 0) {
      sums.x += cells[cell];
      area = covered(sums).x;
      cell += columns;
    } else {
      for (int row = 0; row < 4; ++row, cell += columns) {
        sums += uvec4(cells[cell], cells[cell + 1], cells[cell + 2], cells[cell + 3]);
        const uvec4 areas = covered(sums);
        area += areas.x + areas.y + areas.z + areas.w;
      }
    }
    if (y >= job.first_row) {
      job.coverage.at[(y - job.first_row) * job.width + tile.x + x] =
          uint8_t((255 * area + (1u << (bits - 1))) >> bits);
    }
  }
}

void main() {
  const int thread = int(gl_LocalInvocationIndex);
  const int threads = int(gl_WorkGroupSize.x);
  const int number = int(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x);
  const Tile tile = job.tiles.at[min(number, job.tile_count - 1)];
  if (number >= job.tile_count) return;
  columns = tile.width << tile.sample_bits;
  rows = tile.height << tile.sample_bits;
  for (int cell = thread; cell < columns * (rows + 1); cell += threads) cells[cell] = 0;
  barrier();
  for (int entry = thread; entry < tile.entries; entry += threads)
    add_curve(job.curves.at[job.entries.at[tile.first_entry + entry]], tile);
  barrier();
  if (thread < tile.width) write_column(tile, thread);
}
