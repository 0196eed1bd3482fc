// Times `matmul` on NumPy's arrays, for matmul.py.
#include <algorithm>
#include <cstdio>

#include "twinbit/linalg.h"

namespace {

using namespace twinbit;

// As in matmul.py.
struct Matrices {
  void* address;
  int64_t shape[3];
  int64_t strides[3];
  int type;
};

AnyView view_of(const Matrices& matrices) {
  return AnyView::adopt(matrices.address, static_cast<Type>(matrices.type), Shape(matrices.shape),
                        {.strides = Strides(matrices.strides)});
}

AnyView laid_out_on(Device device, const AnyView& view) {
  if (device.reaches(view.device())) return view;
  if (view.is_packed()) return view.to(device);
  return view.permute({0, 2, 1}).to(device).permute({0, 2, 1});
}

double median_seconds(Device device, const AnyView& a, const AnyView& b, const AnyView& c) {
  constexpr double kRoundSeconds = 0.01;
  const Stream stream(device);
  const auto seconds_each = [&](int calls) {
    const Event start = stream.record();
    for (int call = 0; call < calls; ++call) matmul(stream, a, b, c);
    return stream.record().seconds_since(start) / calls;
  };
  seconds_each(1);
  const int calls = std::clamp(static_cast<int>(kRoundSeconds / (seconds_each(1) + 1e-6)), 1, 200);
  std::array<double, 5> times{};
  for (double& time : times) time = seconds_each(calls);
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace

/// `operands` are a, b and the product. It returns 0 after an error, which it prints.
extern "C" double bridge_time_matmul(const char* device_name, int threads, const void* operands) {
  try {
    const auto* matrices = static_cast<const Matrices*>(operands);
    const Device device = Device::open(device_name, {.threads = threads});
    const AnyView product = view_of(matrices[2]);
    const AnyView on_device = laid_out_on(device, product);
    const double seconds = median_seconds(device, laid_out_on(device, view_of(matrices[0])),
                                          laid_out_on(device, view_of(matrices[1])), on_device);
    if (!device.reaches(product.device())) copy(on_device, product);
    return seconds;
  } catch (const Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 0;
  }
}
