#pragma once

#include "twinbit/device.h"

/// Whether so many threads, on the same objects and under every kind of placement on `device`, get
/// the results that one does alone.
bool sharing_changes_nothing(int callers, twinbit::Device device);
