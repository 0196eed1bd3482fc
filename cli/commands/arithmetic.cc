#include <fmt/core.h>

#include "commands/commands.h"
#include "device_choice.h"
#include "files/in_ranges.h"
#include "files/paths.h"
#include "print/json.h"
#include "print/table.h"
#include "print/terminal.h"
#include "twinbit/io.h"
#include "twinbit/linalg.h"

namespace twinbit::cli {
namespace {

struct Operation {
  void (*run)(const Placement&, const AnyView&, const AnyView&, const AnyView&);
  Shape (*result_shape)(const AnyView&, const AnyView&);
};

/// Only `matmul` takes int8.
Type result_type(Type operands) {
  return operands == Type::int8 ? Type::int32 : operands;
}

/// Makes one .npy array of two.
class ArithmeticCommand final : public Command {
 public:
  struct Words {
    CommandHelp help;
    std::string second;
    std::string result;
  };

  ArithmeticCommand(Operation operation, Words words)
      : operation_(operation), words_(std::move(words)) {}

  CommandHelp help() const override { return words_.help; }

  Options options() override {
    Options options = {path_argument("A", "A .npy array", first_),
                       path_argument("B", words_.second, second_),
                       path_argument("OUT", "The .npy file for the " + words_.result, output_)};
    std::ranges::move(device_.options_for_one(), std::back_inserter(options));
    options.push_back(json_flag(json_));
    return options;
  }

  ExitStatus run() override {
    if (format_for_name(output_).value_or(FileFormat::npy) != FileFormat::npy)
      throw UsageError(
          about_file(output_, "the " + words_.result + " is written as .npy; change OUT"));
    const Placement where = device_.placement();
    require_writable(output_);
    const AnyView result = write_result(where);

    const std::string device = device_.devices_used();
    if (json_) {
      print_json({{"inputs", JsonList{first_.string(), second_.string()}},
                  {"output", output_.string()},
                  {"device", device},
                  {"shape", json_list(result.shape())},
                  {"type", std::string(name_of(result.type()))},
                  {"hash", hash_text(hash(result))},
                  {"warnings", json_list(device_.with_warnings({}))}});
    } else {
      fmt::print("{}: {} {}, on {}\n", plain_text(output_.string()), name_of(result.type()),
                 to_string(result.shape()), device);
    }
    return ExitStatus::done;
  }

 private:
  AnyView write_result(const Placement& where) const {
    const AnyView a = open_npy(first_);
    const AnyView b = open_npy(second_);
    try {
      const Type type = result_type(a.type());
      const Shape shape = operation_.result_shape(a, b);
      const int64_t bytes = a.bytes() + b.bytes() + shape.count() * size_of(type);
      AnyView result;
      const bool is_done = try_in_ranges(bytes, device_.has_memory_limit(), output_, [&] {
        NpyOutput file(output_, type, shape);
        operation_.run(where, a, b, file.view());
        file.commit();
        result = file.view();
      });
      if (is_done) return result;
      result = AnyArray(type, shape);
      operation_.run(where, a.to(Device::cpu()), b.to(Device::cpu()), result);
      write_npy(output_, result);
      return result;
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::file_system) throw;  // It names its file.
      throw Error(error.kind(),
                  fmt::format("{} and {}: {}", first_.string(), second_.string(), error.what()));
    }
  }

  Operation operation_;
  Words words_;
  std::filesystem::path first_;
  std::filesystem::path second_;
  std::filesystem::path output_;
  DeviceChoice device_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> add_command() {
  return std::make_unique<ArithmeticCommand>(
      Operation{add, [](const AnyView& a, const AnyView& /*b*/) { return a.shape(); }},
      ArithmeticCommand::Words{
          {"add", "Add two arrays of int32, float32 or float64, element by element",
           "twinbit add a.npy b.npy sum.npy --device vulkan"},
          "Another, of the same type and shape",
          "sum"});
}

std::unique_ptr<Command> matmul_command() {
  return std::make_unique<ArithmeticCommand>(
      Operation{matmul, matmul_shape},
      ArithmeticCommand::Words{
          {"matmul", "Multiply matrices, or batches of them, of int8, int32, float32 or float64",
           "twinbit matmul a.npy b.npy product.npy --device cuda"},
          "Another of the same type, with a row for each of A's columns",
          "product"});
}

}  // namespace twinbit::cli
