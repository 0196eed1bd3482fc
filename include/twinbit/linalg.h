// Arithmetic on whole arrays.
//
//     Array<float> total = add(prices, taxes);
//     matmul(stream, inputs, weights, outputs);
//
// Elements are int32, which wraps, float32 or float64. Floats are IEEE 754, rounded to nearest,
// with subnormals, on every device. A NaN result is always the positive quiet NaN with no payload.
//
// Each operation has two forms. One returns a packed array on the first operand's device. The other
// takes the placement first and writes into a view that must not overlap the operands. In a steady
// loop it allocates nothing.
#pragma once

#include "twinbit/array.h"

namespace twinbit {

/// Element by element. The arrays have one type and one shape, and any strides; `add_axis` repeats
/// a smaller array to fit.
AnyArray add(const AnyView& a, const AnyView& b, const Placement& where = {});
void add(const Placement& where, const AnyView& a, const AnyView& b, const AnyView& sum);

/// The matrix product, with NumPy's rules: the last two axes are the matrices, and earlier ones are
/// batches, of which a size of 1 repeats. A vector is a row on the left and a column on the right.
/// Any strides serve, so `permute` transposes with no copy. int8 operands are allowed too, and give
/// int32.
///
/// A float entry is `sum = fma(a, b, sum)` for k ascending, from +0. So it depends on its own row
/// and column alone: not on the device, nor on what else is in the matrices or the batch.
AnyArray matmul(const AnyView& a, const AnyView& b, const Placement& where = {});
void matmul(const Placement& where, const AnyView& a, const AnyView& b, const AnyView& product);
Shape matmul_shape(const AnyView& a, const AnyView& b);

}  // namespace twinbit
