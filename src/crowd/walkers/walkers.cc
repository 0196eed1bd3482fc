// Tells a `Crowd` of each walker's leg as it begins.
#include "twinbit/walkers.h"

#include <algorithm>

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/memory_errors.h"
#include "crowd/checks.h"
#include "crowd/walkers/planner.h"

namespace twinbit {

using namespace detail;
using namespace walking;

namespace {

constexpr int64_t kMostWalkers = 1 << 26;
constexpr int32_t kNobody = -1;
// Walkers are listed by when their legs end, on a wheel that takes longer to go round than any leg.
constexpr double kSlotsPerSecond = 64;
constexpr int64_t kSlots = 4096;

static_assert(Planner::kLongestLeg * kSlotsPerSecond < kSlots);

int64_t slot_at(double time) {
  return static_cast<int64_t>(time * kSlotsPerSecond);
}

void check_count(int64_t count) {
  if (count < 0 || count > kMostWalkers)
    refuse("Walkers: the count is {}, but must be from 0 to {}", count, kMostWalkers);
}

}  // namespace

struct Walkers::Parts {
  Parts(Model model, const WalkersSpec& spec)
      : planner(model, spec),
        crowd({std::move(model)}),
        elevation(spec.elevation),
        scale(spec.scale) {
    first_due.fill(kNobody);
  }

  void list(int32_t index) {
    next_due[index] = std::exchange(first_due[slot_at(walkers[index].leg.end) % kSlots], index);
  }

  Playback playback_of(const Motion& motion, double phase, double fade) const {
    const Gait& gait = planner.gait(motion);
    return {.clip = gait.clip,
            .start = phase * gait.period,
            .speed = motion.rate,
            .root_motion = gait.has_root_motion ? RootMotion::travel : RootMotion::in_place,
            .fade = fade};
  }

  /// It replaces all of the character's state, so it does not matter which legs were shown before.
  void show(int32_t index) {
    const Walker& walker = walkers[index];
    const Leg& leg = walker.leg;
    const Character character = crowd.at_row(0, index);
    crowd.set_time(leg.start);
    if (leg.fade > 0) crowd.play(character, playback_of(leg.before, leg.first.phase, 0));
    crowd.play(character, playback_of(leg.motion, leg.first.phase, leg.fade));
    const Point half_turn = direction_at((0.25 - leg.first.facing) / 2);
    const auto size = static_cast<float>(scale * walker.stature);
    crowd.set_place(
        character,
        {.position = {static_cast<float>(leg.first.place.x), static_cast<float>(elevation),
                      static_cast<float>(leg.first.place.z)},
         .rotation = {0, static_cast<float>(half_turn.z), 0, static_cast<float>(half_turn.x)},
         .scale = {size, size, size}});
    const Gait& gait = planner.gait(leg.motion);
    crowd.steer(character,
                {.turn = leg.turn * 360,
                 .seconds = leg.turn_seconds,
                 .speed = gait.has_root_motion ? 0 : gait.speed * leg.motion.rate / scale});
  }

  void advance(int32_t index) {
    if (walkers[index].leg.end <= time) {
      planner.advance(walkers[index], time);
      show(index);
    }
    list(index);
  }

  void advance_all() {
    first_due.fill(kNobody);
    for (int32_t index = 0; index < std::ssize(walkers); ++index) advance(index);
  }

  Planner planner;
  Crowd crowd;
  double elevation;
  double scale;
  double time = 0;
  std::vector<Walker> walkers;
  std::array<int32_t, kSlots> first_due{};
  std::vector<int32_t> next_due;
};

Walkers::Walkers(Model model, const WalkersSpec& spec) {
  const StandardFloatMode mode;
  check_count(spec.count);
  check_range("Walkers", "the elevation", spec.elevation, -1e7, 1e7);
  parts_ = with_memory_errors("walkers",
                              [&] { return std::make_unique<Parts>(std::move(model), spec); });
  resize(spec.count);
}

Walkers::Walkers(Walkers&&) noexcept = default;
Walkers& Walkers::operator=(Walkers&&) noexcept = default;
Walkers::~Walkers() = default;

void Walkers::advance_to(double time) {
  const StandardFloatMode mode;
  Parts& parts = *parts_;
  check_range("Walkers", "the time", time, 0, 1e8);
  if (time < parts.time)
    refuse("Walkers: they are at {} s, and cannot go back to {} s", parts.time, time);
  const double before = std::exchange(parts.time, time);
  if (time - before > 1) {
    parts.advance_all();  // So many are due that the order of memory is quicker.
  } else {
    for (int64_t slot = slot_at(before); slot <= slot_at(time); ++slot) {
      int32_t index = std::exchange(parts.first_due[slot % kSlots], kNobody);
      while (index != kNobody) parts.advance(std::exchange(index, parts.next_due[index]));
    }
  }
  parts.crowd.set_time(time);
}

void Walkers::resize(int64_t count) {
  const StandardFloatMode mode;
  Parts& parts = *parts_;
  check_count(count);
  with_memory_errors("walkers", [&] {
    parts.crowd.reserve(0, count, 2);
    parts.walkers.reserve(count);
    parts.next_due.resize(std::max<size_t>(count, parts.next_due.size()));
  });
  if (count < std::ssize(parts.walkers)) {
    for (int64_t row = std::ssize(parts.walkers) - 1; row >= count; --row)
      parts.crowd.remove(parts.crowd.at_row(0, row));
    parts.walkers.resize(count);
    parts.advance_all();
  }
  for (auto index = static_cast<int32_t>(parts.walkers.size()); index < count; ++index) {
    parts.planner.advance(parts.walkers.emplace_back(parts.planner.walker(index)), parts.time);
    parts.crowd.spawn(0);
    parts.show(index);
    parts.list(index);
  }
  parts.crowd.set_time(parts.time);
}

std::array<std::array<double, 3>, 2> Walkers::bounds() const {
  const Point least = parts_->planner.ground().least();
  const Point most = parts_->planner.ground().most();
  return {{{least.x, parts_->elevation, least.z},
           {most.x, parts_->elevation + parts_->planner.height(), most.z}}};
}

Crowd& Walkers::crowd() {
  return parts_->crowd;
}

const Crowd& Walkers::crowd() const {
  return parts_->crowd;
}

}  // namespace twinbit
