#pragma once

#include "render/gpu/recorder.h"
#include "render/handed.h"
#include "render/sea/levels.h"

namespace twinbit::detail::render {

/// The sea's part of a frame: its grids and the ships' foam, from computing to drawing.
class SeaDrawing {
 public:
  /// Throws if the grid's side is not one that `RenderOptions` allows.
  SeaDrawing(const Card& card, const World& world, int side);

  /// Forgets the arrays of the last handover.
  void drop_arrays();
  /// For a frame whose views are set.
  void compute(Handed& handed, const World& world, dvec3 eye, FrameRecord& frame);

  void update(const Recorder& recorder) const;
  void prepare(const Recorder& recorder) const;
  void draw(const Recorder& recorder) const;
  int64_t triangles() const;

 private:
  struct Grid {
    vulkan::HandedArray vertices;
    Array<uint16_t> surface;
  };

  void hand_over_foam(Handed& handed, const OceanSimulation& ocean, dvec3 eye);

  const Card& card_;
  int side_;
  double shortest_;
  SeaLayout layout_;
  std::vector<Grid> grids_;
  std::vector<vulkan::HandedArray> foam_;
  std::vector<Trail> trails_;
  AnyArray indices_, tile_records_, trail_records_;
};

}  // namespace twinbit::detail::render
