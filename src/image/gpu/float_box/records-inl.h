// A pass of the box blur of floats, as tile-inl.h reads it. C++ and GLSL lay these out
// alike.

struct TileAxis {
  int size;
  int radius;
  int reach;  ///< 0 in a pass that does not sum along this axis, as are the copies.
  float copies_beyond;
  int first_output;
  int end_output;
  int first_source;
  int end_source;
  int tile_outputs;  ///< Along x, in samples.
  int tiles;
};

struct TileWork {
  SampleAddresses source;
  SampleAddresses result;
  TileAxis x;
  TileAxis y;
  TileAxis z;  ///< Never summed: a volume's last pass has its planes as rows.
  int width_bits;
  int depth;  ///< How often the window is halved to fit a tile. Only a pass along one axis does so.
  int counts_inside;
  int replicates;
  int reads_samples;  ///< Or else the sums of another pass.
  int writes_means;
  int has_alpha;
  int unused;
};

const int kMostDepth = 8;

/// A tile's first output.
struct TilePlace {
  int column;  ///< In samples.
  int row;
  int plane;
};

// What a tile's sums are divided by.
const int kBySame = 0;
const int kByCounts = 1;
const int kByAlpha = 2;

const float kLeastNormal = 1.17549435e-38f;  // 2^-126
const float kLeastSample = 5.42101086e-20f;  // 2^-64
/// The float before 2^-24. So below a power of two, the nearer neighbour counts.
const float kUnderHalfUlp = 5.9604641e-8f;
