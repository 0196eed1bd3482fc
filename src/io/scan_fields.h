// What a ScanHeader holds, and what the NIfTI reader and writer share.
#pragma once

#include <nifti2_io.h>

#include <array>
#include <cmath>
#include <cstring>
#include <string>

namespace twinbit::detail {

struct ScanFields {
  /// NIfTI-2's fields hold all of NIfTI-1's exactly. The writer sets those that describe the array.
  nifti_2_header header{};
  int version = 1;
  /// The extension records as a little-endian file holds them.
  std::string extensions;

  bool scales_values() const {
    const double slope = header.scl_slope;
    const double intercept = header.scl_inter;
    return std::isfinite(slope) && slope != 0 &&
           (slope != 1 || (std::isfinite(intercept) && intercept != 0));
  }
};

/// NIfTI's codes, in the order of `Type`.
constexpr std::array<int, 10> kNiftiTypes = {DT_UINT8,   DT_INT8,   DT_UINT16, DT_INT16,
                                             DT_UINT32,  DT_INT32,  DT_UINT64, DT_INT64,
                                             DT_FLOAT32, DT_FLOAT64};

/// The four bytes after the header. The first says whether extensions follow.
constexpr int kExtenderBytes = 4;

/// Copies the fields that both versions have, but for the size, the magic and the voxels' offset.
template <class To, class From>
To convert_header(const From& from) {
  To to{};
  to.datatype = from.datatype;
  to.bitpix = from.bitpix;
  to.dim_info = from.dim_info;
  to.xyzt_units = from.xyzt_units & 0xFF;
  for (int axis = 0; axis < 8; ++axis) {
    to.dim[axis] = from.dim[axis];
    to.pixdim[axis] = from.pixdim[axis];
  }
  to.scl_slope = from.scl_slope;
  to.scl_inter = from.scl_inter;
  to.cal_min = from.cal_min;
  to.cal_max = from.cal_max;

  to.qform_code = from.qform_code;
  to.quatern_b = from.quatern_b;
  to.quatern_c = from.quatern_c;
  to.quatern_d = from.quatern_d;
  to.qoffset_x = from.qoffset_x;
  to.qoffset_y = from.qoffset_y;
  to.qoffset_z = from.qoffset_z;
  to.sform_code = from.sform_code;
  for (int column = 0; column < 4; ++column) {
    to.srow_x[column] = from.srow_x[column];
    to.srow_y[column] = from.srow_y[column];
    to.srow_z[column] = from.srow_z[column];
  }

  to.slice_code = from.slice_code & 0xFF;
  to.slice_start = from.slice_start;
  to.slice_end = from.slice_end;
  to.slice_duration = from.slice_duration;
  to.toffset = from.toffset;
  to.intent_code = from.intent_code;
  to.intent_p1 = from.intent_p1;
  to.intent_p2 = from.intent_p2;
  to.intent_p3 = from.intent_p3;
  std::memcpy(to.intent_name, from.intent_name, sizeof to.intent_name);
  std::memcpy(to.descrip, from.descrip, sizeof to.descrip);
  std::memcpy(to.aux_file, from.aux_file, sizeof to.aux_file);
  return to;
}

}  // namespace twinbit::detail
