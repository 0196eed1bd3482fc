#include "verify/operands.h"

#include <array>
#include <cstring>
#include <utility>

namespace twinbit::detail {
namespace {

uint64_t float_bits(Content content, Random& random) {
  constexpr std::array<uint32_t, 8> kOddities = {0x00000000, 0x80000000, 0x00000123, 0x1f7fffff,
                                                 0x1f800000, 0x7f7fffff, 0xff800000, 0xffc01234};
  if (content == Content::greatest) return 0x3f800000;
  if (content == Content::noise) {
    return (random.next() & 0x807fffff) | static_cast<uint64_t>(random.between(120, 134)) << 23;
  }
  // Few enough that most outputs are still numbers, most of them near the least that is kept.
  if (random.one_in(200)) return kOddities[random.next() % kOddities.size()];
  return (random.next() & 0x807fffff) | static_cast<uint64_t>(random.between(58, 70)) << 23;
}

// A run of ones, noise, or no fraction at all, which also makes zeros and infinities.
uint64_t edge_bits(int fraction_bits, int exponent_bits, Random& random) {
  const uint64_t all = (uint64_t{1} << fraction_bits) - 1;
  uint64_t fraction = all >> random.between(0, fraction_bits);
  fraction ^= all >> (random.one_in(2) ? 0 : random.between(0, fraction_bits));
  if (random.one_in(2)) fraction = random.one_in(4) ? 0 : random.next() & all;

  const int64_t top = (int64_t{1} << exponent_bits) - 1;
  const int64_t spread = random.between(0, random.one_in(2) ? 2 : fraction_bits + 8);
  const std::array<int64_t, 4> exponents = {spread, fraction_bits + 2 + spread, top / 2 + spread,
                                            top - spread};
  const auto exponent = static_cast<uint64_t>(exponents[random.next() % exponents.size()]);
  return ((random.next() & 1) << exponent_bits | exponent) << fraction_bits | fraction;
}

uint64_t term_bits(bool is_tiny, int fraction_bits, int exponent_bits, Random& random) {
  const int64_t one = (int64_t{1} << (exponent_bits - 1)) - 1;
  const auto exponent = static_cast<uint64_t>(
      is_tiny ? one / 2 + random.between(-fraction_bits / 2 - 4, 1) : one + random.between(-3, 3));
  const uint64_t bits = random.next();
  return ((bits & 1) << exponent_bits | exponent) << fraction_bits | bits >> (64 - fraction_bits);
}

uint64_t element_bits(const Operand& operand, Random& random) {
  const Content content = operand.content;
  const auto [fraction_bits, exponent_bits] =
      size_of(operand.type) == 8 ? std::pair(52, 11) : std::pair(23, 8);
  if (content == Content::edges || (content == Content::odd_terms && random.one_in(300)))
    return edge_bits(fraction_bits, exponent_bits, random);
  if (content == Content::terms || content == Content::odd_terms || content == Content::tiny_terms)
    return term_bits(content == Content::tiny_terms, fraction_bits, exponent_bits, random);
  if (operand.bits > 0) return static_cast<int64_t>(random.next()) >> (64 - operand.bits);
  if (operand.type == Type::float32) return float_bits(operand.content, random);
  if (operand.content == Content::noise) return random.next();
  const uint64_t bits = operand.content == Content::greatest || random.one_in(2) ? ~uint64_t{0} : 0;
  return operand.type == Type::int16 ? bits ^ 0x8000 : bits;
}

}  // namespace

AnyArray generate(const Operand& operand, Random& random) {
  AnyArray array(operand.type, operand.shape);
  const int64_t size = size_of(operand.type);
  auto* bytes = static_cast<std::byte*>(array.address());
  for (int64_t at = 0, end = array.bytes(); at < end; at += size) {
    const uint64_t bits = element_bits(operand, random);
    std::memcpy(bytes + at, &bits, size);
  }
  return array;
}

Arrangement arrange(const AnyView& like, Tidiness tidiness, int64_t guard_bytes, Random& random) {
  const Shape& shape = like.shape();
  const bool scrambled = tidiness == Tidiness::scrambled;
  Shape order;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    const int place =
        scrambled && random.one_in(3) ? static_cast<int>(random.between(0, axis)) : axis;
    order = order.with_axis(place, axis);
  }

  Strides strides = shape;
  int64_t first = tidiness == Tidiness::packed ? 0 : random.between(0, 17);
  const int64_t lead = first;
  int64_t span = 1;
  for (int place = shape.rank() - 1; place >= 0; --place) {
    const auto axis = static_cast<int>(order[place]);
    const bool spaced = span > 4 ? tidiness != Tidiness::packed : scrambled && random.one_in(4);
    const int64_t step = span + (spaced ? random.between(0, 19) % (2 * span) : 0);
    const bool reversed = scrambled && random.one_in(4);
    strides[axis] = reversed ? -step : step;
    first += reversed ? (shape[axis] - 1) * step : 0;
    span += (shape[axis] - 1) * step;
  }
  const int64_t size = size_of(like.type());
  return {like.type(), shape, strides, guard_bytes + first * size,
          2 * guard_bytes + (lead + span) * size};
}

}  // namespace twinbit::detail
