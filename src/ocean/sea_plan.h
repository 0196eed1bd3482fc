// A sea's waves in the form that its kernels take.
#pragma once

#include "core/shared_table.h"
#include "kernel/run/ready_launch.h"
#include "ocean/wave_formulas.h"
#include "twinbit/sea.h"

namespace twinbit::detail {

/// A complete wave, and what is left of it over a fade.
struct PlannedWave {
  Wave wave;
  std::array<double, 2> current;
  std::optional<double> depth;
  std::array<double, 2> amplitudes;  ///< When the fade begins, and when it ends.
};

struct Fade {
  double begin = 0;
  double end = 1;
  std::array<std::array<double, 2>, 2> currents{};

  /// From 0 to 1.
  double share_at(double time) const;
};

struct RingTable;

struct SeaPlan {
  Water water;
  std::vector<Wave> waves;
  SeaSummary summary;
  std::vector<PlannedWave> planned;
  Fade fade;
  std::shared_ptr<const RingTable> rings;  ///< Null if there are none.

  // `finish_plan` works these out from the rest.
  std::array<double, 3> reach{};  ///< The furthest that water moves along x, y and z.
  ocean::SeaTerms terms;
  std::shared_ptr<const SharedTable> table;  ///< Of `WaveTerms`.
  std::shared_ptr<const formula::detail::ReadyLaunch> few_probes;
};

std::shared_ptr<const SeaPlan> finish_plan(SeaPlan plan);

std::shared_ptr<const formula::detail::ReadyLaunch> prepare_few_probes(const SeaPlan& plan);

/// The wave with its wavelength, period and speed. Throws, naming `subject`, if it is not valid.
Wave completed(Wave wave, const Water& water, std::string_view subject);
double wavenumber_of(const Wave& complete);

}  // namespace twinbit::detail
