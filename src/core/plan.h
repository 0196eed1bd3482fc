// What an operation tells the core, so that threads and transfers are written once, in `run`.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/portable.h"
#include "twinbit/array.h"

namespace twinbit::detail {

class Queue;

/// Work is cut along the first two axes of its output: planes and rows, for an image.
inline constexpr int kCutAxes = 2;
using Extent = std::array<int64_t, kCutAxes>;
/// A range along each of those axes, and all of any later axis.
using Region = std::array<Range, kCutAxes>;

/// An operation's checked arguments and host tables. It knows no device and no data.
class Plan {
 public:
  virtual ~Plan() = default;

  virtual Extent extent() const = 0;
  /// The smallest region worth computing alone. Any other must still give the same bits.
  virtual Extent grain() const = 0;
  /// The part of input number `input` that `region` of the output depends on.
  virtual Region needs(int input, const Region& region) const = 0;
  /// Roughly the nanoseconds that one CPU core takes for `region`.
  virtual double cost(const Region& region) const = 0;
  /// The nanoseconds of its steps that must follow one another, which no threads can shorten.
  virtual double serial_cost(bool /*is_on_gpu*/) const { return 0; }
  /// False if two regions may write to one part of an array, so that they must share its memory.
  virtual bool writes_apart() const { return true; }
  /// True if its CPU path uses the queue's threads itself, as they share what it packs.
  virtual bool spreads_itself() const { return false; }
};

/// Part of an input: `view` begins at index `origin` of the whole.
struct Window {
  AnyView view;
  Extent origin{};
};

/// An array of an operation that has any number of them, as a kernel does.
struct Binding {
  enum class Use { read, filled, changed };

  /// It holds at least what `Plan::needs` says of input `Task::kMaxInputs` + its number.
  Window window;
  Use use = Use::read;
};

/// One region of one plan, and the data for it.
struct Task {
  static constexpr int kMaxInputs = 2;

  const Plan* plan = nullptr;
  Region region;
  /// Each holds at least what the region needs. Unused ones have no buffer.
  std::array<Window, kMaxInputs> inputs;
  /// Exactly the region. It has no buffer if there are bindings.
  AnyView output;
  std::span<const Binding> bindings;
};

/// Computes tasks on its back end, within `Queue::submit`. It never writes to an input.
using Path = void (*)(Queue& queue, std::span<const Task> tasks);

/// An operation's path for each back end.
struct Paths {
  Path reference = nullptr;
  Path cpu = nullptr;
  Path cuda = nullptr;
  Path vulkan = nullptr;
};

}  // namespace twinbit::detail
