#pragma once

#include <memory>
#include <optional>

#include "controls/helm.h"
#include "controls/sea_control.h"
#include "twinbit/render.h"

namespace twinbit::viewer {

/// All that is replaced when the scene is read again.
struct Stage {
  Stage(const Graphics& graphics, std::unique_ptr<World> loaded, const RenderOptions& options,
        const Placement& computing)
      : world(std::move(loaded)),
        renderer(graphics, *world, options, computing),
        sea(world->scene().ocean.sea),
        sun(world->scene().sun) {
    Fleet& fleet = world->ocean().fleet();
    for (int ship = 0; ship < fleet.size(); ++ship) helms.emplace_back(fleet, ship);
    for (const CrowdSpec& crowd : world->scene().crowds) crowd_sizes.push_back(crowd.walkers.count);
  }

  std::unique_ptr<World> world;
  Renderer renderer;
  SeaControl sea;
  Sun sun;
  std::vector<Helm> helms;
  std::vector<int64_t> crowd_sizes;
};

}  // namespace twinbit::viewer
