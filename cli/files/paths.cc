#include "files/paths.h"

#include <algorithm>
#include "print/reports.h"
#include "twinbit/io.h"

namespace twinbit::cli {

namespace fs = std::filesystem;

Option path_argument(const std::string& name, const std::string& help, fs::path& target) {
  const auto set = [&target](const std::string& text) {
    if (text.empty()) throw UsageError("the name is empty");
    target = text;
  };
  return {.name = name, .help = help, .set = set, .required = true};
}

std::string about_file(const fs::path& file, const std::string& message) {
  const std::string lead = file.string() + ": ";
  const bool is_named = message.starts_with(lead) || message.find(" " + lead) != std::string::npos;
  return is_named ? message : lead + message;
}

std::string ending_of(const std::filesystem::path& file) {
  std::string ending = file.extension().string();
  for (char& letter : ending) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return ending;
}

std::string choose_ending(const std::filesystem::path& output,
                          std::initializer_list<std::string_view> endings) {
  std::string ending = ending_of(output);
  if (ending.empty()) return std::string(*endings.begin());
  if (std::ranges::find(endings, ending) != endings.end()) return ending;
  std::string known;
  for (const std::string_view& each : endings) {
    if (!known.empty()) known += &each + 1 == endings.end() ? " or " : ", ";
    known += each;
  }
  throw UsageError(about_file(output, "this is written as " + known + "; change the name"));
}

void create_folder(const fs::path& folder) {
  std::error_code problem;
  fs::create_directories(folder, problem);
  if (problem) {
    throw Error(ErrorKind::file_system,
                about_file(folder, "cannot make this folder: " + problem.message()));
  }
}

void require_not_input(const fs::path& output, const fs::path& input) {
  std::error_code ignored;
  if (is_regular_file(input, ignored) && equivalent(output, input, ignored))
    throw UsageError(input.string() + " would be written over; name the output otherwise");
}

void require_writable(const fs::path& file) {
  if (file == "/dev/stdout" || file == "/dev/fd/1") keep_reports_off_standard_output();
  std::error_code ignored;
  if (fs::is_fifo(file, ignored)) return;  // Its reader would take the trial for the end.
  const OutputFile trial(file);
}

}  // namespace twinbit::cli
