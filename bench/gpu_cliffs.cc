// Looks for slow spots between the usual sizes: odd widths, few channels and extreme scales. Each
// figure is a time over that of a copy that moves as many bytes.
//
//     gpu_cliffs DEVICE...
#include <fmt/core.h>

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "timing.h"
#include "twinbit/image.h"

using namespace twinbit;

namespace {

constexpr int kCalls = 8;

struct Work {
  std::string name;
  std::function<AnyArray(const AnyView&, const Stream&)> first;
  std::function<void(const Stream&, const AnyView&, const AnyView&)> again;
};

Work blurring(std::string name, const BlurOptions& options) {
  return {std::move(name),
          [=](const auto& from, const auto& on) { return blur(from, options, on); },
          [=](const auto& on, const auto& from, const auto& to) { blur(on, from, to, options); }};
}

Work resizing(Filter filter, double scale) {
  return {fmt::format("{} {}", name_of(filter), scale),
          [=](const AnyView& from, const Stream& on) {
            const auto side = [&](int axis) {
              return std::max(std::lround(static_cast<double>(from.shape()[axis]) * scale), 1L);
            };
            return resize(from, {.width = side(1), .height = side(0), .filter = filter}, on);
          },
          [=](const auto& on, const auto& from, const auto& to) {
            resize(on, from, to, {.filter = filter});
          }};
}

std::vector<Work> works() {
  std::vector<Work> all;
  for (const int radius : {1, 15, 200})
    all.push_back(blurring(fmt::format("box {}", radius), {.radius = radius}));
  for (const double sigma : {0.5, 3., 7., 12.})
    all.push_back(blurring(fmt::format("sigma {}", sigma), {.sigma = sigma}));
  for (const double scale : {0.1, 3.}) all.push_back(resizing(Filter::nearest, scale));
  for (const double scale : {0.01, 0.1, 0.5, 0.999, 3.})
    all.push_back(resizing(Filter::bicubic, scale));
  return all;
}

template <class Call>
double seconds_of(const Stream& stream, const Call& call) {
  return median_seconds([&] {
    for (int index = 0; index < kCalls; ++index) call();
    stream.wait();
  });
}

double copies_worth(const Work& work, const AnyView& image, const Stream& stream) {
  const AnyArray result = work.first(image, stream);
  const Shape half{(image.bytes() + result.bytes()) / 2};
  const Array<uint8_t> from(half, stream.device());
  const Array<uint8_t> to(half, stream.device());
  return seconds_of(stream, [&] { work.again(stream, image, result); }) /
         seconds_of(stream, [&] { copy(stream, from, to); });
}

template <class T>
void report(Device device, const Shape& shape) {
  const Array<T> host(shape);
  for (uint32_t index = 0; index < host.shape().count(); ++index)
    host.data()[index] = static_cast<T>(index * 2654435761U >> 24);
  const AnyArray image = host.to(device);
  const Stream stream(device);
  fmt::print("| {} | {} {}x{}x{} |", device.name(), name_of(image.type()), shape[1], shape[0],
             shape[2]);
  for (const Work& work : works()) fmt::print(" {:.1f} |", copies_worth(work, image, stream));
  fmt::print("\n");
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("usage: gpu_cliffs DEVICE...");
  fmt::print("| device | image |");
  for (const Work& work : works()) fmt::print(" {} |", work.name);
  fmt::print("\n");
  for (int index = 1; index < argc; ++index) {
    const Device device = Device::open(argv[index]);
    for (const int channels : {1, 3, 4}) {
      for (const auto& [width, height] :
           {std::pair{3840, 2160}, {3839, 2161}, {33, 250'000}, {250'000, 33}})
        report<uint8_t>(device, {height, width, channels});
      report<uint16_t>(device, {2161, 3839, channels});
      report<float>(device, {2161, 3839, channels});
    }
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
