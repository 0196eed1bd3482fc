// Arrays that lie in a file. Their device has no memory to lend, and moves only runs of bytes.
#pragma once

#include "core/function_ref.h"
#include "twinbit/array.h"

namespace twinbit::detail {

bool is_stored(const AnyView& view);

/// A copy of which one side, or both, is stored. It needs a few MiB of memory at most.
void copy_stored(const AnyView& from, const AnyView& to);

/// Visits the elements in row-major order, as packed parts in host memory. Only a few MiB are
/// copied at a time.
void for_each_packed_part(const AnyView& view, FunctionRef<void(const AnyView&)> visit);

}  // namespace twinbit::detail
