#include "twinbit/verify.h"

#include <fmt/core.h>

#include "commands/commands.h"
#include "device_choice.h"
#include "print/table.h"
#include "print/terminal.h"
#include "values.h"

namespace twinbit::cli {
namespace {

constexpr int kMaxCases = 1'000'000;

class VerifyCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"verify", "Check that every device gives the definitions' bits",
            "twinbit verify --device cuda --seed 7 --cases 1000"};
  }

  Options options() override {
    Options options = device_.options_for_several();
    options.insert(
        options.end(),
        {{"--seed", "N", fmt::format("Picks the data and the cases (default {})", verify_.seed),
          [this](const std::string& text) { verify_.seed = parse_integer(text, 0, INT64_MAX); }},
         {"--cases", "N",
          fmt::format("Random cases for each operation, beside the fixed ones (default {})",
                      verify_.cases),
          [this](const std::string& text) {
            verify_.cases = static_cast<int>(parse_integer(text, 0, kMaxCases));
          }},
         {"--only", "OPERATION", "Only that operation, such as matmul",
          [this](const std::string& text) { verify_.only = text; }},
         json_flag(json_)});
    return options;
  }

  ExitStatus run() override {
    Table table({{"device", "device"},
                 {"operation", "operation"},
                 {"cases", "cases"},
                 {"failed", "failed"}});
    int64_t cases = 0;
    std::vector<std::string> failures;
    for (const Verdict& verdict : verdicts()) {
      table.add_row(
          {verdict.device, verdict.operation, verdict.cases, std::ssize(verdict.failures)});
      cases += verdict.cases;
      for (const std::string& failure : verdict.failures) {
        failures.push_back(verdict.device + ": " + failure);
        print_error(failures.back());
      }
    }
    if (json_) {
      print_json({{"passed", failures.empty()},
                  {"seed", static_cast<int64_t>(verify_.seed)},
                  {"results", table.to_json()},
                  {"failures", json_list(failures)}});
    } else {
      table.print();
      fmt::print("\n{} in {}, with seed {}.\n", count_of(std::ssize(failures), "failure"),
                 count_of(cases, "case"), verify_.seed);
    }
    return failures.empty() ? ExitStatus::done : ExitStatus::failure;
  }

 private:
  std::vector<Verdict> verdicts() const {
    const std::vector<Device> devices =
        device_.is_auto() ? devices_to_verify(device_.device_options()) : device_.devices();
    ProgressBar bar("verifying");
    VerifyOptions options = verify_;
    options.progress = [&bar](int64_t done, int64_t total) { bar.show(done, total); };
    return verify(devices, options);
  }

  DeviceChoice device_;
  VerifyOptions verify_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> verify_command() {
  return std::make_unique<VerifyCommand>();
}

}  // namespace twinbit::cli
