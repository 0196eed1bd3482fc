// A C face on the image operations, for ours.py. A call is prepared once and then run many times,
// so that Python's own cost stays out of the figures; the library's checks and planning stay in.
#include <functional>
#include <string>

#include "twinbit/cuda.h"
#include "twinbit/image.h"

namespace {

using namespace twinbit;

// These two mirror the structures in ours.py.
struct Operand {
  void* address;
  int64_t shape[Shape::kMaxRank];
  int rank;
  int type;
  int on_gpu;
};

struct Request {
  const char* operation;
  const char* device;
  const char* layout;
  const char* choice;  // The filter, or the border.
  CUstream_st* stream;
  double amount;  // The radius, or sigma.
  int threads;
  Operand input;
  Operand output;
};

using Call = std::function<void()>;

std::string last_error;

AnyView view_of(const Operand& operand) {
  return AnyView::adopt(operand.address, static_cast<Type>(operand.type),
                        Shape(std::span(operand.shape, operand.rank)),
                        {.device = operand.on_gpu != 0 ? Device::open("cuda") : Device::cpu()});
}

Call call_for(const Request& request) {
  const Device device = Device::open(request.device, {.threads = request.threads});
  Placement where = device;
  if (request.input.on_gpu != 0) where = cuda::adopt_stream(device, request.stream);
  const AnyView input = view_of(request.input);
  const AnyView output = view_of(request.output);
  const auto layout = parse_name<Layout>(request.layout);
  const std::string operation = request.operation;
  if (operation == "gray") return [=] { gray(where, input, output, {.layout = layout}); };
  if (operation == "resize") {
    const ResizeOptions options{.filter = parse_name<Filter>(request.choice), .layout = layout};
    return [=] { resize(where, input, output, options); };
  }
  BlurOptions options{.border = parse_name<Border>(request.choice), .layout = layout};
  if (operation == "box") {
    options.radius = static_cast<int>(request.amount);
  } else {
    options.sigma = request.amount;
  }
  return [=] { blur(where, input, output, options); };
}

// The message of the error that `work` throws, or null.
template <class Work>
const char* error_of(const Work& work) {
  try {
    work();
    return nullptr;
  } catch (const Error& error) {
    last_error = error.what();
    return last_error.c_str();
  }
}

}  // namespace

extern "C" {

const char* bridge_prepare(const void* request, void** call) {
  return error_of([&] { *call = new Call(call_for(*static_cast<const Request*>(request))); });
}

const char* bridge_run(void* call) {
  return error_of(*static_cast<Call*>(call));
}

void bridge_free(void* call) {
  delete static_cast<Call*>(call);
}
}
