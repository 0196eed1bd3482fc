#include <array>
#include <cmath>
#include <utility>

#include "core/fail.h"
#include "io/scan_fields.h"
#include "twinbit/io.h"

namespace twinbit {

using detail::ScanFields;

namespace {

using Vector = std::array<double, 3>;

ScanFields plain_fields() {
  ScanFields fields;
  nifti_2_header& header = fields.header;
  header.pixdim[0] = header.pixdim[1] = header.pixdim[2] = header.pixdim[3] = 1;
  header.scl_slope = 1;
  header.xyzt_units = NIFTI_UNITS_MM;
  header.qform_code = header.sform_code = NIFTI_XFORM_ALIGNED_ANAT;
  header.srow_x[0] = header.srow_y[1] = header.srow_z[2] = 1;
  return fields;
}

// In the header's own unit. Files in the wild have zeros and negatives here.
double voxel_side(const nifti_2_header& header, int axis) {
  const double side = std::abs(header.pixdim[axis + 1]);
  return std::isfinite(side) && side > 0 ? side : 1;
}

std::array<int64_t, 3> sides_of(const Size& size) {
  return {size.width, size.height, size.depth};
}

// In both of these, new voxel i lies where the old index was start + i * step.
void move_sform(nifti_2_header& header, const Vector& start, const Vector& step) {
  for (int axis = 0; axis < 3; ++axis) {
    header.srow_x[3] += header.srow_x[axis] * start[axis];
    header.srow_y[3] += header.srow_y[axis] * start[axis];
    header.srow_z[3] += header.srow_z[axis] * start[axis];
    header.srow_x[axis] *= step[axis];
    header.srow_y[axis] *= step[axis];
    header.srow_z[axis] *= step[axis];
  }
}

void move_qform(nifti_2_header& header, const Vector& start, const Vector& step) {
  const nifti_dmat44 to_world = nifti_quatern_to_dmat44(
      header.quatern_b, header.quatern_c, header.quatern_d, 0, 0, 0, voxel_side(header, 0),
      voxel_side(header, 1), voxel_side(header, 2), header.pixdim[0]);
  for (int axis = 0; axis < 3; ++axis) {
    if (header.qform_code != NIFTI_XFORM_UNKNOWN) {
      header.qoffset_x += to_world.m[0][axis] * start[axis];
      header.qoffset_y += to_world.m[1][axis] * start[axis];
      header.qoffset_z += to_world.m[2][axis] * start[axis];
    }
    header.pixdim[axis + 1] = voxel_side(header, axis) * step[axis];
  }
}

}  // namespace

ScanHeader::ScanHeader() : ScanHeader(plain_fields()) {}

ScanHeader::ScanHeader(ScanFields fields)
    : fields_(std::make_shared<const ScanFields>(std::move(fields))) {}

std::array<double, 3> ScanHeader::spacing_mm() const {
  const nifti_2_header& header = fields_->header;
  const int unit = XYZT_TO_SPACE(header.xyzt_units);
  Vector spacing{};
  for (int axis = 0; axis < 3; ++axis) {
    spacing[axis] = voxel_side(header, axis);
    if (unit == NIFTI_UNITS_METER) spacing[axis] *= 1000;
    if (unit == NIFTI_UNITS_MICRON) spacing[axis] /= 1000;
  }
  return spacing;
}

ScanHeader ScanHeader::after_resize(const Size& input, const ResizeGeometry& geometry) const {
  ScanFields fields = *fields_;
  nifti_2_header& header = fields.header;
  Vector start = {0, 0, 0};
  Vector step = {1, 1, 1};
  for (int axis = 0; axis < (input.depth == 0 ? 2 : 3); ++axis) {
    const int64_t before = sides_of(input)[axis];
    const int64_t after = sides_of(geometry.resized)[axis];
    if (before < 1 || after < 1) {
      detail::refuse("after_resize: sides must be at least 1, not {} and {}", before, after);
    }
    step[axis] = static_cast<double>(before) / static_cast<double>(after);
    start[axis] =
        (static_cast<double>(sides_of(geometry.crop_start)[axis]) + 0.5) * step[axis] - 0.5;

    // The times at which the slices were taken say nothing of new slices.
    if (DIM_INFO_TO_SLICE_DIM(header.dim_info) == axis + 1 &&
        (after != before || sides_of(geometry.result)[axis] != before)) {
      header.slice_code = NIFTI_SLICE_UNKNOWN;
      header.slice_start = header.slice_end = 0;
      header.slice_duration = 0;
    }
  }
  move_sform(header, start, step);
  move_qform(header, start, step);
  return ScanHeader(std::move(fields));
}

}  // namespace twinbit
