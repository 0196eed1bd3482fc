#include "ocean/sea_plan.h"

#include "core/portable_math.h"
#include "ocean/checks.h"
#include "twinbit/kernel.h"

namespace twinbit::detail {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

// w^2 = g k tanh(k depth), by Newton's method in k x depth, from a start that is never far off.
double wavelength_for(double period, const Water& water) {
  const double deep = water.gravity * period * period / kTurn;
  if (!water.depth) return deep;
  const double target = kTurn * *water.depth / deep;
  double x = std::max(target, std::sqrt(target));
  for (int step = 0; step < 8; ++step) {
    const double tanh = portable::tanh(x);
    x -= (x * tanh - target) / (tanh + x * (1 - tanh * tanh));
  }
  return kTurn * *water.depth / x;
}

double speed_for(double wavelength, const Water& water) {
  const double shallowness = water.depth ? portable::tanh(kTurn * *water.depth / wavelength) : 1;
  return std::sqrt(water.gravity * wavelength / kTurn * shallowness);
}

ocean::Long rate_of(double turns) {
  return ocean::long_of(std::llround(turns * 0x1p40));
}

float unless_below(double least, double value) {
  return std::abs(value) < least ? 0 : static_cast<float>(value);
}

std::array<double, 2> heading_of(const Wave& wave) {
  return {portable::cos_turns(wave.direction / 360), portable::sin_turns(wave.direction / 360)};
}

ocean::WaveTerms terms_of(const PlannedWave& planned) {
  const auto& [wave, current, depth, amplitudes] = planned;
  const auto [x, z] = heading_of(wave);
  const double k = wavenumber_of(wave);
  const double speed = wave.speed.value_or(0);
  const double turns = wave.phase / 360;
  return {
      .turns_per_x = rate_of(x * k / kTurn),
      .turns_per_z = rate_of(z * k / kTurn),
      .turns_per_second = rate_of((speed + x * current[0] + z * current[1]) * k / kTurn),
      .phase = static_cast<uint32_t>(std::llround((turns - std::floor(turns)) * 0x1p32)),
      .amplitude = unless_below(0x1p-28, amplitudes[0]),
      .amplitude_change = unless_below(0x1p-28, amplitudes[1] - amplitudes[0]),
      .sway = {unless_below(0x1p-20, wave.steepness * x),
               unless_below(0x1p-20, wave.steepness * z)},
      .wavevector = {unless_below(0x1p-26, k * x), unless_below(0x1p-26, k * z)},
      .angular_frequency = unless_below(0x1p-20, speed * k),
      .wavenumber = static_cast<float>(k),
      .bottom_share =
          depth ? unless_below(0x1p-30, std::min(portable::exp(-2 * k * *depth), 1 - 0x1p-20)) : 0};
}

// Amplitudes change in step, so their sums are largest at one end of the fade.
std::array<double, 3> reach_of(std::span<const PlannedWave> waves) {
  std::array<double, 3> reach{};
  for (const int end : {0, 1}) {
    std::array<double, 3> sums{};
    for (const PlannedWave& planned : waves) {
      const auto [x, z] = heading_of(planned.wave);
      const double sway = planned.amplitudes[end] * planned.wave.steepness;
      sums = {sums[0] + std::abs(sway * x), sums[1] + planned.amplitudes[end],
              sums[2] + std::abs(sway * z)};
    }
    for (int axis = 0; axis < 3; ++axis) reach[axis] = std::max(reach[axis], sums[axis]);
  }
  return reach;
}

}  // namespace

double Fade::share_at(double time) const {
  const double share = std::clamp((time - begin) / (end - begin), 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

double wavenumber_of(const Wave& complete) {
  return kTurn / complete.wavelength.value_or(1);
}

Wave completed(Wave wave, const Water& water, std::string_view subject) {
  if (wave.wavelength.has_value() == wave.period.has_value()) {
    refuse("{}: give wavelength or period, one of the two", subject);
  }
  require_within(subject, "amplitude", wave.amplitude, 0, 1e4);
  require_within(subject, "direction", wave.direction, -1e7, 1e7);
  require_within(subject, "steepness", wave.steepness, 0, 1000);
  require_within(subject, "phase", wave.phase, -1e7, 1e7);
  require_within(subject, "speed", wave.speed.value_or(0), 0, 1000);
  const double period = wave.period.value_or(1);
  require_within(subject, "period", period, 1e-3, 1e6);
  const double wavelength =
      wave.wavelength.value_or(wave.speed ? *wave.speed * period : wavelength_for(period, water));
  require_within(subject, wave.period ? "the wavelength of that period" : "wavelength", wavelength,
                 1e-6, 1e7);
  const double speed =
      wave.speed.value_or(wave.period ? wavelength / period : speed_for(wavelength, water));
  require_within(subject, "speed over wavelength", speed / wavelength, 0, 1e5);
  wave.wavelength = wavelength;
  wave.speed = speed;
  if (!wave.period && speed > 0) wave.period = wavelength / speed;
  return wave;
}

std::shared_ptr<const SeaPlan> finish_plan(SeaPlan plan) {
  std::vector<ocean::Bits<ocean::WaveTerms>> table;
  table.reserve(plan.planned.size());
  for (const PlannedWave& wave : plan.planned) table.push_back(ocean::to_bits(terms_of(wave)));
  plan.table = std::make_shared<const SharedTable>(pack(table));
  plan.reach = reach_of(plan.planned);

  const auto& [before, after] = plan.fade.currents;
  const auto vector_of = [](double x, double z) {
    return formula::Vec2{unless_below(0x1p-28, x), unless_below(0x1p-28, z)};
  };
  plan.terms = {.fade_begin = ocean::fixed(plan.fade.begin),
                .fade_rate = static_cast<float>(1 / (plan.fade.end - plan.fade.begin)),
                .current = vector_of(before[0], before[1]),
                .current_change = vector_of(after[0] - before[0], after[1] - before[1]),
                .reach = vector_of(plan.reach[0], plan.reach[2]),
                .depth = static_cast<float>(plan.water.depth.value_or(0))};
  plan.few_probes = prepare_few_probes(plan);
  return std::make_shared<const SeaPlan>(std::move(plan));
}

}  // namespace twinbit::detail
