#define XXH_INLINE_ALL
#include <xxhash.h>

#include "twinbit/array.h"

namespace twinbit {

uint64_t hash(const AnyView& view) {
  const bool readable = view.device().is_host() && view.is_packed();
  const AnyView packed = readable ? view : view.to(Device::cpu());
  return XXH3_64bits(packed.address(), static_cast<size_t>(packed.bytes()));
}

}  // namespace twinbit
