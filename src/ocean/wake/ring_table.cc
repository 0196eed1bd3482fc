#include "ocean/wake/ring_table.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <numbers>

#include "core/float_mode.h"
#include "ocean/checks.h"
#include "ocean/wake/ring_shape.h"
#include "twinbit/wake.h"

namespace twinbit {
namespace detail {
namespace {

constexpr int kMostInTrain = 64;
// In metres or seconds. Differences of fine coordinates wrap at 32,768.
constexpr int kWidestBox = 32000;
constexpr int kCoarseError = 2;
constexpr double kLeastAmplitude = 1e-6;

// `ring::Ripples` as plain numbers, which are many times faster to write.
struct RipplesRow {
  std::array<int32_t, 3> start;
  float amplitude, inverse_wavelength, inverse_period;
};

int32_t coarse_of(double value) {
  return static_cast<int32_t>(value);
}

int32_t fine_of(double value) {
  return static_cast<int32_t>(static_cast<int64_t>(std::floor(value / ring::kFineUnit)));
}

double period_of(const Ring& ring, const Water& water) {
  return std::sqrt(2 * std::numbers::pi * ring.wavelength / water.gravity);
}

/// Where the ring's middle lies during its life, along x or z.
std::array<double, 2> drift_of(const Ring& ring, const Water& water, double life, int axis) {
  const double start = axis == 0 ? ring.x : ring.z;
  const double end = start + water.current[axis] * life;
  return {std::min(start, end), std::max(start, end)};
}

TrainRow train_of_one(const Ring& ring, const Water& water, double life, int index) {
  TrainRow train{.source = ring.source, .first = index, .count = 1};
  for (int axis = 0; axis < 2; ++axis) {
    const auto [least, most] = drift_of(ring, water, life, axis);
    train.least[axis] = coarse_of(least - ring::kReach * ring.wavelength) - kCoarseError;
    train.most[axis] = coarse_of(most + ring::kReach * ring.wavelength) + kCoarseError;
  }
  train.least[2] = coarse_of(ring.time) - kCoarseError;
  train.most[2] = coarse_of(ring.time + life) + kCoarseError;
  return train;
}

/// It fails if the train's box would be over twice the size of the new ring's.
bool join(TrainRow& train, const TrainRow& next) {
  if (train.source != next.source || train.count == kMostInTrain) return false;
  TrainRow joined = train;
  for (int axis = 0; axis < 3; ++axis) {
    joined.least[axis] = std::min(train.least[axis], next.least[axis]);
    joined.most[axis] = std::max(train.most[axis], next.most[axis]);
    const int widest = std::min(2 * (next.most[axis] - next.least[axis]), kWidestBox);
    if (joined.most[axis] - joined.least[axis] > widest) return false;
  }
  ++joined.count;
  train = joined;
  return true;
}

template <class Word, class Row>
Array<Word> words_of(const std::vector<Row>& rows) {
  Array<Word> words({std::ssize(rows), int64_t{sizeof(Row) / 4}});
  std::memcpy(words.data(), rows.data(), rows.size() * sizeof(Row));
  return words;
}

/// Each source's rings keep their order, which decides the bits of their sum.
std::vector<Ring> by_source(const std::vector<Ring>& rings) {
  std::map<int, std::vector<Ring>> sources;
  for (const Ring& ring : rings) sources[ring.source].push_back(ring);
  std::vector<Ring> sorted;
  for (const auto& [source, own] : sources) sorted.insert(sorted.end(), own.begin(), own.end());
  return sorted;
}

/// Null if no ring has any height.
std::shared_ptr<const RingTable> make_ring_table(std::span<const Ring> rings, const Water& water) {
  std::vector<Ring> given;
  given.reserve(rings.size());
  for (const Ring& ring : rings) {
    check_ring(ring, water);
    if (std::abs(ring.amplitude) >= kLeastAmplitude) given.push_back(ring);
  }
  if (given.empty()) return nullptr;
  if (!std::ranges::is_sorted(given, {}, &Ring::source)) given = by_source(given);

  std::vector<TrainRow> trains;
  std::vector<RipplesRow> rows;
  rows.reserve(given.size());
  for (const Ring& ring : given) {
    const double period = period_of(ring, water);
    const TrainRow own =
        train_of_one(ring, water, ring::kLife * period, static_cast<int>(rows.size()));
    if (trains.empty() || !join(trains.back(), own)) trains.push_back(own);
    rows.push_back({{fine_of(ring.x), fine_of(ring.z), fine_of(ring.time)},
                    static_cast<float>(ring.amplitude),
                    static_cast<float>(1 / ring.wavelength),
                    static_cast<float>(1 / period)});
  }
  return std::make_shared<const RingTable>(std::move(given), water, words_of<int32_t>(trains),
                                           words_of<uint32_t>(rows), strips_of(trains));
}

float speed_of(double current) {
  return std::abs(current) < 0x1p-28 ? 0 : static_cast<float>(current);
}

}  // namespace

RingTable::RingTable(std::vector<Ring> checked, const Water& water, const AnyView& train_rows,
                     const AnyView& ripple_rows, const RingStrips& index)
    : rings(std::move(checked)),
      current{speed_of(water.current[0]), speed_of(water.current[1])},
      trains(train_rows),
      ripples(ripple_rows),
      strips(index.marks),
      strip_bits(index.bits) {}

void check_ring(const Ring& ring, const Water& water) {
  require_within("ring", "x", ring.x, -1e8, 1e8);
  require_within("ring", "z", ring.z, -1e8, 1e8);
  require_within("ring", "the time", ring.time, -1e8, 1e8);
  require_within("ring", "the amplitude", ring.amplitude, -1e3, 1e3);
  require_within("ring", "the wavelength", ring.wavelength, ring::kLeastWavelength,
                 ring::kMostWavelength);
  const double life = ring::kLife * period_of(ring, water);
  const double drift = life * std::max(std::abs(water.current[0]), std::abs(water.current[1]));
  if (life > kWidestBox || drift + ring::kReach * ring.wavelength > kWidestBox) {
    refuse(
        "ring: with a wavelength of {} m it would last {:.0f} s and drift {:.0f} m in this water; "
        "shorten the wavelength",
        ring.wavelength, life, drift);
  }
}

double most_ring_height(const SeaPlan& sea, const Bounds& box) {
  if (!sea.rings) return 0;
  const Water& water = sea.water;
  double sum = 0;
  for (const Ring& ring : sea.rings->rings) {
    const double life = ring::kLife * period_of(ring, water);
    double radius_squared = ring::kCore * ring::kCore;
    for (int axis = 0; axis < 2; ++axis) {
      const auto [least, most] = drift_of(ring, water, life, axis);
      const size_t side = axis == 0 ? 0 : 2;
      const double gap = std::max({least - box.most[side], box.least[side] - most, 0.});
      radius_squared += gap * gap / (ring.wavelength * ring.wavelength);
    }
    if (radius_squared < ring::kReach * ring::kReach)
      sum += std::abs(ring.amplitude) * ring::kCore / std::sqrt(radius_squared);
  }
  return sum * (1 + 1e-5);  // With room for the kernels' rounding.
}

}  // namespace detail

Sea Sea::with_rings(std::span<const Ring> rings) const {
  const detail::StandardFloatMode mode;
  auto plan = std::make_shared<detail::SeaPlan>(*plan_);
  plan->rings = detail::make_ring_table(rings, plan->water);
  return Sea(std::move(plan));
}

int64_t drop_faded(std::vector<Ring>& rings, const Water& water, double time) {
  const detail::StandardFloatMode mode;
  return static_cast<int64_t>(std::erase_if(rings, [&](const Ring& ring) {
    return time >= ring.time + detail::ring::kLife * detail::period_of(ring, water);
  }));
}

}  // namespace twinbit
