#include <algorithm>
#include <array>
#include <utility>

#include "io/file_errors.h"
#include "io/text/scanning.h"
#include "io/text/text_file.h"
#include "twinbit/map_files.h"

namespace twinbit {

using namespace detail;

namespace {

constexpr int64_t kMostScenarioBytes = int64_t{1} << 28;
constexpr std::array kIntegerNames = {"width", "height", "start x", "start y", "goal x", "goal y"};
constexpr size_t kFields = 9;

// A map's name may hold spaces, so the numbers are counted from the end.
ScenarioRow parse_row(std::string_view line) {
  std::vector<std::string_view> words;
  for (std::string_view rest = line; !trimmed(rest).empty();) words.push_back(take_word(rest));
  if (words.size() < kFields) {
    bad_file(
        "{} has {} fields; a row has {}, apart by tabs or spaces: bucket, map, width, height, "
        "start x and y, goal x and y, and length",
        in_quotes(line), words.size(), kFields);
  }
  std::array<int32_t, kIntegerNames.size()> numbers{};
  for (size_t index = 0; index < numbers.size(); ++index) {
    const std::string_view word = words[words.size() - 1 - numbers.size() + index];
    const std::optional<int64_t> number = parse_integer(word);
    if (!number || !std::in_range<int32_t>(*number))
      bad_file("the {} is {}; it must be a whole number of cells", kIntegerNames[index],
               in_quotes(word));
    numbers[index] = static_cast<int32_t>(*number);
  }
  std::string last(words.back());
  std::ranges::replace(last, ',', '.');  // As some locales write it. It is only ever compared.
  const std::optional<double> length = parse_double(last);
  if (!length) bad_file("the length is {}; it must be a number", in_quotes(words.back()));
  return {.query = {{numbers[2], numbers[3]}, {numbers[4], numbers[5]}},
          .map_width = numbers[0],
          .map_height = numbers[1],
          .length = *length};
}

}  // namespace

std::vector<ScenarioRow> read_scenario(const std::filesystem::path& path) {
  return naming_file(path.string(), [&] {
    InputFile file(path);
    const std::string text = read_text(file, kMostScenarioBytes);
    std::vector<ScenarioRow> rows;
    bool has_version = false;
    Lines lines(text);
    while (const std::optional<std::string_view> line = lines.next()) {
      std::string_view rest = *line;
      const std::string first = lower_case(take_word(rest));
      if (first.empty() || first[0] == '#') continue;
      if (first == "version") {
        has_version = true;
        if (parse_double(trimmed(rest)) == 1.0) continue;
        unsupported("line {}: the version is {}; only 1 is read", lines.number(),
                    in_quotes(trimmed(rest)));
      }
      rows.push_back(naming_line(lines.number(), [&] { return parse_row(*line); }));
      rows.back().line = lines.number();
    }
    if (rows.empty() && !has_version) bad_file("it has no queries, and no line 'version 1'");
    return rows;
  });
}

}  // namespace twinbit
