// One call from Python: its arrays in, its results out in the same kind, and its device.
//
//     Call call(device);
//     const AnyView points = call.input(given, Type::float32);
//     const Output heights = call.output(Type::float32, {points.shape()[0]}, out);
//     call.run([&](const Placement& where) { probe(where, points, heights.view); });
//     return call.finish(heights);
//
// CUDA arrays are worked on in their library's current stream, and results come from its
// allocator. So a call is ordered, and its memory is safe, just as that library's own are.
#pragma once

#include <nanobind/nanobind.h>

#include <optional>
#include <vector>

#include "gil.h"
#include "operand.h"

namespace twinbit::python {

/// Where a result is to be written.
struct Output {
  AnyView view;
  size_t operand;
  nb::object out;          ///< The caller's array, if one was given.
  bool is_staged = false;  ///< Whether `view` is a stand-in, from which `out` is filled.
};

class Call {
 public:
  /// See placement.h for `device`. It must outlive the call.
  explicit Call(nb::handle device);

  /// Views any array, tensor, Pillow image or list. The view is good while the call lives.
  AnyView input(nb::handle array) { return add(Operand::to_read(array, Use::numbers)).view; }
  /// The same, with a converted copy if its elements are of another type.
  AnyView input(nb::handle array, Type type) {
    return add(Operand::to_read(array, Use::numbers, type)).view;
  }
  /// The reference is good until the next input or output.
  const Operand& add(Operand input);

  /// Follows the inputs. Unless `out` is given, it is a new array like the first input on a GPU,
  /// or the first that is not NumPy's. `out` may overlap an input.
  Output output(Type type, const Shape& shape, nb::handle out = nb::none());
  /// For one item of a batch: it is like that input, and may overlap only that.
  Output output_for(size_t input, Type type, const Shape& shape, nb::handle out);

  /// Calls `work(placement)` without the GIL. If all arrays are on one CUDA device and `device`
  /// agrees, the placement is their stream. Otherwise their streams are waited for first.
  template <class Work>
  void run(const Work& work) {
    const Placement where = placement();
    without_gil([&] {
      order_before(where);
      work(where);
      order_after(where);
    });
  }

  /// As `run`, for work whose time follows from its arrays' size. It keeps the GIL for tiny ones,
  /// as getting it back from a busy thread would take a thousand times as long as the work.
  template <class Work>
  void run_sized(const Work& work) {
    if (!is_tiny()) return run(work);
    const Placement where = placement();
    const std::optional<Device>& named = where.named_device();
    if (named && named->backend() != Backend::cpu) return run(work);
    raising_callbacks([&] { work(where); });
  }

  /// The result for Python: `out` itself if it was given.
  nb::object finish(const Output& output);

 private:
  Output place(const Operand& like, std::span<const Operand> inputs, Type type, const Shape& shape,
               nb::handle out);
  bool is_tiny() const;
  Placement placement();
  void order_before(const Placement& where) const;
  void order_after(const Placement& where) const;

  nb::handle device_;
  std::vector<Operand> operands_;  // The inputs, and then the outputs.
  size_t inputs_ = 0;
  std::vector<Stream> streams_;  // Of the operands, each once.
};

}  // namespace twinbit::python
