// See gpu/fields.h for the method. It follows cuda/fields.cu.
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

// As `FieldStage`.
const int kClear = 0;
const int kSeed = 1;
const int kRelax = 2;
const int kFlow = 3;

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int kStage = kClear;
layout(constant_id = 2) const int kMostRounds = 1;

const uint kStraight = 5741;
const uint kDiagonal = 8119;
const uint64_t kFar = 0x7fffffffffffffffUL;
const uint kAtGoal = 8;
const uint kNoFlow = 255;
const int kTile = 32;
const int kThreads = 4 * kTile;
const int kSide = kTile + 2;
const int kPitch = kSide + 1;

layout(buffer_reference, scalar, buffer_reference_align = 1) buffer Bytes { uint8_t at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 2) buffer Shorts { uint16_t at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Words { uint at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Longs { uint64_t at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Points { ivec2 at[]; };

// As `FieldLaunch`.
layout(push_constant, scalar) uniform Launch {
  Shorts costs;
  Longs distances;
  Bytes flow;
  Points goals;
  Words awake;
  ivec2 size;
  int awake_width;
  int awake_words;
  int goal_count;
  uint number;
  ivec2 first_tile;
} job;

const int kShared = kStage == kRelax ? kSide * kPitch : 1;
shared uint64_t tile_distances[kShared];
shared uint tile_costs[kShared];
shared uint tile_woken;  // A bit for each of the 3 x 3 tiles around this one.
shared uint rounds_that_improved;

int index_of(ivec2 cell) { return cell.y * job.size.x + cell.x; }

uint cost_at(ivec2 cell) {
  const ivec2 nearest = clamp(cell, ivec2(0), job.size - 1);
  const uint cost = uint(job.costs.at[index_of(nearest)]);
  return cell == nearest ? cost : 0;
}

int awake_word(ivec2 tile) { return (tile.y + 1) * job.awake_width + tile.x + 1; }

void wake(ivec2 tile, int near) {
  atomicExchange(job.awake.at[awake_word(tile + ivec2(near % 3, near / 3) - 1)], 1);
}

void clear(int item) {
  if (item < job.size.x * job.size.y) job.distances.at[item] = kFar;
  if (item <= job.awake_words) job.awake.at[item] = 0;
}

void seed(int item) {
  if (item >= job.goal_count) return;
  const ivec2 goal = job.goals.at[item];
  job.distances.at[index_of(goal)] = 0;
  for (int near = 0; near < 9; ++near) wake(goal / kTile, near);
}

// The best way into `cell` from the three cells behind it.
uint64_t offer_to(int cell, int ahead, int aside) {
  const int behind = cell - ahead;
  const uint cost = tile_costs[cell];
  const uint behind_cost = tile_costs[behind];
  uint64_t best = tile_distances[behind] + (cost + behind_cost) * kStraight;
  [[unroll]] for (int side = -1; side <= 1; side += 2) {
    const int corner = behind + side * aside;
    const uint64_t offer = tile_distances[corner] + (cost + tile_costs[corner]) * kDiagonal;
    best = tile_costs[cell + side * aside] != 0 && offer < best ? offer : best;
  }
  return cost != 0 && behind_cost != 0 ? best : kFar;
}

// Each quarter of the group sweeps from one side. Returns whether this thread improved a cell.
bool sweep(int thread) {
  const bool is_vertical = thread < 2 * kTile;
  const bool is_forward = thread / kTile % 2 == 0;
  const int along = is_vertical ? kPitch : 1;
  const int aside = is_vertical ? 1 : kPitch;
  const int ahead = is_forward ? along : -along;
  int cell = (thread % kTile + 1) * aside + (is_forward ? 1 : kTile) * along;
  bool has_improved = false;
  for (int turn = 0; turn < kTile; ++turn, cell += ahead) {
    const uint64_t offer = offer_to(cell, ahead, aside);
    const bool improves = offer < tile_distances[cell];
    has_improved = has_improved || improves;
    // A row and a column cross, so they write in turn.
    barrier();
    if (improves && is_vertical) tile_distances[cell] = offer;
    barrier();
    if (improves && !is_vertical && offer < tile_distances[cell]) tile_distances[cell] = offer;
    barrier();
  }
  return has_improved;
}

int edge_of(int place) { return place == 0 ? -1 : place == kTile - 1 ? 1 : 0; }

uint tile_bit(int x, int y) { return 1u << (4 + 3 * y + x); }

void load_tile(ivec2 corner, int thread) {
  [[unroll]] for (int first = 0; first < kSide * kSide; first += kThreads) {
    const int item = min(first + thread, kSide * kSide - 1);
    const ivec2 place = ivec2(item % kSide, item / kSide);
    const ivec2 cell = corner + place - 1;
    const uint64_t found = job.distances.at[index_of(clamp(cell, ivec2(0), job.size - 1))];
    const uint cost = cost_at(cell);
    if (first + thread < kSide * kSide) {
      tile_costs[place.y * kPitch + place.x] = cost;
      tile_distances[place.y * kPitch + place.x] = cost != 0 ? found : kFar;
    }
  }
}

// Returns the tiles that this thread's cells wake.
uint store_tile(ivec2 corner, int thread) {
  uint woken = 0;
  [[unroll]] for (int first = 0; first < kTile * kTile; first += kThreads) {
    const ivec2 place = ivec2(thread % kTile, (first + thread) / kTile);
    const uint64_t found = tile_distances[(place.y + 1) * kPitch + place.x + 1];
    const int index = index_of(corner + place);
    const ivec2 edge = ivec2(edge_of(place.x), edge_of(place.y));
    if (found != kFar) {
      if (edge != ivec2(0) && found != job.distances.at[index])
        woken |= tile_bit(edge.x, 0) | tile_bit(0, edge.y) | tile_bit(edge.x, edge.y);
      job.distances.at[index] = found;
    }
  }
  return woken & ~tile_bit(0, 0);
}

void relax(int thread) {
  const ivec2 tile = job.first_tile + 2 * ivec2(gl_WorkGroupID.xy);
  if (job.awake.at[awake_word(tile)] == 0) return;
  load_tile(tile * kTile, thread);
  if (thread == 0) {
    tile_woken = 0;
    rounds_that_improved = 0;
  }
  barrier();

  uint rounds = 0;
  for (; rounds < kMostRounds; ++rounds) {
    if (sweep(thread)) atomicMax(rounds_that_improved, rounds + 1);
    barrier();
    if (rounds_that_improved == rounds) break;
  }
  if (thread == 0) job.awake.at[awake_word(tile)] = rounds == kMostRounds ? 1 : 0;
  if (rounds == 0) return;

  const uint woken = store_tile(tile * kTile, thread);
  if (woken != 0) atomicOr(tile_woken, woken);
  barrier();
  const bool wakes = thread < 9 && (tile_woken >> thread & 1) != 0;
  if (wakes) wake(tile, thread);
  if (wakes || (thread == 0 && rounds == kMostRounds))
    atomicExchange(job.awake.at[job.awake_words], job.number);
}

uint flow_at(int index) {
  const ivec2 kSteps[8] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  const ivec2 cell = ivec2(index % job.size.x, index / job.size.x);
  const uint64_t own = job.distances.at[index];
  const uint cost = cost_at(cell);
  if (own == 0) return kAtGoal;
  if (own >= kFar || cost == 0) return kNoFlow;
  [[unroll]] for (int direction = 0; direction < 8; ++direction) {
    const ivec2 to = cell + kSteps[direction];
    const uint to_cost = cost_at(to);
    if (to_cost == 0 || cost_at(ivec2(cell.x, to.y)) == 0 || cost_at(ivec2(to.x, cell.y)) == 0) continue;
    const uint added = (cost + to_cost) * (direction < 4 ? kDiagonal : kStraight);
    if (job.distances.at[index_of(to)] + added == own) return direction;
  }
  return kNoFlow;
}

void main() {
  const int thread = int(gl_LocalInvocationIndex);
  const int item = int(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * kThreads + thread;
  if (kStage == kClear) clear(item);
  if (kStage == kSeed) seed(item);
  if (kStage == kRelax) relax(thread);
  if (kStage == kFlow && item < job.size.x * job.size.y) job.flow.at[item] = uint8_t(flow_at(item));
}
