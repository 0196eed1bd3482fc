#include "call.h"

#include <algorithm>

#include "placement.h"
#include "streams.h"

namespace twinbit::python {
namespace {

constexpr int64_t kTinyBytes = 16 << 10;
constexpr size_t kUsualOperands = 3;

bool is_same(const Stream& a, const Stream& b) {
  return &a.queue() == &b.queue();
}

}  // namespace

Call::Call(nb::handle device) : device_(device) {
  operands_.reserve(kUsualOperands);
}

const Operand& Call::add(Operand input) {
  inputs_ = operands_.size() + 1;
  return operands_.emplace_back(std::move(input));
}

Output Call::output(Type type, const Shape& shape, nb::handle out) {
  static const auto* const numpy = new Operand;
  const std::span<const Operand> inputs(operands_.data(), inputs_);
  auto like =
      std::ranges::find_if(inputs, [](const Operand& each) { return each.stream.has_value(); });
  if (like == inputs.end())
    like = std::ranges::find_if(inputs, [](const Operand& each) { return each.is("is_tensor"); });
  return place(like == inputs.end() ? *numpy : *like, inputs, type, shape, out);
}

Output Call::output_for(size_t input, Type type, const Shape& shape, nb::handle out) {
  return place(operands_[input], {&operands_[input], 1}, type, shape, out);
}

Output Call::place(const Operand& like, std::span<const Operand> inputs, Type type,
                   const Shape& shape, nb::handle out) {
  Output output{.operand = operands_.size()};
  Operand operand =
      out.is_none() ? like.empty_like(type, shape) : Operand::to_write(out, type, shape);
  if (!out.is_none()) {
    output.out = nb::borrow(out);
    output.is_staged =
        !operand.view.buffer() || std::ranges::any_of(inputs, [&](const Operand& each) {
          return overlap(each.view, operand.view);
        });
    if (output.is_staged) operand = operand.empty_like(type, shape);
  }
  output.view = operand.view;
  operands_.push_back(std::move(operand));
  return output;
}

nb::object Call::finish(const Output& output) {
  const Operand& operand = operands_[output.operand];
  nb::object result = operand.adapter.is_valid() ? operand.adapter.attr("result")() : operand.array;
  if (!output.out.is_valid()) return result;
  if (output.is_staged) output.out[nb::ellipsis()] = result;
  return output.out;
}

bool Call::is_tiny() const {
  int64_t bytes = 0;
  return std::ranges::all_of(operands_, [&](const Operand& operand) {
    bytes += operand.view.bytes();
    return !operand.stream && bytes <= kTinyBytes;
  });
}

Placement Call::placement() {
  bool is_on_one_gpu = !operands_.empty();
  for (const Operand& operand : operands_) {
    is_on_one_gpu &= operand.stream && operand.view.device() == operands_[0].view.device();
    const auto is_its = [&](const Stream& known) { return is_same(known, *operand.stream); };
    if (operand.stream && std::ranges::none_of(streams_, is_its))
      streams_.push_back(*operand.stream);
  }
  if (is_on_one_gpu && may_queue_on(device_, streams_[0].device())) return streams_[0];
  return to_placement(device_);
}

// Outputs count too: a caching allocator gives out memory that its stream may still be using.
void Call::order_before(const Placement& where) const {
  const Stream* const queued = where.stream();
  for (const Stream& stream : streams_) {
    if (queued == nullptr) {
      wait_unless_interrupted(stream);
    } else if (!is_same(stream, *queued)) {
      queued->wait_for(stream.record());
    }
  }
}

void Call::order_after(const Placement& where) const {
  const Stream* const queued = where.stream();
  for (const Stream& stream : streams_) {
    if (queued != nullptr && !is_same(stream, *queued)) stream.wait_for(queued->record());
  }
}

}  // namespace twinbit::python
