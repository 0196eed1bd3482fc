#include <algorithm>
#include <limits>
#include <string>

#include "core/fail.h"
#include "io/gzip.h"
#include "io/samples.h"
#include "io/scan_fields.h"
#include "io/writers.h"

namespace twinbit::detail {
namespace {

using namespace std::string_view_literals;

// (D, H, W), or (H, W).
AnyView voxels_of(const Image& image) {
  if (image.layout == Layout::dhw && image.pixels.rank() == 3 && !image.pixels.empty()) {
    return image.pixels;
  }
  const AnyView picture = single_picture(image, "NIfTI");
  if (picture.shape()[2] != 1) {
    refuse("NIfTI holds one channel, not {}; a volume needs the layout dhw", picture.shape()[2]);
  }
  return picture.select(2, 0);
}

template <class Header>
std::string stored_header(const nifti_2_header& fields, std::string_view magic,
                          const std::string& extensions) {
  auto header = convert_header<Header>(fields);
  header.sizeof_hdr = sizeof header;
  header.vox_offset = sizeof header + kExtenderBytes + extensions.size();
  std::ranges::copy(magic, header.magic);
  std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
  append_little_endian(bytes, extensions.empty() ? 0 : 1, kExtenderBytes);
  return bytes + extensions;
}

std::string header_of(const AnyView& voxels, const ScanFields& fields) {
  nifti_2_header header = fields.header;
  header.datatype = kNiftiTypes[static_cast<size_t>(voxels.type())];
  header.bitpix = size_of(voxels.type()) * 8;
  header.dim[0] = voxels.rank();
  for (int axis = 1; axis < 8; ++axis) {
    header.dim[axis] = axis <= voxels.rank() ? voxels.shape()[voxels.rank() - axis] : 1;
  }
  const bool fits_version_1 =
      std::ranges::max(voxels.shape()) <= std::numeric_limits<int16_t>::max();
  if (fields.version == 1 && fits_version_1) {
    return stored_header<nifti_1_header>(header, "n+1\0"sv, fields.extensions);
  }
  return stored_header<nifti_2_header>(header, "n+2\0\r\n\x1A\n"sv, fields.extensions);
}

}  // namespace

void encode_nifti(const WriteJob& job) {
  const AnyView voxels = packed_on_host(voxels_of(job.image));
  const std::string header = header_of(voxels, job.image.scan.value_or(ScanHeader()).fields());
  if (job.extension == ".gz") {
    GzipWriter gzip(job.file);
    gzip.write(bytes_of(header));
    gzip.write(bytes_of(voxels));
    gzip.finish();
  } else {
    job.file.write(bytes_of(header));
    job.file.write(bytes_of(voxels));
  }
}

}  // namespace twinbit::detail
