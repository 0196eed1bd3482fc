#include "scene/transforms_file.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/portable_math.h"
#include "io/file_errors.h"
#include "io/text/scanning.h"
#include "scene/color.h"
#include "twinbit/csv.h"
#include "twinbit/io.h"

namespace twinbit::detail::scene {
namespace {

using Warnings = std::vector<std::string>;
using Quaternion = std::array<double, 4>;

constexpr Quaternion kNoRotation{0, 0, 0, 1};

NodeTransform checked_transform(const MeshPoint& position, const Quaternion& rotation,
                                const MeshPoint& scale) {
  if (rotation == Quaternion{}) bad_file("the quaternion is all zeros; no rotation is 0, 0, 0, 1");
  return NodeTransform::from_parts(position, rotation, scale);
}

template <class... Elements>
std::vector<double> as_doubles(const AnyView& array) {
  std::vector<double> numbers;
  const auto take = [&]<class Element>(Element) {
    if (array.type() != type_of<Element>()) return;
    const std::span<const Element> elements = View<Element>(array).elements();
    numbers.assign(elements.begin(), elements.end());
  };
  (take(Elements{}), ...);
  return numbers;
}

void check_shape(const Shape& shape) {
  const Shape item = shape.rank() > 0 ? shape.without_axis(0) : shape;
  const std::array<Shape, 6> known = {{{3}, {7}, {10}, {3, 4}, {4, 4}, {4, 3}}};
  if (std::ranges::find(known, item) == known.end()) {
    bad_file(
        "its shape is {}, but must be (N, 3) for positions, (N, 7) with quaternions x, y, z, w, "
        "(N, 10) with scales too, or (N, 3, 4) or (N, 4, 4) for matrices",
        to_string(shape));
  }
  if (shape[0] > kMostParts) bad_file("its {} rows are past the limit of {}", shape[0], kMostParts);
}

/// Whether 4x4 matrices have their positions in the last row, as those for row vectors do.
bool are_transposed(std::span<const double> numbers) {
  const auto first_not_affine = [&](size_t first, size_t step) {
    for (size_t at = 0; at < numbers.size(); at += 16) {
      for (size_t index = 0; index < 4; ++index) {
        // An inverse or a product leaves rounding there.
        if (std::abs(numbers[at + first + index * step] - kNoRotation[index]) > 1e-5) return at;
      }
    }
    return numbers.size();
  };
  const size_t fault = first_not_affine(12, 1);
  if (fault == numbers.size()) return false;
  if (first_not_affine(3, 4) == numbers.size()) return true;
  bad_file("the last row of matrix {} is not 0, 0, 0, 1", fault / 16);
}

NodeTransform from_vector(std::span<const double> row) {
  return checked_transform(
      {row[0], row[1], row[2]},
      row.size() < 7 ? kNoRotation : Quaternion{row[3], row[4], row[5], row[6]},
      row.size() < 10 ? MeshPoint{1, 1, 1} : MeshPoint{row[7], row[8], row[9]});
}

NodeTransform from_matrix(std::span<const double> matrix, int64_t width, bool is_transposed) {
  NodeTransform transform;
  for (int column = 0; column < 4; ++column) {
    for (int row = 0; row < 3; ++row) {
      transform.columns[column][row] =
          matrix[is_transposed ? column * width + row : row * width + column];
    }
  }
  return transform;
}

std::vector<Copy> copies_in_array(const AnyView& array, Warnings& warnings) {
  const Shape& shape = array.shape();
  const std::vector<double> numbers = as_doubles<uint8_t, int8_t, uint16_t, int16_t, uint32_t,
                                                 int32_t, uint64_t, int64_t, float, double>(array);
  const size_t each = shape.without_axis(0).count();
  for (size_t at = 0; at < numbers.size(); ++at) {
    if (!std::isfinite(numbers[at])) bad_file("row {} holds NaN or infinity", at / each);
  }
  const bool is_transposed =
      shape.rank() == 3 && (shape[2] == 3 || (shape[1] == 4 && are_transposed(numbers)));
  if (is_transposed) {
    warnings.emplace_back("its matrices have their positions in the last row, and were transposed");
  }
  std::vector<Copy> copies(shape[0]);
  for (size_t row = 0; row < copies.size(); ++row) {
    const auto item = std::span(numbers).subspan(row * each, each);
    try {
      copies[row].transform =
          shape.rank() == 2 ? from_vector(item) : from_matrix(item, shape[2], is_transposed);
    } catch (const Error& error) {
      bad_file("row {}: {}", row, error.what());
    }
  }
  return copies;
}

/// Columns that go together, such as sx, sy and sz.
template <size_t N>
class Columns {
 public:
  Columns(const CsvTable& table, const std::array<std::string, N>& names) {
    std::vector<std::string> missing;
    for (const std::string& name : names) {
      const auto found = table.numbers.find(name);
      if (found == table.numbers.end()) {
        missing.push_back(name);
      } else {
        columns_.push_back(&found->second);
      }
    }
    if (exist() && !missing.empty()) {
      bad_file("the columns {} go together, but the header lacks {}", quoted_list(names),
               quoted_list(missing));
    }
  }

  bool exist() const { return !columns_.empty(); }
  std::array<double, N> at(size_t row, std::array<double, N> fallback) const {
    for (size_t index = 0; index < columns_.size(); ++index) {
      fallback[index] = (*columns_[index])[row];
    }
    return fallback;
  }

 private:
  std::vector<const std::vector<double>*> columns_;
};

void read_colors(const CsvTable& table, std::span<const std::string> cells,
                 std::vector<Copy>& copies) {
  for (size_t row = 0; row < cells.size(); ++row) {
    if (cells[row].empty()) continue;
    copies[row].color = parse_color(cells[row]);
    if (copies[row].color) continue;
    bad_file("line {}: {} is not a colour such as #c8452d", table.lines[row],
             in_quotes(cells[row]));
  }
}

std::vector<Copy> copies_in_table(CsvTable table, const NodeTransform& upright,
                                  Warnings& warnings) {
  const Columns<3> positions(table, {"x", "y", "z"});
  const Columns<4> rotations(table, {"qx", "qy", "qz", "qw"});
  const Columns<1> directions(table, {"direction"});
  const Columns<3> scales(table, {"sx", "sy", "sz"});
  const Columns<1> sizes(table, {"scale"});
  if (rotations.exist() && directions.exist()) bad_file("give qx to qw or direction, not both");
  if (scales.exist() && sizes.exist()) bad_file("give sx to sz or scale, not both");
  if (!table.other_headings.empty()) {
    warnings.push_back(fmt::format(
        "left out {}; the columns that are read are x, y, z, qx, qy, qz, qw, direction, scale, sx, "
        "sy, sz, name and color",
        quoted_list(table.other_headings)));
  }

  const MeshPoint up = upright.transposed().columns[1];
  std::vector<Copy> copies(table.lines.size());
  for (size_t row = 0; row < copies.size(); ++row) {
    const double size = sizes.at(row, {1})[0];
    const double half_turns = directions.at(row, {0})[0] / 720;
    const double sine = -portable::sin_turns(half_turns);
    const Quaternion turn{sine * up[0], sine * up[1], sine * up[2],
                          portable::cos_turns(half_turns)};
    copies[row].transform = naming_line(table.lines[row], [&] {
      return checked_transform(positions.at(row, {}), rotations.at(row, turn),
                               scales.at(row, {size, size, size}));
    });
  }
  std::vector<std::string>& names = table.texts["name"];
  if (!names.empty() && lower_case(names.back()) == "total") {
    warnings.push_back(fmt::format("line {} looks like a row of totals, but is read as a part",
                                   table.lines.back()));
  }
  for (size_t row = 0; row < names.size(); ++row) copies[row].name = std::move(names[row]);
  read_colors(table, table.texts["color"], copies);
  read_colors(table, table.texts["colour"], copies);
  return copies;
}

}  // namespace

std::vector<Copy> read_copies(const std::filesystem::path& path, const NodeTransform& upright,
                              Warnings& warnings) {
  const std::string name = path.string();
  Warnings found;
  std::vector<Copy> copies;
  if (detect_format(path) == FileFormat::npy || format_for_name(path) == FileFormat::npy) {
    const Shape shape = open_npy(path).shape();
    naming_file(name, [&] { check_shape(shape); });
    const AnyArray array = read_npy(path);
    copies = naming_file(name, [&] { return copies_in_array(array, found); });
  } else {
    CsvTable table = read_csv_table(
        path, {.numbers = {"x", "y", "z"},
               .optional_numbers = {"qx", "qy", "qz", "qw", "direction", "scale", "sx", "sy", "sz"},
               .optional_texts = {"name", "color", "colour"},
               .max_rows = kMostParts});
    copies = naming_file(name, [&] { return copies_in_table(std::move(table), upright, found); });
  }
  if (copies.empty()) bad_file("{}: it has no rows", name);
  for (const std::string& warning : found) warnings.push_back(fmt::format("{}: {}", name, warning));
  return copies;
}

}  // namespace twinbit::detail::scene
