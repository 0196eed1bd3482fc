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

template <class Value>
HWY_INLINE Value linear(const uint8_t* const* keys, Real time) {
  if constexpr (std::is_same_v<Value, Quad>) {
    return linear_rotation(load_quads(keys, 0), load_quads(keys, 16), time);
  } else {
    return linear_vector(load_quads(keys, 0), load_quads(keys, 16), time);
  }
}

// Lanes with a linear key borrow a cubic one for the spline, whose result they drop.
template <class Value>
HWY_NOINLINE void sample_any(Table clips, const Moments& moments, int column, Value& value) {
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
  value = linear<Value>(keys.data(), time);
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

template <class Value>
HWY_INLINE Value sample(Table clips, const Moments& moments, int column) {
  const uint8_t* keys[kWidth];
  uint32_t all_bits = 0;
#pragma GCC unroll 16
  for (int lane = 0; lane < kWidth; ++lane) {
    const auto key = static_cast<uint32_t>(moments.rows[lane][column]);
    all_bits |= key;
    keys[lane] = reinterpret_cast<const uint8_t*>(clips) + size_t{key} * sizeof(int32_t);
  }
  if (HWY_LIKELY(all_bits < posing::kCubicKey))
    return linear<Value>(keys, load(moments.times.data()));
  Value value;
  sample_any(clips, moments, column, value);
  return value;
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

  HWY_INLINE Pose local_pose(const Step& node) const {
    return {channel(node.rotation_column, in_all_lanes(node.rotation), node.mask_node),
            channel(node.position_column, in_all_lanes(node.position), node.mask_node),
            channel(node.scale_column, in_all_lanes(node.scale), node.mask_node)};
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
  HWY_NOINLINE void sample_layers(int column, int mask_node, Value& result) const {
    Value value = sample<Value>(clips_, layers_[0].own, column);
    for (int index = 1; index < layer_count_; ++index) {
      const LaneLayer& layer = layers_[index];
      const Real weight = weights_at(layer, mask_node);
      if (hn::AllTrue(Tag<float>(), weight == 0.0F)) continue;
      const Real adds = load(layer.adds.data());
      const Value to = sample<Value>(clips_, layer.own, column);
      Value from = value;
      if (layer.any_adds)
        from = pick(adds > 0.0F, sample<Value>(clips_, layer.added_to, column), value);
      const Value mixed = pick(weight == adds + 1.0F, to, layered(value, from, to, weight));
      value = pick(weight == 0.0F, value, mixed);
    }
    result = value;
  }

  template <class Value>
  HWY_INLINE Value channel(int column, const Value& rest, int mask_node) const {
    if (column < 0) return rest;
    if (layer_count_ == 1) return sample<Value>(clips_, layers_[0].own, column);
    Value value;
    sample_layers(column, mask_node, value);
    return value;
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
