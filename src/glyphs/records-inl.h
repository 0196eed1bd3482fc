// What a sheet's table holds, in what C++ and GLSL have in common.
//
// Coverage is found for samples: a pixel is one, or 4 x 4 where contours overlap. Lengths are in
// 256ths of a sample.

const int kUnitBits = 8;
const int kUnit = 1 << kUnitBits;
/// A whole sample's area. It is doubled, so that a trapezium's is an integer.
const int kAreaBits = 2 * kUnitBits + 1;
const int kSlopeBits = 15;
/// No curve's control points are further apart along an axis, so all products fit 32 bits.
const int kMostSpan = 1 << 14;
/// A tile's samples, with one more row, fit the 16 KiB of shared memory that every GPU has.
const int kMostCells = 4096;
const int kMostTileSide = 128;

/// (x, y) + a t + b t^2 + c t^3, drawn as 2^halvings lines.
struct Curve {
  int x;
  int y;
  int ax;
  int ay;
  int bx;
  int by;
  int cx;
  int cy;
  int halvings;
};

/// A rectangle of pixels. A sheet's tiles cover it once.
struct Tile {
  int x;
  int y;
  int width;
  int height;
  int sample_bits;  // A pixel has 2^sample_bits samples along each axis.
  int first_entry;  // Each entry is the number of a curve that may bear on the tile.
  int entries;
};
