// A box blur of slim planes, as strips-inl.h reads it. C++ and GLSL lay these out alike.

struct SlimAxis {
  int size;
  int radius;
  int first_output;
  int end_output;
};

struct SlimWork {
  SampleAddresses source;
  SampleAddresses result;
  SlimAxis x;
  SlimAxis y;
  SlimAxis z;           ///< The source is already summed along it.
  int source_row_step;  ///< Again, as 32 bits make an address in one instruction.
  int result_row_step;
  int channels;
  int pitch;   ///< Of a row of totals.
  int teams;   ///< In a group.
  int strips;  ///< In a plane.
  int strip_rows;
  int counts_inside;
  int replicates;
  int rounds_to_nearest;
  int source_sign;  ///< As in BoxPass.
  int result_sign;
};

const int kRoundRows = 8;

/// The samples that a thread makes.
struct SlimColumn {
  int64_t source;  ///< Its addresses in row 0.
  int64_t result;
  int plane;
  int pixel;
  int channel;
  int top;
  int bottom;
  int totals;  ///< Where its team's begin.
};
