// Kernels whose arrays each have a row for every character, so that the core may cut them there.
// A kernel's own plan cannot tell that, as these write anywhere within a row.
#pragma once

#include <span>

#include "core/function_ref.h"
#include "core/plan.h"

namespace twinbit::detail {

/// Gets the arrays in their order, on the queue's device, and with only some characters' rows.
using CharacterWork = FunctionRef<void(Queue&, std::span<const AnyView>)>;

/// The first of `arrays` has the characters. The views of `SharedTable`s stay whole.
void run_by_character(const char* operation, const Placement& where,
                      std::span<const Binding> arrays, double nanoseconds_each, CharacterWork work);

}  // namespace twinbit::detail
