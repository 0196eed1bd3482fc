#include "notices.h"

#include <fmt/core.h>

#include <cstdio>

#include "print/terminal.h"

namespace twinbit::viewer {

void Notices::tell(const std::string& news) {
  latest_ = cli::plain_text(news);
  is_complaint_ = false;
  fmt::print("{}\n", latest_);
  std::fflush(stdout);
}

void Notices::complain(const std::string& problem) {
  latest_ = cli::plain_text(problem);
  is_complaint_ = true;
  cli::print_error(problem);
}

void Notices::set_scene_problem(const std::string& problem) {
  scene_problem_ = cli::plain_text(problem);
  if (!problem.empty()) cli::print_error(problem);
}

}  // namespace twinbit::viewer
