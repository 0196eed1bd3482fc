#include "io/file_errors.h"
#include "io/mesh/mesh_builder.h"
#include "io/mesh/mesh_formats.h"
#include "io/mesh/polygon.h"
#include "io/size_limits.h"
#include "io/text/scanning.h"
#include "io/text/text_file.h"

namespace twinbit::detail {
namespace {

/// Of an object's, which each of its groups repeats.
constexpr size_t kMaxNameBytes = 256;

/// A # inside a word is part of a name.
std::string_view without_comment(std::string_view line) {
  for (size_t at = line.find('#'); at != std::string_view::npos; at = line.find('#', at + 1)) {
    if (at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t') return trimmed(line.substr(0, at));
  }
  return line;
}

/// Calls `visit(keyword, rest)`. A backslash at the end of a line joins the next one to it.
template <class Visit>
void for_each_statement(std::string_view text, const Visit& visit) {
  Lines lines(text);
  std::string statement;
  while (const std::optional<std::string_view> line = lines.next()) {
    const int64_t number = lines.number();
    statement = without_comment(*line);
    while (statement.ends_with('\\')) {
      statement.back() = ' ';
      statement += without_comment(lines.next().value_or(""));
    }
    std::string_view rest = statement;
    const std::string_view keyword = take_word(rest);
    naming_line(number, [&] { visit(keyword, trimmed(rest)); });
  }
}

class FaceReader {
 public:
  FaceReader(MeshBuilder& builder, PartChoice& choice)
      : builder_(builder), choice_(choice), takes_object_(choice.takes("")) {}

  void read(std::string_view keyword, std::string_view rest) {
    if (keyword == "v") {
      ++vertices_so_far_;
    } else if (keyword == "f") {
      read_face(rest);
    } else if (keyword == "o") {
      takes_object_ = choice_.takes(rest);
      takes_group_ = false;
      object_ = rest.substr(0, kMaxNameBytes);
      builder_.begin_part(object_);
    } else if (keyword == "g") {
      const bool has_both = !object_.empty() && !rest.empty();
      builder_.begin_part(object_ + (has_both ? "/" : "") + std::string(rest));
      // By the format these are several groups, but exporters also write names with spaces.
      takes_group_ = choice_.takes(rest);
      while (!rest.empty()) takes_group_ |= choice_.takes(take_word(rest));
    }
  }

 private:
  void read_face(std::string_view words) {
    corners_.clear();
    while (!words.empty()) {
      if (corners_.size() == kMaxPolygonCorners) {
        bad_file("a face is past the limit of {} corners", kMaxPolygonCorners);
      }
      corners_.push_back(vertex_of(take_word(words)));
    }
    if (corners_.size() < 3) bad_file("a face has {} corners, and needs 3", corners_.size());
    if (takes_object_ || takes_group_) add_polygon(corners_, builder_);
  }

  /// A corner is v, v/vt, v//vn or v/vt/vn. v counts from 1, or back from the latest vertex.
  uint32_t vertex_of(std::string_view corner) const {
    const std::optional<int64_t> number = parse_integer(corner.substr(0, corner.find('/')));
    if (!number) bad_file("{} is not a vertex's number", in_quotes(corner));
    const int64_t index = *number < 0 ? vertices_so_far_ + *number : *number - 1;
    if (index < 0 || index >= builder_.vertex_count()) {
      bad_file("vertex {} is out of range: there are {}, counted from 1", *number,
               *number < 0 ? vertices_so_far_ : builder_.vertex_count());
    }
    return index;
  }

  MeshBuilder& builder_;
  PartChoice& choice_;
  std::string object_;
  bool takes_object_;
  bool takes_group_ = false;
  int64_t vertices_so_far_ = 0;
  std::vector<uint32_t> corners_;
};

}  // namespace

MeshBuilder read_obj(InputFile& file, const ReadMeshOptions& options) {
  const std::string text = read_text(file, kMaxHeldFileBytes);
  // The vertices are read first, as a face may come before its own.
  MeshBuilder builder;
  for_each_statement(text, [&](std::string_view keyword, std::string_view rest) {
    if (keyword == "v") builder.add_vertex(take_point(rest));
  });
  PartChoice choice(options.node);
  FaceReader faces(builder, choice);
  for_each_statement(
      text, [&](std::string_view keyword, std::string_view rest) { faces.read(keyword, rest); });
  choice.require_found("object or group");
  return builder;
}

}  // namespace twinbit::detail
