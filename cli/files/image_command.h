#pragma once

#include <filesystem>

#include "command.h"
#include "device_choice.h"
#include "files/conversion.h"

namespace twinbit::cli {

/// A command of the form `twinbit NAME IN OUT`, which converts one image or a folder of them.
class ImageCommand : public Command {
 public:
  Options options() final;
  ExitStatus run() final;

 protected:
  /// The options of the operation itself.
  virtual Options own_options() = 0;
  /// Called before any file is read. Throws `UsageError` if the options conflict.
  virtual Operation operation() const = 0;
  /// Whether the result is float32, whatever the input's type.
  virtual bool gives_floats() const { return false; }

  static Option alpha_option(Alpha& target);

 private:
  Options file_options();
  FileFormat output_format() const;
  void convert_file() const;

  std::filesystem::path input_;
  std::filesystem::path output_;
  Conversion conversion_;
  DeviceChoice device_;
  bool json_ = false;
};

}  // namespace twinbit::cli
