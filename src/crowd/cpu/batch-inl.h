// A character for each lane, and the sampling of one node for all of them. It follows
// formulas/sampling-inl.h, with selects for its branches. This is included once for each target, by
// pose.cc alone.

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {
namespace {

using posing::Cursor;
using posing::PoseJob;
using posing::read_as;
using posing::Step;
using posing::Table;

template <class T>
using EachLane = std::array<T, kWidth>;

/// A row of keys and a time for each lane.
struct Moments {
  alignas(kVectorBytes) EachLane<float> times;
  EachLane<Table> rows;
};

struct LaneLayer {
  Moments own;
  Moments added_to;
  EachLane<Cursor> cursors;
  alignas(kVectorBytes) EachLane<float> weights;
  alignas(kVectorBytes) EachLane<float> adds;  // 1 or 0.
  bool any_adds;
  bool any_mask;
};

// The sums for one node are one long chain. So each stage goes through a run of nodes, and the
// processor overlaps their chains.
constexpr int kRun = 16;

/// Of a run's nodes, those that any clip moves in one way.
struct Channels {
  void add(int column, int mask_node) {
    if (column < 0) return;
    columns[count] = column;
    mask_nodes[count++] = mask_node;
  }

  int columns[kRun];
  int mask_nodes[kRun];
  int count = 0;
};

template <class Value>
HWY_INLINE Value value_of(const Quad& key) {
  if constexpr (std::is_same_v<Value, Quad>) {
    return key;
  } else {
    return {key.x, key.y, key.z};
  }
}

// Lanes with a linear key borrow a cubic one for the spline, whose result they drop.
template <class Value>
HWY_NOINLINE HWY_FLATTEN void sample_any(Table clips, const Moments& moments, int column,
                                         Value& value) {
  EachLane<const uint8_t*> keys;
  alignas(kVectorBytes) EachLane<float> is_cubic;
  const uint8_t* a_cubic = nullptr;
  for (int lane = 0; lane < kWidth; ++lane) {
    const auto place = static_cast<int>(moments.rows[lane] - clips) + column;
    const int key = posing::key_at(clips, place, moments.times[lane]);
    keys[lane] = reinterpret_cast<const uint8_t*>(clips + key % posing::kCubicKey);
    is_cubic[lane] = key >= posing::kCubicKey ? 1 : 0;
    if (key >= posing::kCubicKey) a_cubic = keys[lane];
  }
  const Real time = load(moments.times.data());
  value =
      along(value_of<Value>(load_quads(keys.data(), 0)), way_at(load_quads(keys.data(), 16), time));
  if (a_cubic == nullptr) return;
  for (int lane = 0; lane < kWidth; ++lane) keys[lane] = is_cubic[lane] != 0 ? keys[lane] : a_cubic;
  const Quad point =
      cubic(load_quads(keys.data(), 0), load_quads(keys.data(), 16), load_quads(keys.data(), 32),
            load_quads(keys.data(), 48), load_quads(keys.data(), 64), time);
  const Truth takes_cubic = Real(load(is_cubic.data())) > 0.0F;
  if constexpr (std::is_same_v<Value, Quad>) {
    value = pick(takes_cubic, cubic_rotation(point), value);
  } else {
    value = pick(takes_cubic, cubic_vector(point), value);
  }
}

template <class Body>
HWY_INLINE void for_each_bit(uint32_t bits, const Body& body) {
  for (; bits != 0; bits &= bits - 1) body(std::countr_zero(bits));
}

template <class Value>
HWY_NOINLINE HWY_FLATTEN void sample(Table clips, const Moments& moments, const Channels& channels,
                                     Value* HWY_RESTRICT values) {
  // A key's value is snapped already, so one that stands still in all lanes is the result.
  Triple ways[kRun];
  uint32_t moving = 0;
  for (int at = 0; at < channels.count; ++at) {
    const uint8_t* keys[kWidth];
    uint32_t all_bits = 0;
#pragma GCC unroll 16
    for (int lane = 0; lane < kWidth; ++lane) {
      const auto key = static_cast<uint32_t>(moments.rows[lane][channels.columns[at]]);
      all_bits |= key;
      keys[lane] = reinterpret_cast<const uint8_t*>(clips) + size_t{key} * sizeof(int32_t);
    }
    if (HWY_UNLIKELY(all_bits >= posing::kCubicKey)) {
      for (int each = 0; each < channels.count; ++each)
        sample_any(clips, moments, channels.columns[each], values[each]);
      return;
    }
    values[at] = value_of<Value>(load_quads(keys, 0));
    const Triple way = way_at(load_quads(keys, 16), load(moments.times.data()));
    ways[at] = way;
    const Truth is_still = hn::And(hn::And(way.x == 0.0F, way.y == 0.0F), way.z == 0.0F);
    moving |= (hn::AllTrue(Tag<float>(), is_still) ? 0U : 1U) << at;
  }
  if constexpr (std::is_same_v<Value, Quad>) {
    Quad turns[kRun];
    for_each_bit(moving, [&](int at) HWY_ATTR { turns[at] = turn_of(ways[at]); });
    for_each_bit(moving,
                 [&](int at) HWY_ATTR { values[at] = snapped(product(values[at], turns[at])); });
  } else {
    for_each_bit(moving, [&](int at) HWY_ATTR { values[at] = along(values[at], ways[at]); });
  }
}

class Batch {
 public:
  /// Lanes past the job's last character repeat it.
  Batch(const PoseJob& job, int first) : clips_(job.clips) {
    for (int lane = 0; lane < kWidth; ++lane)
      begin(job, std::min(first + lane, job.count - 1), lane);
    for (int index = 0; index < layer_count_; ++index) spread(layers_[index], index);
  }

  HWY_INLINE Pose place() const {
    const uint8_t* places[kWidth];
    for (int lane = 0; lane < kWidth; ++lane)
      places[lane] = reinterpret_cast<const uint8_t*>(&places_[lane]);
    const Quad position = load_quads(places, offsetof(posing::Pose, position));
    const Quad scale = load_quads(places, offsetof(posing::Pose, scale));
    return {
        load_quads(places, 0), {position.x, position.y, position.z}, {scale.x, scale.y, scale.z}};
  }

  template <class Value>
  HWY_INLINE void sample_layers(const Channels& channels, Value* values) const {
    if (channels.count == 0) return;
    sample(clips_, layers_[0].own, channels, values);
    for (int index = 1; index < layer_count_; ++index) apply(layers_[index], channels, values);
  }

 private:
  void begin(const PoseJob& job, int index, int lane) {
    const Table character = character_in(job, index);
    const int64_t now = time_in(job, index);
    const int layers = read_as<posing::CharacterRecord>(character, 0).layers;
    int count = 0;
    for (int layer = 0; layer < layers; ++layer) {
      const Cursor cursor = cursor_of(clips_, posing::layer_of(character, layer), now);
      if (covers_all(cursor)) count = 0;
      if (cursor.weight > 0) layers_[count++].cursors[lane] = cursor;
    }
    counts_[lane] = count;
    layer_count_ = std::max(layer_count_, count);
    places_[lane] = place_in(job, character, now);
  }

  // A lane with fewer layers gives the rest no weight.
  void spread(LaneLayer& layer, int index) {
    layer.any_adds = layer.any_mask = false;
    for (int lane = 0; lane < kWidth; ++lane) {
      Cursor& cursor = layer.cursors[lane];
      if (index >= counts_[lane]) {
        cursor = layers_[0].cursors[lane];
        cursor.weight = 0;
      }
      const bool adds = cursor.additive_row >= 0;
      layer.own.rows[lane] = clips_ + cursor.row;
      layer.own.times[lane] = cursor.time;
      layer.added_to.rows[lane] = clips_ + (adds ? cursor.additive_row : cursor.row);
      layer.added_to.times[lane] = adds ? 0 : cursor.time;
      layer.weights[lane] = cursor.weight;
      layer.adds[lane] = adds ? 1 : 0;
      layer.any_adds |= adds;
      layer.any_mask |= cursor.mask >= 0;
    }
  }

  HWY_INLINE Real weights_at(const LaneLayer& layer, int mask_node) const {
    if (!layer.any_mask) return load(layer.weights.data());
    alignas(kVectorBytes) EachLane<float> weights;
    for (int lane = 0; lane < kWidth; ++lane)
      weights[lane] = weight_at(clips_, layer.cursors[lane], mask_node);
    return load(weights.data());
  }

  template <class Value>
  HWY_NOINLINE HWY_FLATTEN void apply(const LaneLayer& layer, const Channels& channels,
                                      Value* values) const {
    const Real adds = load(layer.adds.data());
    Value to[kRun];
    Value added_to[kRun];
    sample(clips_, layer.own, channels, to);
    if (layer.any_adds) sample(clips_, layer.added_to, channels, added_to);
    Real weights[kRun];
    Triple ways[kRun];
    for (int at = 0; at < channels.count; ++at) {
      weights[at] = weights_at(layer, channels.mask_nodes[at]);
      const Value from = layer.any_adds ? pick(adds > 0.0F, added_to[at], values[at]) : values[at];
      ways[at] = way_between(from, to[at], weights[at]);
    }
    for (int at = 0; at < channels.count; ++at) {
      const Value mixed = pick(weights[at] == adds + 1.0F, to[at], along(values[at], ways[at]));
      values[at] = pick(weights[at] == 0.0F, values[at], mixed);
    }
  }

  Table clips_;
  int layer_count_ = 1;
  EachLane<int> counts_;
  EachLane<posing::Pose> places_;
  std::array<LaneLayer, posing::kMostClips> layers_;
};

}  // namespace
}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
