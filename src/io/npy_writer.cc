#include <string>

#include "core/stored.h"
#include "io/disk.h"
#include "io/file_errors.h"
#include "io/npy_format.h"
#include "io/samples.h"
#include "io/size_limits.h"
#include "io/writers.h"

namespace twinbit {

using namespace detail;

namespace {

// The very bytes that NumPy writes. It leaves room for the first side to grow, so the header's
// length does not depend on that side.
std::string header_of(Type type, const Shape& shape) {
  constexpr size_t kFirstSideDigits = 21;
  constexpr size_t kAlignment = 64;
  std::string sides;
  for (const int64_t side : shape) sides += fmt::format("{}{}", sides.empty() ? "" : ", ", side);
  std::string text =
      fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                  size_of(type) == 1 ? '|' : '<', npy::kTypeCodes[static_cast<size_t>(type)], sides,
                  shape.rank() == 1 ? "," : "");
  if (shape.rank() > 0) text.append(kFirstSideDigits - std::to_string(shape[0]).size(), ' ');

  std::string header(npy::kSignature);
  header += {1, 0};  // The version.
  const size_t unpadded = header.size() + sizeof(uint16_t) + text.size() + 1;
  text.append(kAlignment - unpadded % kAlignment, ' ') += '\n';
  append_little_endian(header, text.size(), sizeof(uint16_t));
  return header + text;
}

void write_array(OutputFile& file, const AnyView& array) {
  file.write(bytes_of(header_of(array.type(), array.shape())));
  for_each_packed_part(array, [&](const AnyView& part) { file.write(bytes_of(part)); });
}

// Checked before opening, as opening a pipe would wait for a reader.
std::filesystem::path seekable(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) {
    fail(ErrorKind::file_system, "cannot write {} in ranges: it is a pipe or a device",
         path.string());
  }
  return path;
}

}  // namespace

void detail::encode_npy(const WriteJob& job) {
  write_array(job.file, job.image.pixels);
}

void write_npy(const std::filesystem::path& path, const AnyView& array) {
  naming_file(path.string(), [&] {
    OutputFile file(path);
    write_array(file, array);
    file.commit();
  });
}

NpyOutput::NpyOutput(const std::filesystem::path& path, Type type, const Shape& shape)
    : file_(seekable(path)) {
  naming_file(path.string(), [&] {
    if (shape.count() > kMaxArrayBytes / size_of(type))
      refuse("the array is past the limit of {} GiB", kMaxArrayBytes >> 30);
    const std::string header = header_of(type, shape);
    file_.write(bytes_of(header));
    elements_ = std::make_shared<StoredElements>(
        file_.descriptor_, StoredElements::Place{path.string(), std::ssize(header), type});
    elements_->reserve(shape.count() * size_of(type));
    view_ = view_on_disk(elements_, shape, Access::writable);
  });
}

void NpyOutput::commit() {
  elements_->seal();
  file_.commit();
}

NpyStack::NpyStack(const std::filesystem::path& path) : path_(path), file_(path) {}

NpyStack::~NpyStack() = default;

void NpyStack::append(const AnyView& array) {
  if (count_ > 0 && (array.type() != type_ || array.shape() != item_shape_)) {
    fail(array.type() != type_ ? ErrorKind::wrong_type : ErrorKind::invalid_argument,
         "{}: cannot stack {} {} on arrays of {} {}", path_.string(), name_of(array.type()),
         to_string(array.shape()), name_of(type_), to_string(item_shape_));
  }
  const AnyView packed = packed_on_host(array);
  if (count_ == 0) {
    file_.write(bytes_of(header_of(array.type(), array.shape().with_axis(0, 0))));
    type_ = array.type();
    item_shape_ = array.shape();
  }
  file_.write(bytes_of(packed));
  ++count_;
}

void NpyStack::commit() {
  if (count_ == 0) refuse("{}: there are no arrays to stack", path_.string());
  file_.overwrite(0, bytes_of(header_of(type_, item_shape_.with_axis(0, count_))));
  file_.commit();
}

}  // namespace twinbit
