// The texels are fixed in the water. The texture follows its ship by whole texels, so that
// following adds no blur of its own.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>
#include <tuple>

#include "core/float_mode.h"
#include "core/portable_math.h"
#include "ocean/checks.h"
#include "ocean/state_bytes.h"
#include "ocean/wake/foam_kernels.h"
#include "ocean/wake/passage.h"
#include "twinbit/image.h"
#include "twinbit/kernel.h"

namespace twinbit {
namespace {

using namespace detail;

constexpr StateFormat kFormat{"FoamTrail", 0x6d616f46'74696277, 1};
constexpr double kFroudeOfFullFoam = 0.35;

/// Products of what is left and of a texel stay clear of the subnormals.
float unless_tiny(double value) {
  return std::abs(value) < 0x1p-24 ? 0.f : static_cast<float>(value);
}

struct PartBlur {
  int radius = 1;
  double share = 0;
};

/// The narrowest box of which a share has this variance, in texels squared.
PartBlur blur_with(double variance, int texels) {
  const auto variance_of = [](double radius) { return radius * (radius + 1) / 3; };
  int radius = 1;
  while (radius < texels && variance_of(radius) < variance) ++radius;
  return {radius, std::min(variance / variance_of(radius), 1.)};
}

}  // namespace

struct FoamTrail::Parts {
  HullSize hull;
  int texels = 0;
  double texel = 0;
  double half_life = 0;
  double spread = 0;
  Placement where;
  std::array<double, 2> first{};  // The middle of the first texel.
  Array<float> front, back, blurred;
  bool is_clear = true;  // Then a step only moves it.

  /// Centres the texture on a point, and says by how many texels it moved along this axis.
  int follow(int axis, double place) {
    const double shift = std::floor((place - first[axis]) / texel - (texels - 1) / 2. + 0.5);
    first[axis] += shift * texel;
    return static_cast<int>(std::clamp<double>(shift, -texels, texels));
  }

  /// The stern's track through the water, drawn back from where the step ends.
  foam::Stamp stamp(const Passage& passage, const std::array<double, 2>& end,
                    double seconds) const {
    const auto stern = [&](int axis) {
      const double place = end[axis] - passage.direction[axis] * hull.length / 2;
      return unless_tiny((place - first[axis]) / texel);
    };
    const double strength = (passage.froude - kLeastFroude) / (kFroudeOfFullFoam - kLeastFroude);
    return {.start = {stern(0), stern(1)},
            .direction = {unless_tiny(-passage.direction[0]), unless_tiny(-passage.direction[1])},
            .length = unless_tiny(passage.speed * seconds / texel),
            .inverse_radius = unless_tiny(std::min(texel / (hull.beam / 2), 1.)),
            .strength = unless_tiny(std::clamp(strength, 0., 1.))};
  }

  void advance(const Water& water, const Course& course, double seconds);

  uint64_t fingerprint() const {
    StateWriter writer(kFormat);
    writer.word(texels);
    for (const double each : {hull.length, hull.beam, texel, half_life, spread})
      writer.number(each);
    return writer.fingerprint();
  }

  void wait() const {
    if (where.stream() != nullptr) where.stream()->wait();
  }
};

FoamTrail::FoamTrail(const HullSize& hull, const FoamSpec& spec, const Placement& where)
    : parts_(std::make_unique<Parts>()) {
  const StandardFloatMode mode;
  check_hull("FoamTrail", hull);
  const double width = spec.width.value_or(12 * hull.length);
  const double spread = spec.spread.value_or(hull.beam / 12);
  require_within("FoamTrail", "texels", spec.texels, 8, 16384);
  require_within("FoamTrail", "the width", width, 1e-2, 1e6);
  require_within("FoamTrail", "the half-life", spec.half_life, 1e-3, 1e9);
  require_within("FoamTrail", "the spread", spread, 0, 1e6);

  const Shape shape{spec.texels, spec.texels};
  const Device device = where.device_for(Device::cpu());
  const Array<float> clear(shape);
  std::ranges::fill(clear.elements(), 0.f);
  const double texel = width / spec.texels;
  const double first = -texel * (spec.texels - 1) / 2;
  *parts_ = {.hull = hull,
             .texels = spec.texels,
             .texel = texel,
             .half_life = spec.half_life,
             .spread = spread,
             .where = where,
             .first = {first, first},
             .front = clear.to(device),
             .back = Array<float>(shape, device),
             .blurred = Array<float>(shape, device)};
}

FoamTrail::~FoamTrail() = default;
FoamTrail::FoamTrail(FoamTrail&& other) noexcept = default;
FoamTrail& FoamTrail::operator=(FoamTrail&& other) noexcept = default;

void FoamTrail::Parts::advance(const Water& water, const Course& course, double seconds) {
  const std::array end{course.x + course.velocity[0] * seconds,
                       course.z + course.velocity[1] * seconds};
  for (int axis = 0; axis < 2; ++axis) first[axis] += water.current[axis] * seconds;
  const formula::Int2 shift{follow(0, end[0]), follow(1, end[1])};
  const Passage passage = passage_of(hull, course, water.current, water.gravity);
  const double texels_spread = spread / texel;
  const PartBlur part = blur_with(texels_spread * texels_spread * seconds, texels);
  const double fade = portable::exp(-std::min(std::numbers::ln2 * seconds / half_life, 50.));

  const foam::Step step{shift, unless_tiny(part.share), unless_tiny(fade),
                        stamp(passage, end, seconds)};
  is_clear = is_clear && passage.froude <= kLeastFroude;
  if (is_clear) return;

  const Shape& shape = front.shape();
  if (part.radius == 1) {
    const Shape cells{(texels + foam::kRowsInCell - 1) / foam::kRowsInCell, texels};
    launch<foam::blur_and_advance_foam>(where, cells, front, step, back);
  } else {
    blur(where, front, blurred, {.radius = part.radius, .border = Border::zero});
    launch<foam::advance_foam>(where, shape, front, blurred, step, back);
  }
  std::swap(front, back);
}

void FoamTrail::step(const Water& water, const Course& course, double seconds) {
  const StandardFloatMode mode;
  check_step("FoamTrail", water, course, seconds);
  const auto before = std::pair(parts_->first, parts_->is_clear);
  try {
    parts_->advance(water, course, seconds);
  } catch (...) {
    std::tie(parts_->first, parts_->is_clear) = before;  // Only `back` has been written.
    throw;
  }
}

void FoamTrail::move_to(const Placement& where) {
  Parts& trail = *parts_;
  trail.wait();
  const Device device = where.device_for(Device::cpu());
  if (device != trail.front.device()) {
    const Shape& shape = trail.front.shape();
    std::tie(trail.front, trail.back, trail.blurred) = std::tuple(
        trail.front.to(device), Array<float>(shape, device), Array<float>(shape, device));
  }
  trail.where = where;
}

View<float> FoamTrail::texture() const {
  return parts_->front;
}

bool FoamTrail::is_clear() const {
  return parts_->is_clear;
}

Area FoamTrail::area() const {
  const StandardFloatMode mode;
  const auto [x, z] = parts_->first;
  const double side = parts_->texel * (parts_->texels - 1);
  return {x, z, x + side, z + side};
}

Array<float> FoamTrail::sample(const AnyView& positions, const Origin& origin) const {
  Array<float> foam({positions.rank() > 0 ? positions.shape()[0] : 0}, positions.device());
  sample(positions, origin, foam);
  parts_->wait();
  return foam;
}

void FoamTrail::sample(const AnyView& positions, const Origin& origin, const AnyView& foam) const {
  const StandardFloatMode mode;
  if (positions.rank() != 2 || positions.shape()[1] != 3 ||
      foam.shape() != Shape{positions.shape()[0]}) {
    refuse("FoamTrail: the positions are {} and the foam is {}, but they must be (N, 3) and (N)",
           to_string(positions.shape()), to_string(foam.shape()));
  }
  require_within("FoamTrail", "the origin's x", origin.x, -1e8, 1e8);
  require_within("FoamTrail", "the origin's z", origin.z, -1e8, 1e8);
  const Parts& trail = *parts_;
  const formula::Vec2 offset{unless_tiny((origin.x - trail.first[0]) / trail.texel),
                             unless_tiny((origin.z - trail.first[1]) / trail.texel)};
  launch<foam::sample_foam>(trail.where, foam.shape(), positions, trail.front, offset,
                            static_cast<float>(1 / trail.texel), foam);
}

std::vector<std::byte> FoamTrail::save() const {
  parts_->wait();
  const Array<float> texels = parts_->front.to(Device::cpu());
  StateWriter writer(kFormat);
  writer.word(parts_->fingerprint());
  for (const double place : parts_->first) writer.number(place);
  writer.bytes(std::as_bytes(texels.elements()));
  return writer.finish();
}

void FoamTrail::restore(std::span<const std::byte> saved) {
  StateReader reader(kFormat, saved);
  const bool is_alike = reader.word() == parts_->fingerprint();
  const std::array first{reader.number(), reader.number()};
  const std::span<const std::byte> bytes = reader.bytes();
  if (!is_alike || std::ssize(bytes) != parts_->front.bytes())
    refuse("FoamTrail: the saved state is of another hull or another spec");
  const Array<float> texels(parts_->front.shape());
  std::memcpy(texels.data(), bytes.data(), bytes.size());
  parts_->wait();
  copy(texels, parts_->front);
  parts_->first = first;
  parts_->is_clear = std::ranges::count(texels.elements(), 0.f) == texels.count();
}

}  // namespace twinbit
