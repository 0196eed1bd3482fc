// Telling cards apart, across APIs and instances.
#pragma once

#include <array>
#include <cstdint>

#include "twinbit/device.h"

namespace twinbit::detail::handover {

/// The UUID that CUDA and Vulkan both report.
using CardId = std::array<uint8_t, 16>;

/// It is only in a build with CUDA.
CardId cuda_card_id(Device device);
/// Whether both are GPUs, and one card.
bool are_one_card(Device a, Device b);

}  // namespace twinbit::detail::handover
