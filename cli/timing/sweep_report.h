// What `bench --plot` prints, beside the `picture` that it has written.
#pragma once

#include <filesystem>

#include "print/json.h"
#include "timing/curves.h"

namespace twinbit::cli {

/// The devices, and the table of break-even points.
void print_report(const Sweep& sweep, const std::filesystem::path& picture);
/// That table, and every point of every curve.
JsonObject json_of(const Sweep& sweep, const std::filesystem::path& picture);

}  // namespace twinbit::cli
