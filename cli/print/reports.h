// Reports go to standard output, unless a command's output does.
#pragma once

namespace twinbit::cli {

/// Call it before any report. They are then held back, and `send_reports` gives them to standard
/// error.
void keep_reports_off_standard_output();

/// After the command has run. Throws if they cannot be written.
void send_reports();

}  // namespace twinbit::cli
