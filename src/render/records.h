// What the host and the shaders both read, in the part of C++ that is also GLSL. Fields are packed
// as by the scalar block layout. Places are relative to the eye, unless they are said to be in the
// world, so that floats stay small.
#ifndef TWINBIT_RENDER_RECORDS_H
#define TWINBIT_RENDER_RECORDS_H

#ifdef __cplusplus
#include <cstdint>
#include <glm/mat4x4.hpp>

namespace twinbit::detail::render {
using glm::ivec2, glm::mat4, glm::uint, glm::uvec2, glm::vec2, glm::vec3, glm::vec4;
#endif

const int kCascades = 4;
const int kViews = 1 + kCascades;  // The camera's is first.
const int kDetails = 6;            // Levels of detail of a shape.
const int kMostSeaLevels = 12;
const int kTileCells = 32;
const int kOctaves = 8;  // Of ripples.
const int kRippleTexels = 256;
const float kRippleWaves = 20.0f;  // Their texture is this many of its own wavelengths wide.
const int kSamples = 4;
const int kGroupThreads = 128;
const int kGroupWidth = 16;  // In a pass over pixels.
// A cascade is this many times as deep as it is wide, so 16 bits resolve half a texel.
const float kCascadeDepth = 16.0f;
const float kNearPlane = 1.0f / 256.0f;

// A sea level turns into the next coarser one between these shares of its reach. The eye's height
// counts as this many times as much distance, since fine water is of no use from high up.
const float kMorphBegins = 0.7f;
const float kHeightWeight = 2.0f;

struct Viewpoint {
  mat4 to_clip;
  vec4 sides[4];  // Planes with unit normals that point inwards.
  // A pixel's width is the first plus the second times the distance.
  float pixel;
  float pixel_slope;
  float half_width;  // Of a cascade.
  float tolerance;   // In pixels, of a shape's simplification.
};

struct SeaLevel {
  uint64_t vertices;  // As `sea_grid` wrote them.
  uint64_t surface;   // For each of those: two slopes and two kinds of foam, as halves.
  vec2 origin;
  ivec2 in_coarser;  // The next level's vertex at this one's first.
  float spacing;
  float reach;    // From the eye, of the vertices that are sure to be inside it.
  uint is_sharp;  // Whether its vertices are close enough for their own normals not to alias.
  uint unused;
};

struct SeaTile {
  ivec2 first;
  ivec2 last;
  int level;
};

struct Octave {
  vec2 turn;    // A cosine and a sine, over the texture's width in metres.
  vec2 offset;  // Of the eye, in the texture.
  vec2 phase;   // A cosine and a sine.
  float wavelength;
  float wind_slope;  // Root mean squares: of what is only painted on,
  float sea_slope;   // and of the sea's own waves, for where no grid is fine enough for them.
  float unused;
};

struct Trail {
  uint64_t texture;
  vec2 origin;
  float texels_per_metre;
  int texels;
  // The ship itself, for the foam along its sides.
  vec2 middle;
  vec2 heading;
  vec2 half_size;  // Its length and its beam.
  float bow_foam;
  float unused;
};

struct Lighting {
  vec3 to_sun;
  float clouds;
  vec3 sunlight;  // Irradiance, as all light here, is scaled to suit the picture.
  float extinction;
  vec4 ambient[6];  // The mean radiance that faces +x, -x, +y, -y, +z and -z receive.
  vec3 cloud_sunlight;
  float unused;
};

struct FrameRecord {
  Viewpoint views[kViews];
  Lighting light;
  SeaLevel levels[kMostSeaLevels];
  Octave octaves[kOctaves];

  uint64_t bodies;  // Matrices of three rows. The first is the world's, and the ships' follow.
  uint64_t trails;
  uint64_t tiles;
  uint64_t depths;  // For each pixel: the depth of a solid, or 0, and its occlusion, as halves.
  uint64_t solids;  // For each pixel: the light of all but water, and its weight.
  uint64_t clouds;
  uint64_t mirrors;
  uint64_t radiance;

  vec3 eye;  // In the world. x and z are wrapped, for textures.
  float time;
  // A pixel's ray is forward + x right + y down, with x and y from -1 to 1.
  vec3 forward;
  float exposure;
  vec3 right;
  float wave_height;
  vec3 down;
  float usual_pinch;  // The standard deviation of the share of its area that water loses.
  ivec2 size;
  int sea_side;
  int sea_levels;
  int trail_count;
  vec3 world_origin;
  int shadow_texels;  // Of a cascade.
  float breaking;     // A crest breaks when it is so many standard deviations high and pinched.
};

// Colours are in bytes, as the square roots of linear light.
struct Vertex {
  vec3 position;
  uint normal;  // Octahedral.
  vec2 texture_point;
  uint color;   // Its fourth byte is the roughness.
  uint finish;  // From the lowest bit: 8 of metal, 12 of texture + 1, and 12 of colour choice.
};

struct Influences {
  uvec2 entries;  // Four of 16 bits each.
  uvec2 weights;
};

struct ShapeRecord {
  vec4 sphere;
  float errors[kDetails];  // Rising, in the shape's units.
};

// One level of detail of one shape, for the items that have that shape.
struct DrawRecord {
  uvec2 first_index;  // For the camera, and for shadows.
  uint index_count;
  uint detail;
  uint first_item;
  uint end_item;
};

struct PartRecord {
  vec4 rows[3];
  uint shape;
  uint body;
  uint tint;
  float scale;  // The most that it stretches.
};

// The push constants of one draw call's items, which are either parts or characters.
struct BatchRecord {
  uint64_t vertices;
  uint64_t influences;
  uint64_t shapes;
  uint64_t draws;
  uint64_t items;    // Parts, or palettes.
  uint64_t boxes;    // Of characters.
  uint64_t choices;  // Of their colours: a count, a seed, and so many colours.
  uint64_t marks;    // A bit for each view, level of detail and item.
  uint64_t starts;   // For each word of those, how many of its view's bits come before it.
  uint64_t lists;    // Of characters' numbers, or of parts as they are placed from the eye.
  uint64_t commands;
  uint count;
  uint words;  // For one view and level.
  uint draw_count;
  uint entries;  // In a palette.
  uint view;
};

// The push constants of a pass from one picture of halves to another.
struct PictureStep {
  uint64_t source;
  uint64_t target;
  ivec2 source_size;
  ivec2 target_size;
  uint is_bgra;
};

#ifdef __cplusplus
}  // namespace twinbit::detail::render
#endif
#endif
