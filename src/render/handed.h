#pragma once

#include "twinbit/handover.h"

namespace twinbit::detail::render {

/// The way from the device that computes, and what this frame has written for it so far.
struct Handed {
  const Placement& where() const { return handover.where(); }

  vulkan::Handover handover;
  std::vector<AnyView> views;
};

}  // namespace twinbit::detail::render
