#pragma once

#include "twinbit/array.h"

namespace twinbit::detail {

/// The stream's own copy of a packed host table, which stays as it is while `owner` lives. It is
/// sent in the stream's order, so nothing waits for it, and the memory of a table that is gone can
/// serve the next at once.
std::shared_ptr<Buffer> copy_for_stream(const Stream& stream, const AnyView& table,
                                        const std::shared_ptr<const void>& owner);

}  // namespace twinbit::detail
