#include <algorithm>
#include <charconv>
#include <string>
#include <vector>

#include "io/disk.h"
#include "io/file_errors.h"
#include "io/formats.h"
#include "io/npy_format.h"
#include "io/readers.h"
#include "io/samples.h"
#include "io/size_limits.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kMaxHeaderBytes = int64_t{1} << 20;

struct Header {
  std::string descr;
  bool is_fortran_order = false;
  std::vector<int64_t> sides;
};

// Parses the little of Python that a header uses.
class HeaderParser {
 public:
  explicit HeaderParser(std::string_view text) : rest_(text) {}

  Header parse() {
    Header header;
    bool has_shape = false;
    expect("{");
    while (!take("}")) {
      const std::string_view key = string();
      expect(":");
      if (key == "descr") {
        if (take("[")) unsupported("structured arrays are not read; save one field as an array");
        header.descr = string();
      } else if (key == "fortran_order") {
        header.is_fortran_order = take("True");
        if (!header.is_fortran_order) expect("False");
      } else if (key == "shape") {
        header.sides = tuple();
        has_shape = true;
      } else {
        give_up();
      }
      take(",");
    }
    if (header.descr.empty() || !has_shape) give_up();
    return header;
  }

 private:
  [[noreturn]] static void give_up() {
    bad_file("damaged .npy: its header is not a dictionary of descr, fortran_order and shape");
  }

  bool take(std::string_view token) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!take(token)) give_up();
  }

  std::string_view string() {
    const std::string_view quote = take("\"") ? "\"" : "'";
    if (quote == "'") expect(quote);
    const std::string_view text = rest_.substr(0, rest_.find(quote));
    rest_.remove_prefix(text.size());
    expect(quote);
    return text;
  }

  std::vector<int64_t> tuple() {
    std::vector<int64_t> numbers;
    expect("(");
    while (!take(")")) {
      int64_t number = 0;
      const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
      if (error != std::errc() || number < 0) give_up();
      rest_.remove_prefix(end - rest_.data());
      numbers.push_back(number);
      take("L");  // Python 2 marked long integers.
      take(",");
    }
    return numbers;
  }

  std::string_view rest_;
};

Header read_header(InputFile& file) {
  file.seek(npy::kSignature.size());
  std::string field(4, '\0');
  file.read(field.data(), 2);
  const int version = as_octets(field)[0];
  if (version < 1 || version > 3) unsupported(".npy version {} is not read; 1 to 3 are", version);
  const int length_bytes = version == 1 ? 2 : 4;
  file.read(field.data(), length_bytes);
  const int64_t length = little_endian(field, 0, length_bytes);
  if (length > kMaxHeaderBytes) {
    bad_file("the header is past the limit of {} bytes", kMaxHeaderBytes);
  }
  std::string text(length, '\0');
  file.read(text.data(), length);
  return HeaderParser(text).parse();
}

Type element_type(std::string_view code) {
  if (code == "b1") return Type::uint8;
  const auto* found = std::ranges::find(npy::kTypeCodes, code);
  if (found != npy::kTypeCodes.end()) return static_cast<Type>(found - npy::kTypeCodes.begin());
  if (code.starts_with('O')) unsupported("object arrays are not read; save an array of numbers");
  if (code == "f2") unsupported("float16 is not read; save it with astype('float32')");
  if (code.starts_with('c')) unsupported("complex arrays are not read; save the parts as floats");
  unsupported("elements of type '{}' are not read; integers, float32, float64 and bool are",
              code.substr(0, 16));
}

// The elements as they lie in the file.
struct Contents {
  Type type;
  Shape shape;
  bool is_big_endian;
  bool is_fortran_order;

  AnyView as_saved(const AnyView& elements) const {
    if (!is_fortran_order) return elements;
    Shape reversed_axes;
    for (int axis = 0; axis < shape.rank(); ++axis)
      reversed_axes = reversed_axes.with_axis(0, axis);
    return elements.permute(reversed_axes);
  }
};

// It leaves the file at the first element.
Contents read_contents(InputFile& file) {
  Header header = read_header(file);
  const bool has_order = std::string_view("<>|=").find(header.descr[0]) != std::string_view::npos;
  const Type type = element_type(std::string_view(header.descr).substr(has_order ? 1 : 0));
  if (header.sides.size() > Shape::kMaxRank) {
    bad_file("{} axes is past the limit of {}", header.sides.size(), Shape::kMaxRank);
  }
  check_file_holds(checked_array_bytes(type, header.sides), file.remaining());
  if (header.is_fortran_order) std::ranges::reverse(header.sides);
  return {type, Shape(header.sides), header.descr[0] == '>', header.is_fortran_order};
}

}  // namespace

Decoded decode_npy(InputFile& file) {
  const Contents contents = read_contents(file);
  AnyArray array(contents.type, contents.shape);
  file.read(array.address(), array.bytes());
  if (contents.is_big_endian) swap_bytes(array);
  if (contents.is_fortran_order) array = contents.as_saved(array).to(Device::cpu());
  return {{.pixels = array}};
}

}  // namespace twinbit::detail

twinbit::AnyView twinbit::open_npy(const std::filesystem::path& path) {
  using namespace detail;
  return naming_file(path.string(), [&] {
    InputFile file(path);
    if (format_of_content(file) != FileFormat::npy) unsupported("the content is not a .npy array");
    const Contents contents = read_contents(file);
    auto elements = std::make_shared<StoredElements>(
        file.descriptor(), StoredElements::Place{path.string(), file.position(), contents.type,
                                                 contents.is_big_endian});
    return contents.as_saved(view_on_disk(std::move(elements), contents.shape, Access::read_only));
  });
}
