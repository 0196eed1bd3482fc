#include "twinbit/skinning.h"

#include <numeric>

#include "core/fail.h"
#include "core/strided.h"
#include "crowd/skin/by_character.h"
#include "crowd/skin/skin_kernels.h"
#include "crowd/skin/skin_tables.h"
#include "kernel/run/kernel_plan.h"

namespace twinbit {
namespace {

using detail::Binding;
using detail::Queue;
using detail::SkinTables;
using formula::detail::launch_in_any_layout;
namespace kernels = skinning::kernels;

constexpr double kNanosecondsPerVertex = 6;
constexpr double kNanosecondsPerBox = 6;

bool is_no_array(const AnyView& view) {
  return view.shape() == Shape{0};
}

void check_floats(const char* operation, const char* name, const AnyView& view,
                  const Shape& shape) {
  if (view.type() == Type::float32 && view.shape() == shape) return;
  detail::fail(view.type() != Type::float32 ? ErrorKind::wrong_type : ErrorKind::invalid_argument,
               "{}: the {} are {} {}, but must be float32 {}", operation, name,
               name_of(view.type()), to_string(view.shape()), to_string(shape));
}

/// Returns the number of characters.
int64_t check_poses(const char* operation, const Model& model, const Poses& poses) {
  const AnyView& palettes = poses.palettes;
  const int64_t count = palettes.rank() > 0 ? palettes.shape()[0] : 0;
  const int64_t entries = std::ssize(model.palette());
  const bool fits = palettes.shape() == Shape{count, entries, 3, 4} ||
                    palettes.shape() == Shape{count, entries, 8};
  if (palettes.type() != Type::float32 || !fits) {
    detail::fail(
        palettes.type() != Type::float32 ? ErrorKind::wrong_type : ErrorKind::invalid_argument,
        "{0}: the palettes are {1} {2}, but this model's are float32 (N, {3}, 3, 4) or (N, {3}, 8)",
        operation, name_of(palettes.type()), to_string(palettes.shape()), entries);
  }
  if (!is_no_array(poses.morph_weights)) {
    check_floats(operation, "morph weights", poses.morph_weights,
                 {count, model.plan().skin->rest_weights.on_host().shape()[1]});
  }
  return count;
}

void check_result(const char* operation, const char* name, const AnyView& result,
                  const Shape& shape, const Poses& poses) {
  check_floats(operation, name, result, shape);
  detail::require_writable(operation, result);
  if (overlap(result, poses.palettes) || overlap(result, poses.morph_weights))
    detail::refuse("{}: the {} overlap the poses; give them memory of their own", operation, name);
}

bool is_compact(const Poses& poses) {
  return poses.palettes.rank() == 3;
}

Device device_of_results(const Poses& poses, const Placement& where) {
  return where.stream() != nullptr ? where.stream()->device() : poses.palettes.device();
}

/// The two arrays of a kernel's `Result`.
struct ResultViews {
  explicit ResultViews(const AnyView& view) : packed(view), spaced(view.slice(0, 0, 0)) {
    if (view.strides()[1] != 3 || view.strides()[0] % 3 != 0) std::swap(packed, spaced);
  }

  AnyView packed;
  AnyView spaced;
};

Binding weights_of(const Poses& poses, const SkinTables& tables) {
  return {{poses.morph_weights.empty() ? tables.rest_weights.on_host() : poses.morph_weights}};
}

template <auto Kernel>
void skin_rows(Queue& queue, std::span<const AnyView> arrays) {
  const AnyView& blocks = arrays[2];
  const ResultViews positions(arrays[5]);
  const ResultViews normals(arrays[6]);
  launch_in_any_layout<Kernel>(queue,
                               {arrays[0].shape()[0], blocks.shape()[0], skinning::kBlockVertices},
                               blocks, arrays[3], arrays[4], arrays[0], arrays[1], positions.packed,
                               positions.spaced, normals.packed, normals.spaced);
}

/// Whether they are two fields of one list of vertices. `overlap` gives up on a long such list.
bool are_interleaved(const AnyView& a, const AnyView& b) {
  if (a.empty() || b.empty() || a.strides() != b.strides() || a.strides()[2] != 1) return false;
  const int64_t period = std::gcd(a.strides()[0], a.strides()[1]);
  const int64_t apart = std::abs(detail::address_span(a).begin - detail::address_span(b).begin) /
                        size_of(Type::float32);
  return apart >= 3 && apart + 3 <= period;
}

/// How many of a view's rows a kernel can reach when each SIMD lane reads another.
int64_t rows_within_gathers(const AnyView& view) {
  if (view.empty()) return INT32_MAX;
  const int64_t row = std::max(std::abs(view.strides()[0]), view.count() / view.shape()[0]);
  return std::max<int64_t>(INT32_MAX / 2 / row, 1);
}

template <auto Kernel>
void bound_rows(Queue& queue, std::span<const AnyView> arrays, const formula::Float& rounding) {
  const AnyView& palettes = arrays[0];
  const AnyView& weights = arrays[1];
  const AnyView& boxes = arrays[5];
  const int64_t count = palettes.shape()[0];
  const int64_t most = std::min(
      {rows_within_gathers(palettes), rows_within_gathers(weights), rows_within_gathers(boxes)});
  for (int64_t first = 0; first < count; first += most) {
    const int64_t end = std::min(first + most, count);
    launch_in_any_layout<Kernel>(queue, {end - first}, arrays[2], arrays[3], arrays[4], rounding,
                                 palettes.slice(0, first, end),
                                 weights.shape()[0] == 1 ? weights : weights.slice(0, first, end),
                                 boxes.slice(0, first, end));
  }
}

}  // namespace

void skin(const Placement& where, const Model& model, const Poses& poses, const Skinned& skinned) {
  const SkinTables& tables = *model.plan().skin;
  const Shape shape{check_poses("skin", model, poses), tables.vertices.vertices, 3};
  const bool has_normals = !is_no_array(skinned.normals);
  check_result("skin", "positions", skinned.positions, shape, poses);
  if (has_normals) check_result("skin", "normals", skinned.normals, shape, poses);
  if (!are_interleaved(skinned.positions, skinned.normals) &&
      overlap(skinned.positions, skinned.normals))
    detail::refuse("skin: the positions overlap the normals; give each memory of its own");
  if (shape.count() == 0) return;

  const skinning::VertexTable& table = tables.vertices;
  const std::array<Binding, 7> arrays = {
      {{{poses.palettes}},
       weights_of(poses, tables),
       {{table.blocks.on_host()}},
       {{table.numbers.on_host()}},
       {{table.indices.on_host()}},
       {{skinned.positions}, Binding::Use::filled},
       {{has_normals ? AnyView(skinned.normals) : skinned.positions.slice(0, 0, 0)},
        Binding::Use::filled}}};
  const double each = kNanosecondsPerVertex * static_cast<double>(shape[1] * (has_normals ? 2 : 1));
  detail::run_by_character(
      "skin", where, arrays, each, [&](Queue& queue, std::span<const AnyView> rows) {
        (is_compact(poses) ? skin_rows<kernels::skin_by_compact>
                           : skin_rows<kernels::skin_by_matrices>)(queue, rows);
      });
}

Skinned skin(const Model& model, const Poses& poses, const Placement& where) {
  const Shape shape{check_poses("skin", model, poses), model.plan().skin->vertices.vertices, 3};
  const Device device = device_of_results(poses, where);
  Skinned skinned{Array<float>(shape, device), Array<float>(shape, device)};
  skin(where, model, poses, skinned);
  return skinned;
}

void pose_bounds(const Placement& where, const Model& model, const Poses& poses,
                 const AnyView& boxes) {
  const SkinTables& tables = *model.plan().skin;
  const skinning::BoxTable& table = tables.boxes;
  const int64_t count = check_poses("pose_bounds", model, poses);
  check_result("pose_bounds", "boxes", boxes, {count, 2, 3}, poses);

  const std::array<Binding, 6> arrays = {{{{poses.palettes}},
                                          weights_of(poses, tables),
                                          {{table.heads.on_host()}},
                                          {{table.extents.on_host()}},
                                          {{table.indices.on_host()}},
                                          {{boxes}, Binding::Use::filled}}};
  const double each = kNanosecondsPerBox * static_cast<double>(model.palette().size());
  detail::run_by_character(
      "pose_bounds", where, arrays, each, [&](Queue& queue, std::span<const AnyView> rows) {
        (is_compact(poses) ? bound_rows<kernels::bound_by_compact>
                           : bound_rows<kernels::bound_by_matrices>)(queue, rows, table.rounding);
      });
}

Array<float> pose_bounds(const Model& model, const Poses& poses, const Placement& where) {
  Array<float> boxes({check_poses("pose_bounds", model, poses), 2, 3},
                     device_of_results(poses, where));
  pose_bounds(where, model, poses, boxes);
  return boxes;
}

}  // namespace twinbit
