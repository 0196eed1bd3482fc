// What the tables and the characters hold. Places in a table count 32-bit words, and times count
// ticks of 2^-32 s.

const float kMostScale = 1099511627776.0f;  // 2^40
const int kMostClips = 8;                   // Of one character at once.
const int kRecordWords = 16;                // Of each record here, and of an entry.

// A clip has a row of keys for each stretch of its time, with a column for each channel that any
// clip moves. A key is the place of a value and a rate, both Quads; the rate's w is when they
// begin. For a rotation, the rate is half the angular velocity.

/// A cubic's rate is one over its span, and three more coefficients follow.
const int kCubicKey = 1 << 29;
/// Several keys begin within the stretch. The place is of their count, and then of pairs of a time
/// and a key.
const int kCrowdedKey = 1 << 30;

struct TWINBIT_ALIGNED ClipRecord {
  int64_t duration;
  int starts;  // The place of the times at which the stretches begin.
  // Even slices of time each name the first stretch that they touch, and touch at most so many.
  int slices;
  float slice_rate;
  float last_slice;
  int most_in_slice;
  int rows;
  int columns;
  // Its root goes `travel` in each loop, or else turns about `centre`, by `turn` / 2^32 of a
  // circle.
  int turn;
  float inverse_duration;
  float travel_x;
  float travel_z;
  float centre_x;
  float centre_z;
  int root;  // -1 if it goes nowhere.
};

/// A node, in the order of the walk. Frame 0 is the character's place, and step s makes frame s
/// + 1.
struct TWINBIT_ALIGNED Step {
  Quad rotation;  // These three are the rest pose.
  Triple position;
  int parent_frame;
  Triple scale;
  int level;
  int rotation_column;  // -1 where no clip moves it.
  int position_column;
  int scale_column;
  int mask_node;
};

const int kStepLevelWord = 11;

/// An entry of the palette is a Frame, its inverse bind, with the number of its node's frame here.
const int kEntryFrameWord = 12;

/// Its layers follow it, lowest first. The first covers all.
struct TWINBIT_ALIGNED CharacterRecord {
  Quad rotation;  // These three are its place at the time `changed`.
  Triple position;
  int layers;
  Triple scale;
  float speed;  // Along its own z, beside its layers' travel.
  int64_t changed;
  // From then on it turns about its own y, at twice this many radians a second, for so many 2^-16
  // s.
  float half_turn_rate;
  int turn_span;
};

// A layer's flags lie beneath the place of its clip's record, which is a multiple of 16.
const int kLoops = 1;
const int kTravels = 2;
const int kAdds = 4;
const int kAddsFromRest = 8;

struct TWINBIT_ALIGNED LayerRecord {
  int64_t start;
  int64_t from;
  int64_t speed;  // In 2^-32.
  int64_t fade_start;
  float fade_rate;
  float first_weight;
  float last_weight;
  int clip_and_flags;  // The rest pose's record is at 0.
  int mask;            // The place of its weights, or -1.
  // Of its travel, this much carries the character once all fades have ended. Until then, that much
  // more does, within one over this rate.
  float share;
  float excess_loops;
  float excess_rate;
};

/// Where a layer is at one time.
struct Cursor {
  int row;
  float time;
  int additive_row;  // What it adds to is measured from this row at time 0. -1 if it replaces.
  float weight;
  int mask;
};

/// A run of characters of one model.
struct PoseJob {
  Table clips;
  Table walk;  // The steps, and then the entries.
  Table characters;
  Table times;  // If `has_times`, each character's own `now`.
  Rows poses;
  Rows frames;  // On a GPU, working memory for a rig that is too large for a group's own.
  int64_t now;
  int has_times;
  int character_words;
  int count;
  int steps;
  int levels;
  int search_trips;  // The most for a crowded key.
  int entries;
  int frame_rows;
  int is_placed;
  int may_overflow;  // If not, `bounded` changes nothing.
  int most_layers;
  // The rest is for a GPU.
  int group_size;   // Characters.
  int batch_shift;  // A batch has 2 to this many.
  int member_rows;
  int group_rows;
};

const int kMostInGroup = 32;
