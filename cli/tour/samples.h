// The tour's inputs. They come from integer arithmetic, so their hashes are the same everywhere.
#pragma once

#include "twinbit/array.h"

namespace twinbit::cli {

/// Mountains and a lake at sunset, as uint8 (720, 1280, 3).
AnyArray landscape();

/// Something like a noisy scan of a head, as uint8 (160, 160, 160).
AnyArray phantom();

}  // namespace twinbit::cli
