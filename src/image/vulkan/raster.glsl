// How shaders address samples. See shader_job.h.
#include "backends/vulkan/works.glsl"

struct Raster {
  int64_t origin;
  int64_t plane_step;
  int64_t row_step;
  int64_t pixel_step;
  int64_t channel_step;
  int width;
  int alignment;
};

struct Job {
  Raster source;
  Raster result;
  int front;
  int back;
  int top;
  int bottom;
};

int64_t row_of(Raster raster, int plane, int y) {
  return raster.origin + plane * raster.plane_step + y * raster.row_step;
}

int64_t sample_in(Raster raster, int64_t row, int x, int channel) {
  return row + x * raster.pixel_step + channel * raster.channel_step;
}
