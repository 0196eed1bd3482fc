// The nifti2 library's own reader goes by the file's name, prints its errors, and fills a short
// file with zeros. So it serves only for the headers' layout, byte order and geometry.
#include <algorithm>
#include <optional>
#include <utility>

#include "io/file_errors.h"
#include "io/gzip.h"
#include "io/readers.h"
#include "io/samples.h"
#include "io/scan_fields.h"
#include "io/size_limits.h"

namespace twinbit::detail {
namespace {

// The file from its start, unpacked if it is gzip.
class Source {
 public:
  explicit Source(InputFile& file) : file_(file) {
    if (file.head(2) == kGzipSignature) gzip_.emplace(file);
    file.seek(0);
  }

  void read(void* into, int64_t bytes) {
    if (gzip_) {
      gzip_->read(into, bytes);
    } else {
      file_.read(into, bytes);
    }
  }
  void check_holds(int64_t bytes) const {
    check_file_holds(bytes, file_.size(), gzip_ ? kDeflateExpansion : 1);
  }
  void finish() {
    if (gzip_) gzip_->finish();
  }

 private:
  InputFile& file_;
  std::optional<GzipReader> gzip_;
};

struct StoredHeader {
  ScanFields fields;
  bool is_big_endian = false;
  int64_t header_bytes = 0;
  int64_t gap_bytes = 0;  // Between the header and the voxels.
};

// Reads what follows the header's first field, its size.
template <class Header>
StoredHeader read_fields(Source& source, int version, bool is_big_endian) {
  Header header{};
  source.read(reinterpret_cast<char*>(&header) + sizeof(int32_t), sizeof header - sizeof(int32_t));
  if (is_big_endian) swap_nifti_header(&header, version);
  const double gap = static_cast<double>(header.vox_offset) - sizeof header;
  if (!std::isfinite(gap) || gap > kMaxMetadataBytes) {
    bad_file("the header's extensions are past the limit of {} bytes", kMaxMetadataBytes);
  }
  // Some writers leave the offset at 0.
  return {.fields = {.header = convert_header<nifti_2_header>(header), .version = version},
          .is_big_endian = is_big_endian,
          .header_bytes = sizeof header,
          .gap_bytes = static_cast<int64_t>(std::max<double>(gap, kExtenderBytes))};
}

StoredHeader read_header(Source& source) {
  std::string size(sizeof(int32_t), '\0');
  source.read(size.data(), std::ssize(size));
  const bool is_big_endian = size[0] == 0;
  const uint32_t bytes = is_big_endian ? big_endian(size, 0, 4) : little_endian(size, 0, 4);
  if (bytes == sizeof(nifti_1_header)) return read_fields<nifti_1_header>(source, 1, is_big_endian);
  if (bytes == sizeof(nifti_2_header)) return read_fields<nifti_2_header>(source, 2, is_big_endian);
  bad_file("damaged NIfTI: its header has {} bytes, not 348 or 540", bytes);
}

// Each record is its size, a code, and data. They end at the first that is not valid.
std::string extensions_in(std::string_view gap, bool is_big_endian) {
  constexpr uint32_t kRecordAlignment = 16;
  std::string extensions;
  if (gap[0] == 0) return extensions;
  gap.remove_prefix(kExtenderBytes);
  while (gap.size() >= kRecordAlignment) {
    const uint32_t size = is_big_endian ? big_endian(gap, 0, 4) : little_endian(gap, 0, 4);
    if (size == 0 || size % kRecordAlignment != 0 || size > gap.size()) break;
    std::string record(gap.substr(0, size));
    if (is_big_endian) nifti_swap_4bytes(2, record.data());
    extensions += record;
    gap.remove_prefix(size);
  }
  return extensions;
}

Type voxel_type(const nifti_2_header& header) {
  const int code = header.datatype;
  const auto* found = std::ranges::find(kNiftiTypes, code);
  if (found == kNiftiTypes.end()) {
    unsupported("NIfTI voxels of type {} ({}) are not read; integers, float32 and float64 are",
                code, nifti_datatype_string(code));
  }
  return static_cast<Type>(found - kNiftiTypes.begin());
}

// (D, H, W), or (H, W) for a file with fewer than three axes.
Shape voxel_shape(const nifti_2_header& header) {
  const int64_t rank = header.dim[0];
  if (rank < 1 || rank > 7) bad_file("damaged NIfTI: it has {} axes", rank);
  Shape shape = rank == 1 ? Shape{1} : Shape{};
  for (int axis = static_cast<int>(rank); axis >= 1; --axis) {
    const int64_t side = header.dim[axis];
    if (side < 1) bad_file("damaged NIfTI: axis {} has {} voxels", axis, side);
    if (axis <= 3) {
      shape = shape.with_axis(shape.rank(), side);
    } else if (side > 1) {
      unsupported(
          "a {}D series of {} volumes is not read; split it into 3D volumes, as with fslsplit",
          axis, side);
    }
  }
  return shape;
}

}  // namespace

Decoded decode_nifti(InputFile& file) {
  Source source(file);
  StoredHeader stored = read_header(source);
  const Type type = voxel_type(stored.fields.header);
  const Shape shape = voxel_shape(stored.fields.header);
  source.check_holds(stored.header_bytes + stored.gap_bytes +
                     checked_array_bytes(type, {shape.begin(), shape.end()}));

  std::string gap(stored.gap_bytes, '\0');
  source.read(gap.data(), stored.gap_bytes);
  stored.fields.extensions = extensions_in(gap, stored.is_big_endian);
  const AnyArray voxels(type, shape);
  source.read(voxels.address(), voxels.bytes());
  source.finish();
  if (stored.is_big_endian) swap_bytes(voxels);
  return {{.pixels = voxels,
           .layout = shape.rank() == 3 ? Layout::dhw : Layout::hwc,
           .scan = ScanHeader(std::move(stored.fields))}};
}

}  // namespace twinbit::detail
