// Twinbit for C99 and for game engines: the ocean, ships, poses and images, in libtwinbit_c.
//
//     TwinbitOcean* ocean;
//     if (twinbit_ocean_load("wake.toml", 0, 0, &ocean) != TWINBIT_OK) puts(twinbit_last_error());
//     twinbit_ocean_advance_to(ocean, 2.5);
//     TwinbitShipState state = {.struct_size = sizeof state};
//     twinbit_ship_get_state(ocean, 0, &state);
//     twinbit_ocean_destroy(ocean);
//
// Results have the bits of the C++ library, on every device.
//
// Axes     Right-handed: x east, y up and z south. Metres, seconds, kilograms and degrees. A
//          direction is where something goes, from +x towards +z.
// Errors   A call returns a status, and throws nothing. A pointer may be null only where that is
//          said, or where its count is 0.
// Memory   All arrays are the caller's, in host memory, and no call keeps a pointer. Text is UTF-8.
//          Text that a handle returns lasts until that handle is destroyed.
// Structs  One that starts with `struct_size` may grow at its end in later releases. Zero it, set
//          that field to its sizeof, also for a result, and fill in what you need. A library takes
//          the fields that a caller lacks as 0, and refuses those that it lacks itself unless they
//          are 0. The other structs will never change. None has any padding.
// Threads  Use an ocean from one thread at a time. Any thread may use a device or a model.
#ifndef TWINBIT_TWINBIT_C_H
#define TWINBIT_TWINBIT_C_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

typedef int32_t TwinbitStatus;
enum {
  TWINBIT_OK = 0,
  TWINBIT_INVALID_ARGUMENT = 1,
  TWINBIT_BAD_FILE = 2,          ///< It is damaged, or past a stated limit.
  TWINBIT_UNSUPPORTED_FILE = 3,  ///< Its format, or a feature of it, is not read.
  TWINBIT_FILE_SYSTEM = 4,       ///< It could not be opened or read.
  TWINBIT_OUT_OF_MEMORY = 5,
  TWINBIT_DEVICE_UNAVAILABLE = 6,
  TWINBIT_DEVICE_FAULT = 7,
  TWINBIT_INTERNAL_ERROR = 8
};

/// Why this thread's last failed call failed, or "". It lasts until the thread's next failure.
const char* twinbit_last_error(void);
/// As "major.minor.patch".
const char* twinbit_version(void);

typedef struct TwinbitVector {
  double x, y, z;
} TwinbitVector;

// ---- Devices ------------------------------------------------------------------------------------

/// Where a call computes. Wherever one is taken, null is the CPU. Each call waits for its result.
typedef struct TwinbitDevice TwinbitDevice;

/// `name` is "reference", "cpu", "cuda[:N]", "vulkan[:N]", "auto", or as in "cpu+cuda". `threads`
/// is the most CPU threads that a call uses, or 0 for one for each core.
TwinbitStatus twinbit_device_open(const char* name, int32_t threads, TwinbitDevice** device);
/// It takes null too, as the other two `destroy`s do. A handle that could not be made is null.
void twinbit_device_destroy(TwinbitDevice* device);

// ---- The ocean ----------------------------------------------------------------------------------

/// Waves, ships, their wakes, and touches of the water, stepped together on the CPU from time 0.
typedef struct TwinbitOcean TwinbitOcean;

typedef struct TwinbitWave {
  size_t struct_size;
  double amplitude;
  double wavelength;  ///< Give this or the period.
  double period;
  double direction;
  double steepness;  ///< How far water moves sideways, over the amplitude: 0 is a sine, 1 a circle.
  double phase;      ///< At 0, a crest is at the origin at time 0.
} TwinbitWave;

/// Waves that are drawn at random, and are the same on every machine.
typedef struct TwinbitSpectrum {
  size_t struct_size;
  double significant_height;  ///< For JONSWAP, with the period.
  double peak_period;
  double gamma;       ///< JONSWAP's peakedness; 0 is 3.3.
  double wind_speed;  ///< For Pierson-Moskowitz, in place of those.
  double direction;
  double spread;     ///< The directions' standard deviation. 30 is usual.
  double steepness;  ///< As a wave's. 1 is usual.
  uint64_t seed;
  int32_t sea_state;   ///< 1 to 8, in place of the height and the period.
  int32_t components;  ///< The number of waves; 0 is 256.
} TwinbitSpectrum;

typedef struct TwinbitSeaSpec {
  size_t struct_size;
  const TwinbitWave* waves;
  size_t wave_count;
  const TwinbitSpectrum* spectra;
  size_t spectrum_count;
} TwinbitSeaSpec;

typedef struct TwinbitOceanSpec {
  size_t struct_size;
  const TwinbitSeaSpec* sea;  ///< Null is calm water.
  double gravity;             ///< 0 is 9.80665.
  double density;             ///< 0 is 1025.
  double depth;               ///< 0 is deep.
  double current_x, current_z;
  double step;       ///< 0 is 1/60 s.
  int32_t no_wakes;  ///< Unless it is 0, ships shed no rings.
  int32_t threads;   ///< The most that a step uses; 0 is one for each core.
} TwinbitOceanSpec;

TwinbitStatus twinbit_ocean_create(const TwinbitOceanSpec* spec, TwinbitOcean** ocean);
/// The sea, ships and touches of a TOML scene. `step` and `threads` are as in a spec.
TwinbitStatus twinbit_ocean_load(const char* path, double step, int32_t threads,
                                 TwinbitOcean** ocean);
void twinbit_ocean_destroy(TwinbitOcean* ocean);
/// What was repaired or left out in loading its scene, a line for each, or "".
TwinbitStatus twinbit_ocean_get_warnings(const TwinbitOcean* ocean, const char** warnings);

/// When the current step begins. Ships are at that time. Wakes are right within the step.
TwinbitStatus twinbit_ocean_get_time(const TwinbitOcean* ocean, double* time);
TwinbitStatus twinbit_ocean_step(TwinbitOcean* ocean);
/// Takes steps until `time` is within the current one. It cannot go back.
TwinbitStatus twinbit_ocean_advance_to(TwinbitOcean* ocean, double time);
/// Starts a ring now. Its middle dips by `amplitude`. `wavelength` is 0.02 to 500.
TwinbitStatus twinbit_ocean_touch(TwinbitOcean* ocean, double x, double z, double amplitude,
                                  double wavelength);
/// Turns the waves smoothly into those of `sea`, over `seconds` from now.
TwinbitStatus twinbit_ocean_fade_to(TwinbitOcean* ocean, const TwinbitSeaSpec* sea, double seconds);

typedef struct TwinbitProbe {
  double x, z, time;
} TwinbitProbe;

typedef struct TwinbitWater {
  float height, normal[3], velocity[3];
} TwinbitWater;

/// The surface above each of `count` points. Eight cost about what one does.
TwinbitStatus twinbit_ocean_probe(const TwinbitOcean* ocean, const TwinbitDevice* device,
                                  const TwinbitProbe* probes, size_t count, TwinbitWater* results);

typedef struct TwinbitArea {
  double x0, z0, x1, z1;
} TwinbitArea;

typedef struct TwinbitGridVertex {
  float position[3], normal[3];
} TwinbitGridVertex;

/// `height` rows of `width` vertices, with positions from (x0, 0, z0). At rest, a row runs from x0
/// to x1, and the rows from z0 to z1, both ends included.
TwinbitStatus twinbit_ocean_grid(const TwinbitOcean* ocean, const TwinbitDevice* device,
                                 const TwinbitArea* area, double time, int32_t width,
                                 int32_t height, TwinbitGridVertex* vertices);

typedef struct TwinbitSeaVertex {
  float position[3], normal[3];
  float foam;  ///< From 0 to 1, as a crest pinches the surface.
} TwinbitSeaVertex;

/// Moves `count` vertices of any mesh. `rest` has x, y and z for each. Those, and the results, are
/// from (origin_x, 0, origin_z), so that floats stay small.
TwinbitStatus twinbit_ocean_displace(const TwinbitOcean* ocean, const TwinbitDevice* device,
                                     double origin_x, double origin_z, double time,
                                     const float* rest, size_t count, TwinbitSeaVertex* results);

/// twinbit_sea.hlsl does the same in your vertex shader, from one buffer of `int4` rows. Their
/// count changes with each step, touch, fade or new ship.
TwinbitStatus twinbit_ocean_get_shader_row_count(const TwinbitOcean* ocean, size_t* count);
/// `rows` has room for `capacity` rows of four, which must be at least that count.
TwinbitStatus twinbit_ocean_get_shader_rows(const TwinbitOcean* ocean, double origin_x,
                                            double origin_z, double time, int32_t* rows,
                                            size_t capacity);

// ---- Ships --------------------------------------------------------------------------------------
// They are numbered from 0, in their ocean. A ship's own axes are x forward, y up and z to
// starboard, from the middle of its hull's box.

enum { TWINBIT_HULL_BOX = 0, TWINBIT_HULL_WIGLEY = 1, TWINBIT_HULL_MESH = 2 };
enum {
  TWINBIT_BUOYANCY_HULL = 0,   ///< The pressure on each triangle.
  TWINBIT_BUOYANCY_POINTS = 1  ///< Six columns of water: far cheaper, and right for small angles.
};

typedef struct TwinbitShipSpec {
  size_t struct_size;
  const char* name;  ///< Or null.
  int32_t hull;
  int32_t buoyancy;
  double length, height, beam;  ///< A mesh takes only a length to be scaled to, or 0 for metres.
  /// For a mesh: x, y and z of each vertex, with the bow towards +x and y up, and three indices for
  /// each triangle. It may be a whole model, with holes, masts and sails.
  const float* vertices;
  size_t vertex_count;
  const uint32_t* triangles;
  size_t triangle_count;
  double mass;  ///< Give this or the draft; with neither, one is chosen.
  double draft;
  const TwinbitVector* center_of_mass;  ///< If null, it is chosen so that the ship lies level.
  /// Null for the defaults, or six numbers: surge, sway, heave, roll, pitch and yaw. They are
  /// shares of the mass or inertia, and of critical damping.
  const double* added_mass;
  const double* damping;
  double x, z;  ///< Where the centre of mass starts.
  double direction;
  double speed;     ///< To hold, on that heading. At 0 it drifts.
  double forecast;  ///< Unless 0, the water is probed only once in so many seconds. Try 0.1.
} TwinbitShipSpec;

/// Sets a ship on the water, at any step. `ship`, unless it is null, gets its number.
TwinbitStatus twinbit_ship_add(TwinbitOcean* ocean, const TwinbitShipSpec* spec, int32_t* ship);
TwinbitStatus twinbit_ship_count(const TwinbitOcean* ocean, int32_t* count);
/// The first with that name.
TwinbitStatus twinbit_ship_find(const TwinbitOcean* ocean, const char* name, int32_t* ship);

/// A ship as it floats level in calm water.
typedef struct TwinbitShipSummary {
  size_t struct_size;
  const char* name;
  const char* warnings;  ///< What was repaired or chosen, a line for each.
  double length, height, beam, draft, mass;
  TwinbitVector center_of_mass;
  TwinbitVector gyration;  ///< The radii about its own axes.
} TwinbitShipSummary;

TwinbitStatus twinbit_ship_get_summary(const TwinbitOcean* ocean, int32_t ship,
                                       TwinbitShipSummary* summary);

/// The attitude is yaw (a direction), then pitch (bow up), then roll (starboard down).
typedef struct TwinbitShipState {
  size_t struct_size;
  TwinbitVector position;  ///< Of the centre of mass.
  double roll, pitch, yaw;
  TwinbitVector velocity;
  TwinbitVector angular_velocity;  ///< In the world's axes, in radians a second.
} TwinbitShipState;

TwinbitStatus twinbit_ship_get_state(const TwinbitOcean* ocean, int32_t ship,
                                     TwinbitShipState* state);
TwinbitStatus twinbit_ship_set_state(TwinbitOcean* ocean, int32_t ship,
                                     const TwinbitShipState* state);
/// From the mesh's own coordinates, or a built-in hull's, to the world's: three rows of four.
TwinbitStatus twinbit_ship_get_matrix(const TwinbitOcean* ocean, int32_t ship, double matrix[12]);

/// Holds a speed through the water. With no route, heading or turned rudder, it goes straight on.
TwinbitStatus twinbit_ship_set_speed(TwinbitOcean* ocean, int32_t ship, double speed);
/// Steers for a heading.
TwinbitStatus twinbit_ship_set_direction(TwinbitOcean* ocean, int32_t ship, double direction);
/// `points` has x and z for each of `count` points to pass. The ship stops at the last.
TwinbitStatus twinbit_ship_set_route(TwinbitOcean* ocean, int32_t ship, const double* points,
                                     size_t count);
/// In newtons. It ends a held speed, and a heading or a route.
TwinbitStatus twinbit_ship_set_thrust(TwinbitOcean* ocean, int32_t ship, double thrust);
/// Up to 45 degrees; positive is to starboard. It ends a heading or a route.
TwinbitStatus twinbit_ship_set_rudder(TwinbitOcean* ocean, int32_t ship, double rudder);

/// In the world's axes, about the centre of mass.
typedef struct TwinbitLoad {
  TwinbitVector force, torque;
} TwinbitLoad;

typedef struct TwinbitShipForces {
  size_t struct_size;
  TwinbitLoad total;  ///< The sum of the three below. Your engine adds gravity.
  TwinbitLoad buoyancy, damping, drive;
} TwinbitShipForces;

/// For an engine's own physics: the forces on a ship that is in `state`, under its orders. Nothing
/// moves. Give such a ship no added mass, and set its state before each step, so that its wake and
/// its route follow your body.
TwinbitStatus twinbit_ship_get_forces(TwinbitOcean* ocean, int32_t ship,
                                      const TwinbitShipState* state, double time,
                                      TwinbitShipForces* forces);

// ---- Poses --------------------------------------------------------------------------------------

/// A skeleton and its clips, in glTF's axes. Its joints are those of each skin, in their order, and
/// then the node of each rigid mesh.
typedef struct TwinbitModel TwinbitModel;

/// A glTF or GLB file.
TwinbitStatus twinbit_model_load(const char* path, TwinbitModel** model);
/// A generated person who faces +z, with the clips "walk", "run", "idle" and "wave".
TwinbitStatus twinbit_model_create_figure(TwinbitModel** model);
void twinbit_model_destroy(TwinbitModel* model);

TwinbitStatus twinbit_model_get_joint_count(const TwinbitModel* model, int32_t* count);
TwinbitStatus twinbit_model_get_joint_name(const TwinbitModel* model, int32_t joint,
                                           const char** name);
TwinbitStatus twinbit_model_get_clip_count(const TwinbitModel* model, int32_t* count);
TwinbitStatus twinbit_model_get_clip(const TwinbitModel* model, int32_t clip, const char** name,
                                     double* duration);
/// If there is none of that name, the error lists those that there are.
TwinbitStatus twinbit_model_find_clip(const TwinbitModel* model, const char* name, int32_t* clip);

enum { TWINBIT_REST_POSE = -1 };
enum {
  TWINBIT_POSE_PALETTE = 0,  ///< For skinning: each world matrix times its inverse bind matrix.
  TWINBIT_POSE_JOINTS = 1    ///< The world matrices alone.
};
enum {
  TWINBIT_ROOT_AS_AUTHORED = 0,  ///< The root starts afresh in each loop.
  TWINBIT_ROOT_TRAVEL = 1,       ///< Each loop goes on from where the last one ended.
  TWINBIT_ROOT_IN_PLACE = 2
};

typedef struct TwinbitPoseOptions {
  size_t struct_size;
  int32_t clip;  ///< Or TWINBIT_REST_POSE.
  int32_t output;
  int32_t root_motion;
  int32_t clamp;  ///< Unless it is 0, the clip stops at its ends and does not loop.
} TwinbitPoseOptions;

/// The top three rows of an affine matrix. The last column is the position.
typedef struct TwinbitMatrix {
  float rows[3][4];
} TwinbitMatrix;

/// One character for each of `count` times, with a matrix for each joint. `matrices` has room for
/// `capacity` of them, which must be at least `count` times the joints.
TwinbitStatus twinbit_model_pose(const TwinbitModel* model, const TwinbitDevice* device,
                                 const TwinbitPoseOptions* options, const double* times,
                                 size_t count, TwinbitMatrix* matrices, size_t capacity);

// ---- Images -------------------------------------------------------------------------------------
// A result has its image's type of sample, and must not overlap it. Bytes between rows are left
// alone. Null options are all 0.

enum { TWINBIT_UINT8 = 0, TWINBIT_UINT16 = 1, TWINBIT_INT16 = 2, TWINBIT_FLOAT32 = 3 };

typedef struct TwinbitImage {
  size_t struct_size;
  void* pixels;         ///< The first row. A pixel's channels lie together.
  ptrdiff_t row_bytes;  ///< From one row to the next; 0 if there is no gap. It may be negative.
  int32_t width, height;
  int32_t channels;  ///< 1 to 4.
  int32_t type;
} TwinbitImage;

enum {
  TWINBIT_GRAY_BT601 = 0,  ///< As Pillow's "L".
  TWINBIT_GRAY_BT709 = 1
};

/// RGB to one channel, and RGBA to two: gray and alpha.
TwinbitStatus twinbit_image_gray(const TwinbitDevice* device, const TwinbitImage* image,
                                 const TwinbitImage* result, int32_t weights);

/// What the last of 2 or 4 channels is.
enum {
  TWINBIT_ALPHA_STRAIGHT = 0,  ///< Opacity. Hidden colours do not bleed.
  TWINBIT_ALPHA_NONE = 1       ///< Data like the rest. Right for premultiplied alpha too.
};
/// What lies outside the image: nothing, zeros, or the nearest sample.
enum { TWINBIT_BORDER_VALID = 0, TWINBIT_BORDER_ZERO = 1, TWINBIT_BORDER_REPLICATE = 2 };

typedef struct TwinbitBlurOptions {
  size_t struct_size;
  double sigma_x, sigma_y;     ///< A Gaussian. Give these or the radii.
  int32_t radius_x, radius_y;  ///< A box of 2 * radius + 1 samples.
  int32_t border;
  int32_t alpha;
} TwinbitBlurOptions;

TwinbitStatus twinbit_image_blur(const TwinbitDevice* device, const TwinbitImage* image,
                                 const TwinbitImage* result, const TwinbitBlurOptions* options);

enum {
  TWINBIT_FILTER_BICUBIC = 0,
  TWINBIT_FILTER_NEAREST = 1,
  TWINBIT_FILTER_BOX = 2,
  TWINBIT_FILTER_BILINEAR = 3,
  TWINBIT_FILTER_HAMMING = 4,
  TWINBIT_FILTER_LANCZOS = 5,
  TWINBIT_FILTER_BSPLINE = 6,
  TWINBIT_FILTER_MITCHELL = 7
};

typedef struct TwinbitResizeOptions {
  size_t struct_size;
  int32_t filter;
  int32_t alpha;
} TwinbitResizeOptions;

/// To the result's size. Bytes equal Pillow's.
TwinbitStatus twinbit_image_resize(const TwinbitDevice* device, const TwinbitImage* image,
                                   const TwinbitImage* result, const TwinbitResizeOptions* options);

// NOLINTEND(modernize-use-using, readability-identifier-naming)
#ifdef __cplusplus
}
#endif

#endif
