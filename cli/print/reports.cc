#include "print/reports.h"

#include <array>
#include <cstdio>
#include <stdexcept>

#include "os/os.h"

namespace twinbit::cli {
namespace {

bool are_held_back = false;
std::array<char, 1 << 20> held_back;

}  // namespace

void keep_reports_off_standard_output() {
  are_held_back = std::setvbuf(stdout, held_back.data(), _IOFBF, held_back.size()) == 0;
}

void send_reports() {
  if (are_held_back) os::send_output_to_errors();
  if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
}

}  // namespace twinbit::cli
