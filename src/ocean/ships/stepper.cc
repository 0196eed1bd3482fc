#include "ocean/ships/stepper.h"

#include <algorithm>
#include <bit>

#include "core/fail.h"
#include "core/random.h"
#include "ocean/ships/dynamics.h"

namespace twinbit::detail::ships {
namespace {

constexpr double kMostParts = 1e6;
constexpr double kRounding = 1e-3;  // The share of a step by which it may outlast a forecast.
constexpr std::array<double, 5> kStageTimes{0, 0.5, 0.5, 1, 1};
constexpr std::array<double, 4> kStageWeights{1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6};

/// From 0 to 1, by its place. A ship's first forecast is cut short by it, so that a fleet's do not
/// all end in one step.
double scatter_of(const Body& body) {
  Random random(Random(std::bit_cast<uint64_t>(body.position.x)).next() +
                std::bit_cast<uint64_t>(body.position.z));
  return static_cast<double>(random.next() >> 11) * 0x1p-53;
}

void require_in_range(const Body& body, const Ship& ship, int index, double time) {
  if (is_in_range(body)) return;
  refuse("{}: at {:.6g} s its motion runs out of range; look at its thrust, mass and damping",
         label_of(ship.summary.name, index), time);
}

}  // namespace

std::string label_of(const std::string& name, size_t index) {
  return name.empty() ? fmt::format("ship {}", index) : fmt::format("ship \"{}\"", name);
}

Vector current_of(const Sea& sea) {
  return {sea.water().current[0], 0, sea.water().current[1]};
}

Stepper::Stepper(const std::vector<Ship>& ships)
    : work_(ships.size()), forecasts_(ships.begin(), ships.end()) {
  unfinished_.reserve(ships.size());
}

void Stepper::renew_forecasts(const std::vector<Ship>& ships, const Sea& sea, double seconds,
                              Soundings& soundings, const FleetState& state) {
  const auto takes_forecast = [&](int index) { return 2 * seconds <= ships[index].forecast; };
  forecasts_ = state.forecasts;
  soundings.clear();
  for (int index = 0; index < std::ssize(ships); ++index) {
    Forecast& forecast = forecasts_[index];
    if (!takes_forecast(index)) {
      forecast.forget();
    } else if (!forecast.is_known()) {
      forecast.begin = state.time;
      soundings.add(index, state.progress[index].body, state.time);
    }
  }
  soundings.end_forecasts(ships, sea, forecasts_);

  soundings.clear();
  for (int index = 0; index < std::ssize(ships); ++index) {
    Forecast& forecast = forecasts_[index];
    if (!takes_forecast(index) || state.time + seconds * (1 - kRounding) <= forecast.end) continue;
    const Body& body = state.progress[index].body;
    const double span = forecast.is_known()
                            ? ships[index].forecast
                            : seconds + (ships[index].forecast - seconds) * scatter_of(body);
    forecast.begin_at(state.time);
    soundings.add(index, coasted(body, span), state.time + span);
  }
  soundings.end_forecasts(ships, sea, forecasts_);
}

void Stepper::step(const std::vector<Ship>& ships, const Sea& sea, double seconds,
                   Soundings& soundings, FleetState& state) {
  const Vector current = current_of(sea);
  renew_forecasts(ships, sea, seconds, soundings, state);
  unfinished_.clear();
  for (int index = 0; index < std::ssize(ships); ++index) {
    work_[index].start = state.progress[index];
    work_[index].elapsed = 0;
    unfinished_.push_back(index);
  }
  while (!unfinished_.empty()) {
    for (const int index : unfinished_) {
      Work& work = work_[index];
      const double longest =
          longest_step(ships[index], state.orders[index], work.start.body, current);
      if (seconds > longest * kMostParts) {
        refuse("{}: it moves so fast that a step of {} s needs over a million parts of {:.3g} s",
               label_of(ships[index].summary.name, index), seconds, longest);
      }
      const double parts = std::max(std::ceil((seconds - work.elapsed) / longest), 1.0);
      work.part = (seconds - work.elapsed) / parts;
      work.is_last_part = parts == 1;
    }
    take_parts(ships, sea, soundings, state);
    std::erase_if(unfinished_, [&](int index) { return work_[index].is_last_part; });
  }
  for (size_t index = 0; index < ships.size(); ++index) state.progress[index] = work_[index].start;
  state.forecasts.swap(forecasts_);
  state.time += seconds;
}

void Stepper::take_parts(const std::vector<Ship>& ships, const Sea& sea, Soundings& soundings,
                         const FleetState& state) {
  const Vector current = current_of(sea);
  for (const int index : unfinished_) {
    work_[index].stage = work_[index].start;
    work_[index].end = work_[index].start.body;
  }
  for (int stage = 0; stage < 4; ++stage) {
    const auto take_rate = [&](const Sounding& sounding, const Immersion& immersion) {
      const Ship& ship = ships[sounding.ship];
      Work& work = work_[sounding.ship];
      const Wrenches wrenches = wrenches_on(ship, state.orders[sounding.ship], work.stage,
                                            sounding.axes, immersion, current);
      const Body rate = rate_of_change(ship, work.stage.body, sounding.axes, wrenches);
      work.end = advanced(work.end, rate, work.part * kStageWeights[stage]);
      work.stage.body = advanced(work.start.body, rate, work.part * kStageTimes[stage + 1]);
    };
    soundings.clear();
    for (const int index : unfinished_) {
      const Work& work = work_[index];
      const double time = state.time + (work.elapsed + work.part * kStageTimes[stage]);
      require_in_range(work.stage.body, ships[index], index, time);
      const Body& body = work.stage.body;
      if (forecasts_[index].is_known()) {
        const Sounding sounding{index, body.position, axes_of(body.attitude), time};
        take_rate(sounding, soundings.foreseen(ships[index], sounding, forecasts_[index]));
      } else {
        soundings.add(index, body, time);
      }
    }
    soundings.take(ships, sea, take_rate);
  }
  for (const int index : unfinished_) {
    Work& work = work_[index];
    work.elapsed += work.part;
    require_in_range(work.end, ships[index], index, state.time + work.elapsed);
    work.start.body = work.end;
    work.start.body.attitude = normalized(work.end.attitude);
    pass_waypoints(ships[index], state.orders[index], work.start);
  }
}

}  // namespace twinbit::detail::ships
