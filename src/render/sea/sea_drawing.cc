#include "render/sea/sea_drawing.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "core/fail.h"
#include "render/sea/ripples.h"

namespace twinbit::detail::render {
namespace {

constexpr int kTileIndices = 6 * kTileCells * kTileCells;

int checked(int side) {
  if (side < 64 || side > 2048 || side % kTileCells != 0) {
    refuse("Renderer: the sea's grid is {}, but must be a multiple of {} from 64 to 2048", side,
           kTileCells);
  }
  return side;
}

/// In narrow strips, so that the GPU finds most vertices among its latest.
std::vector<uint> tile_indices() {
  constexpr uint kStrip = 4, kRow = kTileCells + 1;
  std::vector<uint> indices;
  for (uint cell = 0; cell < kTileCells * kTileCells; ++cell) {
    const uint corner =
        cell / kStrip % kTileCells * kRow + cell / (kStrip * kTileCells) * kStrip + cell % kStrip;
    for (const uint offset : {0u, kRow, kRow + 1, 0u, kRow + 1, 1u})
      indices.push_back(corner + offset);
  }
  return indices;
}

double shortest_ring(const OceanSpec& ocean) {
  double shortest = Ring{}.wavelength;
  for (const Ring& touch : ocean.touches) shortest = std::min(shortest, touch.wavelength);
  return shortest;
}

void describe_hull(const OceanSimulation& ocean, int ship, dvec3 eye, Trail& trail) {
  const ShipState state = ocean.fleet().state(ship);
  const ShipSummary& summary = ocean.fleet().summary(ship);
  const Water& water = ocean.sea().water();
  const dvec2 heading(std::cos(glm::radians(state.yaw)), std::sin(glm::radians(state.yaw)));
  const double speed = glm::dot(
      heading, dvec2(state.velocity[0] - water.current[0], state.velocity[2] - water.current[1]));
  const double froude = speed / std::sqrt(water.gravity * summary.size[0]);
  trail.middle = dvec2(state.position[0] - eye.x, state.position[2] - eye.z) -
                 heading * summary.center_of_mass[0];
  trail.heading = heading;
  trail.half_size = vec2(summary.size[0], summary.size[2]) / 2.f;
  trail.bow_foam = float(glm::smoothstep(0.1, 0.3, froude));
}

}  // namespace

SeaDrawing::SeaDrawing(const Card& card, const World& world, int side)
    : card_(card),
      side_(checked(side)),
      shortest_(shortest_ring(world.scene().ocean)),
      indices_(card.upload(tile_indices())),
      tile_records_(card.upload(std::vector<SeaTile>(SeaLayout::most_tiles(side)))),
      trail_records_(card.upload(std::vector<Trail>(world.ocean().fleet().size()))) {}

void SeaDrawing::drop_arrays() {
  grids_.clear();
  foam_.clear();
}

void SeaDrawing::compute(Handed& handed, const World& world, dvec3 eye, FrameRecord& frame) {
  const Sea& sea = world.ocean().sea();
  layout_.arrange(sea, shortest_, side_, eye);
  for (size_t index = 0; const Level& level : layout_.levels()) {
    if (index == grids_.size()) {
      grids_.push_back({handed.handover.make(Type::float32, {side_, side_, 6}),
                        Array<uint16_t>({side_, side_, 4}, card_.device())});
    }
    const Grid& grid = grids_[index];
    sea_grid(handed.where(), sea, level.area(side_), world.time(), grid.vertices.written);
    handed.views.push_back(grid.vertices.written);
    frame.levels[index].vertices = grid.vertices.drawn.address;
    frame.levels[index++].surface = address_of(grid.surface);
  }
  hand_over_foam(handed, world.ocean(), eye);
  layout_.describe(sea, eye, frame);
  describe_ripples(sea, eye, world.time(), frame);
  frame.tiles = address_of(tile_records_);
  frame.trails = address_of(trail_records_);
  frame.trail_count = static_cast<int>(trails_.size());
}

void SeaDrawing::hand_over_foam(Handed& handed, const OceanSimulation& ocean, dvec3 eye) {
  trails_.clear();
  foam_.resize(ocean.fleet().size());
  for (int ship = 0; ship < ocean.fleet().size(); ++ship) {
    const FoamTrail& trail = ocean.foam(ship);
    if (trail.is_clear()) continue;
    const View<float> texture = trail.texture();
    vulkan::HandedArray& foam = foam_[ship];
    if (foam.written.empty()) foam = handed.handover.make(Type::float32, texture.shape());
    handed.handover.copy(texture, foam.written);
    handed.views.push_back(foam.written);
    const Area area = trail.area();
    const auto texels = static_cast<int>(texture.shape()[0]);
    trails_.push_back({foam.drawn.address, vec2(area.x0 - eye.x, area.z0 - eye.z),
                       float((texels - 1) / (area.x1 - area.x0)), texels});
    describe_hull(ocean, ship, eye, trails_.back());
  }
}

void SeaDrawing::update(const Recorder& recorder) const {
  recorder.update(vulkan::place_of(tile_records_), std::as_bytes(layout_.tiles()));
  recorder.update(vulkan::place_of(trail_records_), std::as_bytes(std::span(trails_)));
}

void SeaDrawing::prepare(const Recorder& recorder) const {
  recorder.dispatch_over(recorder.pipelines().sea_surface, ivec2(side_),
                         static_cast<int>(layout_.levels().size()));
}

void SeaDrawing::draw(const Recorder& recorder) const {
  recorder.use(recorder.pipelines().sea, indices_);
  recorder.draw(first_index_of(indices_), kTileIndices, layout_.tiles().size());
}

int64_t SeaDrawing::triangles() const {
  return std::ssize(layout_.tiles()) * (kTileIndices / 3);
}

}  // namespace twinbit::detail::render
