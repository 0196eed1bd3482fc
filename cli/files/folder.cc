#include "files/folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "files/folder_plan.h"
#include "files/in_order.h"
#include "files/paths.h"
#include "print/json.h"
#include "print/terminal.h"

namespace twinbit::cli {
namespace {

namespace fs = std::filesystem;

/// Results that may wait for their turn in a stack. More would only cost memory.
constexpr size_t kUnfinishedPerWorker = 4;

bool is_stack(const fs::path& output, std::optional<FileFormat> format) {
  const std::optional<FileFormat> named = format_for_name(output);
  if (!named || !output.has_filename() || fs::is_directory(output)) return false;
  if (named != FileFormat::npy) {
    throw UsageError(about_file(output, "IN is a folder, so OUT must be a folder or a .npy file"));
  }
  if (format && format != FileFormat::npy) {
    throw UsageError(about_file(output, "a stack is a .npy file, so --format cannot change it"));
  }
  return true;
}

std::string type_and_shape(const AnyView& array) {
  return fmt::format("{} {}", name_of(array.type()), to_string(array.shape()));
}

class FolderJob {
 public:
  FolderJob(fs::path input, fs::path output, Conversion conversion, DeviceChoice device)
      : input_(std::move(input)),
        output_(std::move(output)),
        conversion_(std::move(conversion)),
        device_(std::move(device)) {}

  void mirror() {
    list({output_});
    require_distinct_outputs(listing_.images, input_, output_, conversion_.format);
    for (const FolderImage& image : listing_.images) {
      conversion_.require_writable_as(conversion_.format.value_or(image.format));
    }
    if (conversion_.skip_existing) {
      kept_ = static_cast<int64_t>(std::erase_if(listing_.images, [&](const FolderImage& image) {
        return fs::exists(output_ / output_name(image, conversion_.format));
      }));
    }
    if (listing_.images.empty()) return;
    create_folder(output_);
    require_writable(output_ / "*");

    convert_all(listing_.images.size(), [&](const FolderImage& image, const Placement& where) {
      const FileFormat format = conversion_.format.value_or(image.format);
      const fs::path file = output_ / output_name(image, conversion_.format);
      Converted result = conversion_.convert(input_ / image.name, file, format, where);
      return [this, warnings = std::move(result.warnings)] { count_converted(warnings); };
    });
  }

  void stack() {
    names_file_ = fs::path(output_).replace_extension(".names.txt");
    list({output_, names_file_});
    if (conversion_.skip_existing && fs::exists(output_)) {
      kept_ = std::ssize(listing_.images);
      return;
    }
    NpyStack results(output_);
    OutputFile names(names_file_);
    std::string first_form;
    const auto append = [&](const fs::path& name, const Image& result) {
      const std::string form = type_and_shape(result.pixels);
      if (first_form.empty()) first_form = form;
      if (form != first_form) {
        throw Error(ErrorKind::invalid_argument,
                    fmt::format("{}: its result is {}, but the stack so far is of {}; resize's "
                                "--size, --crop and --mode make results alike",
                                (input_ / name).string(), form, first_form));
      }
      results.append(result.pixels);
      const std::string line = plain_text(name.generic_string()) + "\n";
      names.write(std::as_bytes(std::span(line)));
      count_converted(result.warnings);
    };
    convert_all(kUnfinishedPerWorker * device_.threads(),
                [&](const FolderImage& image, const Placement& where) {
                  Image result = conversion_.result_of(input_ / image.name, FileFormat::npy, where);
                  return [&, result = std::move(result)] { append(image.name, result); };
                });
    if (converted_ == 0) return;
    results.commit();
    names.commit();
  }

  bool failed() const { return !listing_.failures.empty(); }

  void print_summary() const {
    std::string summary = count_of(converted_, "image") + " converted";
    if (kept_ > 0) summary += fmt::format(", {} already there", kept_);
    if (failed()) summary += fmt::format(", {} failed", listing_.failures.size());
    if (listing_.other_files > 0) {
      summary += ", " + count_of(listing_.other_files, "other file") + " skipped";
    }
    if (has_names_file()) summary += "; the names are in " + names_file_.string();
    fmt::print("{}\n", plain_text(output_.string() + ": " + summary));
  }

  JsonObject report() const {
    JsonList failures;
    for (const FileFailure& failure : listing_.failures) {
      failures.emplace_back(
          JsonObject{{"file", failure.name.string()}, {"error", failure.message}});
    }
    return {{"input", input_.string()},
            {"output", output_.string()},
            {"names", has_names_file() ? Json(names_file_.string()) : Json()},
            {"device", device_.devices_used()},
            {"converted", converted_},
            {"kept", kept_},
            {"skipped", listing_.other_files},
            {"failures", failures},
            {"warnings", json_list(device_.with_warnings(warnings_))}};
  }

 private:
  using Convert = std::function<Finish(const FolderImage&, const Placement&)>;

  bool has_names_file() const { return !names_file_.empty() && converted_ > 0; }

  void list(const std::vector<fs::path>& outputs) {
    listing_ = list_folder(input_, outputs);
    if (listing_.images.empty() && !failed()) {
      throw Error(ErrorKind::invalid_argument, about_file(input_, "the folder holds no images"));
    }
    for (const FileFailure& failure : listing_.failures) print_error(failure.message);
  }

  void convert_all(size_t most_unfinished, const Convert& convert) {
    const int64_t count = std::ssize(listing_.images);
    const int workers = static_cast<int>(std::min<int64_t>(device_.threads(), count));
    // Codecs take most of the time and use one thread, so files are the better unit to share out.
    const Placement where =
        workers == device_.threads() ? device_.placement({.threads = 1}) : device_.placement();
    ProgressBar bar("converting");
    bar.show(0, count);
    work_in_order(listing_.images.size(), workers, most_unfinished, [&](size_t index) {
      return [&, index, finish = attempt(convert, listing_.images[index], where)] {
        finish();
        bar.show(static_cast<int64_t>(index) + 1, count);
      };
    });
  }

  Finish attempt(const Convert& convert, const FolderImage& image, const Placement& where) {
    try {
      return convert(image, where);
    } catch (const std::exception& error) {
      return [this, failure = FileFailure{image.name, error.what()}] {
        print_error(failure.message);
        listing_.failures.push_back(failure);
      };
    }
  }

  void count_converted(const std::vector<std::string>& warnings) {
    ++converted_;
    for (const std::string& warning : warnings) {
      print_warning(warning);
      warnings_.push_back(warning);
    }
  }

  fs::path input_;
  fs::path output_;
  fs::path names_file_;  // Empty unless the output is a stack.
  Conversion conversion_;
  DeviceChoice device_;
  FolderListing listing_;
  int64_t converted_ = 0;
  int64_t kept_ = 0;
  std::vector<std::string> warnings_;
};

}  // namespace

ExitStatus convert_folder(const fs::path& input, const fs::path& output,
                          const Conversion& conversion, const DeviceChoice& device, bool json) {
  FolderJob job(input, output, conversion, device);
  if (is_stack(output, conversion.format)) {
    job.stack();
  } else {
    job.mirror();
  }
  if (json) {
    print_json(job.report());
  } else {
    job.print_summary();
  }
  return job.failed() ? ExitStatus::failure : ExitStatus::done;
}

}  // namespace twinbit::cli
