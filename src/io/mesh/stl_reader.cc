#include <array>

#include "io/file_errors.h"
#include "io/mesh/mesh_builder.h"
#include "io/mesh/mesh_formats.h"
#include "io/size_limits.h"
#include "io/text/scanning.h"
#include "io/text/text_file.h"

namespace twinbit::detail {
namespace {

// A comment of 80 bytes and a count; then, for each facet, a normal, three corners and two bytes.
constexpr int64_t kHeaderBytes = 84;
constexpr int64_t kFacetBytes = 50;

int64_t facet_count(InputFile& file) {
  return little_endian(file.head(kHeaderBytes), kHeaderBytes - 4, 4);
}

void join_last_three_vertices(MeshBuilder& builder) {
  const uint32_t end = builder.vertex_count();
  builder.add_triangle({end - 3, end - 2, end - 1});
}

class AsciiStlReader {
 public:
  explicit AsciiStlReader(const ReadMeshOptions& options) : choice_(options.node) {}

  void read_line(std::string_view words) {
    for (std::string_view word; !(word = take_word(words)).empty();) {
      const std::string keyword = lower_case(word);
      if (keyword == "solid" || keyword == "endsolid") {
        if (corners_ != 0) bad_file("the last facet has no endloop");
        in_solid_ = keyword == "solid";
        if (!in_solid_) return;
        taking_ = choice_.takes(trimmed(words));
        builder_.begin_part(std::string(trimmed(words)));
        return;
      }
      read_statement(keyword, words);
    }
  }

  MeshBuilder finish() {
    if (in_solid_) bad_file("the file is truncated: it ends before endsolid");
    choice_.require_found("solid");
    return std::move(builder_);
  }

 private:
  void read_statement(std::string_view keyword, std::string_view& words) {
    if (keyword == "vertex") {
      builder_.add_vertex(take_point(words));
      ++corners_;
    } else if (keyword == "endloop") {
      if (corners_ != 3) bad_file("a facet has {} vertices, and must have 3", corners_);
      if (taking_) join_last_three_vertices(builder_);
      corners_ = 0;
    } else if (keyword == "normal") {
      // The corners' order gives it, and exporters write NaN here for a facet with no area.
      for (int axis = 0; axis < 3; ++axis) take_word(words);
    } else if (keyword != "facet" && keyword != "outer" && keyword != "loop" &&
               keyword != "endfacet") {
      bad_file("{} is not a word of STL", in_quotes(keyword));
    }
  }

  MeshBuilder builder_;
  PartChoice choice_;
  bool in_solid_ = false;
  bool taking_ = false;
  int64_t corners_ = 0;
};

}  // namespace

bool has_size_of_binary_stl(InputFile& file) {
  return file.size() >= kHeaderBytes &&
         file.size() == kHeaderBytes + kFacetBytes * facet_count(file);
}

MeshBuilder read_binary_stl(InputFile& file, const ReadMeshOptions& options) {
  if (file.size() < kHeaderBytes) truncated();
  const int64_t facets = facet_count(file);
  check_file_holds(kHeaderBytes + kFacetBytes * facets, file.size());
  check_mesh_size(3 * facets, facets);
  PartChoice(options.node).require_found("part of a binary STL file");

  MeshBuilder builder;
  file.seek(kHeaderBytes);
  for (int64_t facet = 0; facet < facets; ++facet) {
    std::array<float, (kFacetBytes + 3) / 4> numbers{};
    file.read(numbers.data(), kFacetBytes);
    for (int corner = 1; corner <= 3; ++corner) builder.add_vertex(point_at(&numbers[3 * corner]));
    join_last_three_vertices(builder);
  }
  return builder;
}

MeshBuilder read_ascii_stl(InputFile& file, const ReadMeshOptions& options) {
  const std::string text = read_text(file, kMaxHeldFileBytes);
  AsciiStlReader reader(options);
  Lines lines(text);
  while (const std::optional<std::string_view> line = lines.next()) {
    naming_line(lines.number(), [&] { reader.read_line(*line); });
  }
  return reader.finish();
}

}  // namespace twinbit::detail
