// The counts behind `vulkan::traffic`.
#pragma once

#include "twinbit/array.h"

namespace twinbit::detail {

void count_upload(int64_t bytes);
void count_download(int64_t bytes);
/// For a copy by `gpu`, of which one side may be pinned host memory.
void count_copy(Device gpu, const AnyView& from, const AnyView& to);

}  // namespace twinbit::detail
