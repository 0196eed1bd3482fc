// One tile's share of the definition's sums, for the CPU, CUDA and Vulkan. The includer gives it
// GLYPH_FUNCTION, `min`, `max`, `abs`, the tile's `columns` and `rows` of samples, and
// `add_to_cell`, which also takes the row below the last.
//
// Every term is a function of its line and its cell alone, so leaving out other tiles' cells
// changes nothing. What lies above the tile goes to its first row, as the sum down a column would.

GLYPH_FUNCTION void add_piece(int column, int row, int width, int doubled_middle) {
  add_to_cell(column, min(max(row, 0), rows), width * (2 * kUnit - doubled_middle));
  add_to_cell(column, min(max(row + 1, 0), rows), width * doubled_middle);
}

/// A part of a line that stays in one column.
GLYPH_FUNCTION void add_column(int column, int top, int bottom, int width, int way) {
  int row = top >> kUnitBits;
  int entry = top - row * kUnit;
  int done = 0;
  if (bottom > (row + 1) * kUnit) {
    const int slope = (width << kSlopeBits) / (bottom - top);
    do {
      const int reached =
          (((row + 1) * kUnit - top) * slope + (1 << (kSlopeBits - 1))) >> kSlopeBits;
      add_piece(column, row, way * (reached - done), entry + kUnit);
      done = reached;
      entry = 0;
      ++row;
    } while (bottom > (row + 1) * kUnit);
  }
  add_piece(column, row, way * (width - done), entry + bottom - row * kUnit);
}

GLYPH_FUNCTION void add_line(int from_x, int from_y, int to_x, int to_y) {
  const int way = from_x < to_x ? 1 : -1;
  const int left = min(from_x, to_x);
  const int right = max(from_x, to_x);
  const int end = min(right, columns * kUnit);
  int x = max(left, 0);
  if (x >= end) return;
  const int left_y = way > 0 ? from_y : to_y;
  const int right_y = way > 0 ? to_y : from_y;
  const int steepness = (abs(right_y - left_y) << kSlopeBits) / (right - left);
  const int slope = right_y < left_y ? -steepness : steepness;
  const int rounding = 1 << (kSlopeBits - 1);
  int y = left_y + (((x - left) * slope + rounding) >> kSlopeBits);
  while (x < end) {
    const int next_x = min((x | (kUnit - 1)) + 1, right);
    const int on_line = left_y + (((next_x - left) * slope + rounding) >> kSlopeBits);
    const int next_y = next_x == right ? right_y : on_line;
    add_column(x >> kUnitBits, min(y, next_y), max(y, next_y), next_x - x, way);
    x = next_x;
    y = next_y;
  }
}

GLYPH_FUNCTION int way_along(int a, int b, int c, int point, int halvings) {
  const int rounding = (1 << halvings) >> 1;
  const int inner = ((c * point + rounding) >> halvings) + b;
  const int outer = ((inner * point + rounding) >> halvings) + a;
  return (outer * point + rounding) >> halvings;
}

GLYPH_FUNCTION void add_curve(Curve curve, Tile tile) {
  const int start_x = curve.x - (tile.x << (kUnitBits + tile.sample_bits));
  const int start_y = curve.y - (tile.y << (kUnitBits + tile.sample_bits));
  int x = start_x;
  int y = start_y;
  for (int point = 1; point <= 1 << curve.halvings; ++point) {
    const int next_x = start_x + way_along(curve.ax, curve.bx, curve.cx, point, curve.halvings);
    const int next_y = start_y + way_along(curve.ay, curve.by, curve.cy, point, curve.halvings);
    add_line(x, y, next_x, next_y);
    x = next_x;
    y = next_y;
  }
}
