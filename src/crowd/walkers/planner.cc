// A walker stays on the ground because its arc fits the free circle about the leg's start, its line
// keeps a margin from every edge, and its fade is too short to shift it by the room that those
// leave.
#include "crowd/walkers/planner.h"

#include <algorithm>
#include <numbers>

#include "core/fail.h"
#include "crowd/checks.h"
#include "twinbit/skinning.h"

namespace twinbit::detail::walking {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kStatureSpread = 0.06;
constexpr double kPaceSpread = 0.12;
constexpr int kTries = 5;
// These are in seconds. Times a speed, some give distances that suit a model of any size.
constexpr double kShortestSpell = 10;
constexpr double kLongestSpell = 30;
constexpr double kShortestLeg = 0.5;
constexpr double kLongestFade = 0.4;
constexpr double kMargin = 0.9;
constexpr double kTurningRadius = 2.5;
constexpr double kQuickestCircle = 1.4;

static_assert(kLongestSpell < Planner::kLongestLeg && kLongestFade < kShortestLeg);

double uniform(Random& random, double least = 0, double most = 1) {
  return least + (most - least) * (static_cast<double>(random.next() >> 11) * 0x1p-53);
}

/// From -`most` to `most`, and most often near 0.
double peaked(Random& random, double most) {
  const double first = uniform(random, 0, most);
  return first - uniform(random, 0, most);
}

double within_half_turn(double angle) {
  return angle - std::floor(angle + 0.5);
}

/// What a way of length 1 along +x becomes when it is bent through `turn`.
Point chord_of(double turn) {
  if (turn == 0) return {1, 0};
  const Point halfway = direction_at(turn / 2);
  return halfway * (halfway.z / (turn / 2 * kTurn));
}

std::array<double, 3> size_of(const Model& model, double scale) {
  check_range("Walkers", "the scale", scale, 1e-6, 1e5);
  const Array<float> times({1});
  times.data()[0] = 0;
  const Array<float> box = pose_bounds(model, {.palettes = pose(model, times)});
  std::array<double, 3> size{};
  for (int axis = 0; axis < 3; ++axis)
    size[axis] = std::max(0.0, static_cast<double>(box(0, 1, axis)) - box(0, 0, axis)) * scale;
  return size;
}

Ground ground_of(const WalkersSpec& spec, const std::array<double, 3>& size) {
  if (!spec.ground.empty()) return Ground(spec.ground);
  const double largest = std::ranges::max(size);
  const double gap = largest > 0 ? std::clamp(1.25 * largest, 1e-3, 1e3) : 2;
  const double half = gap * std::sqrt(static_cast<double>(std::max<int64_t>(spec.count, 16))) / 2;
  return Ground(std::vector<std::array<double, 2>>{
      {-half, -half}, {half, -half}, {half, half}, {-half, half}});
}

Gait gait_of(const Model& model, const Activity& activity, double scale) {
  check_clip("Walkers", model.plan(), activity.clip);
  check_range("Walkers", "an activity's share", activity.share, 0, 1e9);
  Gait gait{.clip = activity.clip};
  if (gait.clip != kRestPose) gait.period = model.summary().clips[gait.clip].duration;
  if (activity.speed) {
    check_range("Walkers", "an activity's speed", *activity.speed, 0, 500);
    gait.speed = *activity.speed;
  } else if (gait.period > 0) {
    // A clip that goes along an arc is steered instead, at the speed of a short piece of it.
    const double piece = gait.period / 16;
    const Transform way = model.root_motion(gait.clip, 0, piece);
    const Point velocity = Point{way.position[2], -way.position[0]} * (scale / piece);
    gait.speed = length(velocity);
    check_range("Walkers", "the speed of a clip's root motion, times the scale,", gait.speed, 0,
                500);
    gait.has_root_motion = gait.speed > 0 && way.rotation[1] == 0;
    if (gait.has_root_motion) gait.sideways = angle_of(velocity);
    gait.way = direction_at(gait.sideways);
  }
  return gait;
}

std::vector<Gait> gaits_of(const Model& model, const WalkersSpec& spec) {
  std::vector<Activity> activities = spec.clips;
  if (activities.empty()) activities.push_back({.clip = model.rig().clips.empty() ? kRestPose : 0});
  std::vector<Gait> gaits;
  double shares = 0;
  for (const Activity& activity : activities) {
    gaits.push_back(gait_of(model, activity, spec.scale));
    gaits.back().shares_so_far = shares += activity.share;
  }
  if (shares == 0) refuse("Walkers: every activity's share is 0; at least one must be more");
  for (Gait& gait : gaits) gait.shares_so_far /= shares;
  return gaits;
}

}  // namespace

/// In metres, but for the turn.
struct Planner::Course {
  double turn = 0, arc = 0, line = 0;
  double room = 0;  // No edge comes nearer.
};

Planner::Planner(const Model& model, const WalkersSpec& spec)
    : size_(size_of(model, spec.scale)),
      ground_(ground_of(spec, size_)),
      gaits_(gaits_of(model, spec)),
      seed_(Random(spec.seed).next()) {
  if (spec.direction) {
    check_range("Walkers", "the direction", *spec.direction, -1e6, 1e6);
    facing_ = within_half_turn(*spec.direction / 360);
  }
  if (spec.placement == Arrangement::rows) rows_ = ground_.rows_of(spec.count);
}

double Planner::height() const {
  return size_[1] * (1 + kStatureSpread);
}

int Planner::choose_gait(Random& random) const {
  return static_cast<int>(
      std::ranges::upper_bound(gaits_, uniform(random), {}, &Gait::shares_so_far) - gaits_.begin());
}

double Planner::speed_of(const Walker& walker, const Motion& motion) const {
  return gait(motion).speed * walker.stature * motion.rate;
}

double Planner::margin_for(double speed) const {
  return std::min(std::max(kMargin * speed, size_[2] / 2), ground_.width() / 3);
}

Walker Planner::walker(int64_t index) const {
  Walker walker{.random = Random(Random(seed_ + static_cast<uint64_t>(index)).next())};
  Random& random = walker.random;
  walker.stature = static_cast<float>(1 + peaked(random, kStatureSpread));
  walker.pace = static_cast<float>(1 + peaked(random, kPaceSpread));
  Leg& leg = walker.leg;
  leg.before = leg.motion = {choose_gait(random), walker.pace};
  const double speed = speed_of(walker, leg.motion);
  const double margin = margin_for(speed);
  if (index < std::ssize(rows_)) {
    leg.first.place = rows_[index];
  } else {
    // Away from the edges, and for one that stands as well.
    const double wanted = std::max(margin, margin_for(size_[1] / 2));
    for (int attempt = 0; attempt < 4 * kTries; ++attempt) {
      const double along = uniform(random);
      leg.first.place = ground_.point_at(along, uniform(random));
      if (ground_.clearance_at(leg.first.place).distance >= wanted) break;
    }
  }
  leg.first.facing = facing_.value_or(uniform(random, -0.5, 0.5));
  leg.first.phase = uniform(random);
  // As if it had begun at any time before, so that changes are spread from the start.
  leg.end = walker.spell_end = uniform(random, kShortestLeg, kLongestSpell);
  if (speed > 0) {
    const Point heading = direction_at(leg.first.facing + gait(leg.motion).sideways);
    // The leg of one that starts at an edge still holds time 0.
    leg.end = std::clamp(ground_.free_way(leg.first.place, heading, margin) / speed, 1e-9, leg.end);
  }
  return walker;
}

/// The velocity that its fade starts with, less that with which it ends, as seen facing +x.
Point Planner::lag_of(const Walker& walker) const {
  const auto faded = [&](const Motion& motion) {
    if (!gait(motion).has_root_motion) return Point{};
    return gait(motion).way * speed_of(walker, motion);
  };
  return faded(walker.leg.before) - faded(walker.leg.motion);
}

/// As `Crowd` carries it.
Stance Planner::last_stance(const Walker& walker) const {
  const Leg& leg = walker.leg;
  const Gait& own = gait(leg.motion);
  const Point velocity = own.way * speed_of(walker, leg.motion);
  const Point lag = leg.fade > 0 ? lag_of(walker) : Point{};
  const auto way_after = [&](double seconds) {
    const double faded = leg.fade > 0 ? std::min(seconds / leg.fade, 1.0) : 0;
    return velocity * seconds + lag * (leg.fade * faded * (1 - faded / 2));
  };
  const double seconds = leg.end - leg.start;
  const Point bent = way_after(leg.turn_seconds);
  const Point way =
      turned(bent, chord_of(leg.turn)) + turned(way_after(seconds) - bent, direction_at(leg.turn));
  const double phase =
      leg.first.phase + (own.period > 0 ? seconds * leg.motion.rate / own.period : 0);
  return {leg.first.place + turned(way, direction_at(leg.first.facing)),
          within_half_turn(leg.first.facing + leg.turn), phase - std::floor(phase)};
}

/// The first that is `wanted` metres long, or else the longest of a few.
Planner::Course Planner::choose_course(Walker& walker, const Clearance& clearance,
                                       double wanted) const {
  const Leg& leg = walker.leg;
  const double speed = speed_of(walker, leg.motion);
  const double margin = margin_for(speed);
  const double heading = leg.first.facing + gait(leg.motion).sideways;
  const Point ahead = direction_at(heading);
  const bool is_at_edge = clearance.distance < 1.5 * margin;
  const double away = is_at_edge ? angle_of(clearance.away) - heading : 0;
  // Arcs and fades would wear its clearance down, so in a tight corner it turns on the spot.
  const bool is_cornered = clearance.distance < margin / 3;
  const double kept = is_cornered ? std::max(clearance.distance, margin / 100) : margin;
  const double reach = is_cornered ? 0 : 0.6 * clearance.distance;
  Course best{.line = -1};
  for (int attempt = 0; attempt < kTries && best.arc + best.line < wanted; ++attempt) {
    const double turn = is_at_edge && attempt > 0
                            ? within_half_turn(away + uniform(walker.random, -0.24, 0.24))
                            : peaked(walker.random, is_cornered ? 0 : 0.1 * (attempt + 1));
    const Point chord = chord_of(turn);
    const double arc =
        std::min(kTurningRadius * speed * std::abs(turn) * kTurn, reach / length(chord));
    const Point arc_end = leg.first.place + turned(ahead, chord) * arc;
    const double line = ground_.free_way(arc_end, direction_at(heading + turn), kept);
    if (line > best.line)
      best = {turn, arc, line, std::min(margin, clearance.distance - arc * length(chord))};
  }
  if (is_cornered) best.room /= 8;
  best.line = std::clamp(wanted - best.arc, 0.0, best.line);
  return best;
}

void Planner::begin_leg(Walker& walker) const {
  Leg& leg = walker.leg;
  leg = {.start = leg.end,
         .first = last_stance(walker),
         .before = leg.motion,
         .motion = {leg.motion.gait, walker.pace}};
  if (walker.spell_end < leg.start + kShortestLeg) {
    leg.motion.gait = choose_gait(walker.random);
    walker.spell_end = leg.start + uniform(walker.random, kShortestSpell, kLongestSpell);
  }
  leg.end = walker.spell_end;
  const Clearance clearance = ground_.clearance_at(leg.first.place);
  double room = clearance.distance;
  if (const double speed = speed_of(walker, leg.motion); speed > 0) {
    Course course = choose_course(walker, clearance, speed * (leg.end - leg.start));
    // It slows down for a turn that is too tight, and for a leg that is too short.
    const double least_for_turn = kQuickestCircle * std::abs(course.turn);
    if (course.arc < speed * least_for_turn) course.line = 0;
    const double way = course.arc + course.line;
    const double seconds = std::max({way / speed, least_for_turn, kShortestLeg});
    leg.motion.rate *= way / speed / seconds;
    leg.end = leg.start + seconds;
    leg.turn = course.turn;
    leg.turn_seconds = way > 0 ? seconds * course.arc / way : seconds;
    room = course.room;
  }
  if (gait(leg.before).clip == gait(leg.motion).clip) return;
  const double lag = length(lag_of(walker));
  leg.fade = lag > 0 ? std::min(kLongestFade, 1.5 * room / lag) : kLongestFade;
}

void Planner::advance(Walker& walker, double time) const {
  while (walker.leg.end <= time) begin_leg(walker);
}

}  // namespace twinbit::detail::walking
