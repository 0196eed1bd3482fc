// Crowds of characters at unrelated times, a battle, skinning and bounds. `cpu` has one thread.
// Each row's output is compared with the definition's.
//
//     crowd_speed [--model FILE] [--clip NAME] [--sizes N,N...] [--rows ROW,ROW...] DEVICE...
//
// The rows are palette, compact, battle, skin and bounds. By default: all of them, of the generated
// figure, with its clips mixed.
#include <fmt/core.h>

#include <random>
#include <sstream>

#include "timing.h"
#include "twinbit/crowd.h"
#include "twinbit/rig_files.h"
#include "twinbit/skinning.h"

using namespace twinbit;

namespace {

constexpr double kFrame = 1.0 / 60;
/// Ten times the largest L2 cache.
constexpr int64_t kRotatedBytes = int64_t{512} << 20;
/// The definition is timed and compared on so many characters, spread over the crowd.
constexpr int64_t kSample = 1024;

struct Settings {
  std::string model;
  std::string clip;
  std::vector<int64_t> sizes = {1024, 4096, 16384, 65536, 262144, 1048576};
  std::vector<std::string> rows = {"palette", "compact", "battle", "skin", "bounds"};
  std::vector<Device> devices;
};

/// Who plays: a model, and one of its clips or else all.
struct Cast {
  Model model;
  std::optional<int> clip;

  Playback playback(std::mt19937_64& random) const {
    const auto any = static_cast<int>(random() % model.rig().clips.size());
    return {.clip = clip.value_or(any),
            .start = static_cast<double>(random() % 100'000'000) * 1e-6};
  }

  /// Every `step`th character of a crowd of `size`.
  Crowd crowd(int64_t size, int64_t step = 1) const {
    Crowd crowd({model});
    crowd.reserve(0, (size + step - 1) / step, 1);
    std::mt19937_64 random(size);
    for (int64_t index = 0; index < size; ++index) {
      const Playback next = playback(random);
      if (index % step != 0) continue;
      const int64_t rank = index / 1024;
      const Transform place{
          .position = {static_cast<float>(index % 1024), 0, static_cast<float>(rank)},
          .rotation = {0, static_cast<float>(index % 7), 0, 3}};
      crowd.play(crowd.spawn(0, place), next);
    }
    return crowd;
  }
};

Device reference() {
  return Device::open("reference");
}

bool is_card(Device device) {
  return (device.backend() == Backend::cuda || device.backend() == Backend::vulkan) &&
         !device.is_emulated();
}

void require_same(const AnyView& ours, const AnyView& defined) {
  if (hash(ours) != hash(defined))
    throw std::runtime_error("the bits differ from the definition's");
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// The median of five batches of about 20 ms, by the stream's events.
template <class Call>
double seconds_of(const Stream& stream, const Call& call) {
  const auto batch_of = [&](int calls) {
    const Event start = stream.record();
    for (int index = 0; index < calls; ++index) call();
    return stream.record().seconds_since(start) / calls;
  };
  batch_of(1);
  const int calls = static_cast<int>(std::clamp(0.02 / batch_of(1), 1.0, 2000.0));
  std::vector<double> times(5);
  for (double& time : times) time = batch_of(calls);
  return median_of(times);
}

/// Outputs that a card takes in turn, so that none is in its cache.
class Rotation {
 public:
  Rotation(const Shape& shape, Device device) {
    const int64_t bytes = std::max<int64_t>(shape.count() * 4, 1 << 16);
    arrays_.resize(is_card(device) ? (kRotatedBytes + bytes - 1) / bytes : 1);
    for (Array<float>& array : arrays_) array = Array<float>(shape, device);
  }

  const Array<float>& next() { return arrays_[++turn_ % arrays_.size()]; }
  const Array<float>& last() const { return arrays_[turn_ % arrays_.size()]; }

 private:
  std::vector<Array<float>> arrays_;
  size_t turn_ = 0;
};

/// Times one device, and prints its rows.
class Bench {
 public:
  Bench(Cast cast, Device device) : cast_(std::move(cast)), device_(device), stream_(device) {
    const Array<uint8_t> from({kRotatedBytes}, device);
    const Array<uint8_t> to({kRotatedBytes}, device);
    copy(stream_, to, from);  // A host's pages exist only once they are written.
    copied_per_second_ = 2 * kRotatedBytes / seconds_of(stream_, [&] { copy(stream_, from, to); });
  }

  void report_poses(const std::string& row, PoseOutput output, int64_t size) const {
    Crowd crowd = cast_.crowd(size);
    Rotation poses(pose_shape(cast_.model, output, size), device_);
    const double seconds = seconds_of(stream_, [&] {
      crowd.set_time(crowd.time() + kFrame);
      crowd.pose(stream_, poses.next(), output);
    });

    const int64_t step = std::max<int64_t>(size / kSample, 1);
    Crowd sample = cast_.crowd(size, step);
    sample.set_time(crowd.time());
    const Array<float> defined(pose_shape(cast_.model, output, sample.count(0)));
    const double plain = median_seconds([&] { sample.pose(reference(), defined, output); });
    require_same(poses.last().slice(0, 0, size, step), defined);
    print(row, size, seconds, poses.last().bytes(), plain / static_cast<double>(sample.count(0)));
  }

  void report_skin() const {
    const Model& model = cast_.model;
    const int64_t vertices = model.summary().vertices;
    if (vertices == 0) return;
    const int64_t size = std::max<int64_t>((is_card(device_) ? 1 << 24 : 1 << 20) / vertices, 1);
    const Array<float> palettes = cast_.crowd(size).pose(PoseOutput::palette, stream_)[0];
    Rotation outputs({2, size, vertices, 3}, device_);
    const double seconds = seconds_of(stream_, [&] {
      const Array<float>& both = outputs.next();
      skin(stream_, model, {.palettes = palettes}, {both.select(0, 0), both.select(0, 1)});
    });

    const int64_t step = std::max<int64_t>(size / 8, 1);
    const AnyArray sample = palettes.slice(0, 0, size, step).to(Device::cpu());
    Skinned defined;
    const double plain =
        median_seconds([&] { defined = skin(model, {.palettes = sample}, reference()); });
    require_same(outputs.last().select(0, 0).slice(0, 0, size, step), defined.positions);
    require_same(outputs.last().select(0, 1).slice(0, 0, size, step), defined.normals);
    print("skin", size, seconds, palettes.bytes() + outputs.last().bytes(),
          plain / static_cast<double>(sample.shape()[0]));
  }

  void report_bounds() const {
    const Model& model = cast_.model;
    const int64_t size = is_card(device_) ? 262144 : 16384;
    const Array<float> palettes = cast_.crowd(size).pose(PoseOutput::palette, stream_)[0];
    const Array<float> boxes({size, 2, 3}, device_);
    const double seconds =
        seconds_of(stream_, [&] { pose_bounds(stream_, model, {.palettes = palettes}, boxes); });

    const AnyArray sample = palettes.slice(0, 0, size, size / kSample).to(Device::cpu());
    Array<float> defined;
    const double plain =
        median_seconds([&] { defined = pose_bounds(model, {.palettes = sample}, reference()); });
    require_same(boxes.slice(0, 0, size, size / kSample), defined);
    print("bounds", size, seconds, palettes.bytes() + boxes.bytes(), plain / kSample);
  }

  /// Two clips each, half and half, and one in twenty fades to another in every frame.
  void report_battle() const {
    constexpr int64_t kSoldiers = 2000;
    constexpr int kFrames = 120;
    Crowd crowd = cast_.crowd(kSoldiers);
    crowd.reserve(0, kSoldiers, 6);
    std::mt19937_64 random(cast_.model.rig().clips.size());
    for (int64_t row = 0; row < kSoldiers; ++row) {
      crowd.set_layer(crowd.at_row(0, row), 0, {.playback = cast_.playback(random), .weight = 0.5});
    }
    Rotation poses(pose_shape(cast_.model, PoseOutput::palette, kSoldiers), device_);
    std::vector<double> on_host, whole, sent;
    // The first frames bring the number of fades under way to its steady level.
    for (int frame = -30; frame < kFrames; ++frame) {
      const auto start = std::chrono::steady_clock::now();
      const auto elapsed = [&] {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
      };
      crowd.set_time(crowd.time() + kFrame);
      for (int64_t change = 0; change < kSoldiers / 20; ++change) {
        Playback next = cast_.playback(random);
        next.fade = 0.2;
        crowd.play(crowd.at_row(0, static_cast<int64_t>(random() % kSoldiers)), next);
      }
      crowd.pose(stream_, poses.next());
      const double queued = elapsed();
      stream_.wait();
      if (frame < 0) continue;
      whole.push_back(elapsed());
      on_host.push_back(queued);
      sent.push_back(static_cast<double>(crowd.bytes_sent()));
    }
    require_same(poses.last(), crowd.pose(PoseOutput::palette, reference())[0]);
    fmt::print(
        "{}: a battle of {}: {:.3f} ms a frame, {:.3f} ms of it on the host; {} bytes sent\n",
        device_.name(), kSoldiers, median_of(whole) * 1e3, median_of(on_host) * 1e3,
        median_of(sent));
  }

 private:
  void print(const std::string& row, int64_t size, double seconds, int64_t bytes,
             double plain_each) const {
    const double each = seconds / static_cast<double>(size);
    const double moved_per_second = static_cast<double>(bytes) / seconds;
    fmt::print("| {} | {} | {} | {:.4f} | {:.4g} | {:.3g} | {:.1f}x | {:.1f} | {:.0f}% |\n",
               device_.name(), row, size, seconds * 1e3, each * 1e6, plain_each * 1e6,
               plain_each / each, moved_per_second / 1e9,
               100 * moved_per_second / copied_per_second_);
    std::fflush(stdout);
  }

  Cast cast_;
  Device device_;
  Stream stream_;
  double copied_per_second_ = 0;  // Bytes read and written.
};

std::vector<std::string> list_in(const std::string& text) {
  std::vector<std::string> items;
  std::istringstream stream(text);
  for (std::string item; std::getline(stream, item, ',');) items.push_back(item);
  return items;
}

Settings settings_of(int argc, char** argv) {
  Settings settings;
  for (int index = 1; index < argc; ++index) {
    const std::string word = argv[index];
    const bool has_value = index + 1 < argc;
    if (word == "--model" && has_value) {
      settings.model = argv[++index];
    } else if (word == "--clip" && has_value) {
      settings.clip = argv[++index];
    } else if (word == "--rows" && has_value) {
      settings.rows = list_in(argv[++index]);
    } else if (word == "--sizes" && has_value) {
      settings.sizes.clear();
      for (const std::string& size : list_in(argv[++index])) {
        settings.sizes.push_back(std::max(std::stoll(size), 1LL));
      }
    } else {
      settings.devices.push_back(Device::open(word, {.threads = 1}));
    }
  }
  if (settings.devices.empty()) {
    throw std::invalid_argument(
        "usage: crowd_speed [--model FILE] [--clip NAME] [--sizes N,N...] "
        "[--rows palette,compact,battle,skin,bounds] DEVICE...");
  }
  return settings;
}

}  // namespace

int main(int argc, char** argv) try {
  const Settings settings = settings_of(argc, argv);
  const Model model(settings.model.empty() ? walking_figure() : read_rig(settings.model));
  if (model.rig().clips.empty()) throw std::invalid_argument("the model has no clips");
  const Cast cast{model,
                  settings.clip.empty() ? std::nullopt : std::optional(model.clip(settings.clip))};
  fmt::print("{} matrices in {} levels, {} vertices, {}\n", model.palette().size(),
             model.summary().levels, model.summary().vertices,
             cast.clip ? settings.clip : fmt::format("{} clips mixed", model.rig().clips.size()));
  fmt::print(
      "| device | row | characters | ms | us each | reference, us each | speed over that | GB/s "
      "| of a copy |\n");
  for (const Device& device : settings.devices) {
    const Bench bench(cast, device);
    for (const std::string& row : settings.rows) {
      if (row == "palette") {
        for (const int64_t size : settings.sizes)
          bench.report_poses(row, PoseOutput::palette, size);
      } else if (row == "compact") {
        if (!model.summary().allows_compact) continue;
        for (const int64_t size : settings.sizes) {
          bench.report_poses(row, PoseOutput::compact, size);
        }
      } else if (row == "battle") {
        bench.report_battle();
      } else if (row == "skin") {
        bench.report_skin();
      } else if (row == "bounds") {
        bench.report_bounds();
      } else {
        throw std::invalid_argument("there is no row '" + row + "'");
      }
    }
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
