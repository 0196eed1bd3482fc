// Where a raster's samples lie on a GPU. C++ and GLSL lay this out alike.

/// Steps are in bytes.
struct SampleAddresses {
  int64_t origin;  ///< Where plane 0, row 0, pixel 0 would be.
  int64_t plane_step;
  int64_t row_step;
  int64_t pixel_step;
  int64_t channel_step;
};
