#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/stored.h"
#include "twinbit/array.h"

namespace twinbit {

uint64_t hash(const AnyView& view) {
  XXH3_state_t state{};
  XXH3_64bits_reset(&state);
  detail::for_each_packed_part(view, [&](const AnyView& part) {
    if (!part.empty())
      XXH3_64bits_update(&state, part.address(), static_cast<size_t>(part.bytes()));
  });
  return XXH3_64bits_digest(&state);
}

}  // namespace twinbit
