// The three jobs of `twinbit paths`. Each finds its answer, and writes it as OUT's name asks.
#pragma once

#include <filesystem>
#include <string>

#include "print/json.h"
#include "twinbit/paths.h"

namespace twinbit::cli {

enum class AnswerForm { csv, npy, picture };

struct PathsJob {
  GridMap map;
  Placement where;
  std::filesystem::path output;
  AnswerForm form;
};

struct Answer {
  std::string summary;
  JsonObject facts;
  std::vector<std::string> warnings;
};

Answer write_path(const PathsJob& job, const PathQuery& query);
Answer write_queries(const PathsJob& job, const std::filesystem::path& scenario);
/// `flow_file` may be empty.
Answer write_field(const PathsJob& job, const std::vector<GridPoint>& goals,
                   const std::filesystem::path& flow_file);

}  // namespace twinbit::cli
