// Quaternions, and the snaps that keep subnormals out of a pose. See scalars.h for the dialect.
//
// Whatever is multiplied has been snapped to a multiple of 2^-31 or 2^-40. Where a product may
// underflow all the same, a snap follows within two additions, and hides whether it was flushed.

/// To a multiple of 2^-40, with no -0.
TWINBIT_FORMULA Real snapped(Real x) {
  return (x + 0.0000152587890625f) - 0.0000152587890625f;
}

TWINBIT_FORMULA Triple snapped(Triple a) {
  const Triple result = {snapped(a.x), snapped(a.y), snapped(a.z)};
  return result;
}

/// To multiples of 2^-31.
TWINBIT_FORMULA Quad snapped(Quad q) {
  const float bias = 0.0078125f;
  const Quad result = {(q.x + bias) - bias, (q.y + bias) - bias, (q.z + bias) - bias,
                       (q.w + bias) - bias};
  return result;
}

/// Keeps a scale from overflowing down a long chain, as NaNs differ between devices.
TWINBIT_FORMULA Real bounded(Real x) {
  return pick(x > kMostScale, kMostScale, pick(x < -kMostScale, -kMostScale, x));
}

TWINBIT_FORMULA Quad product(Quad a, Quad b) {
  const Quad result = {(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
                       (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                       (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
                       (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
  return result;
}

/// Of the square of an angle of at most pi / 2. This polynomial and the next are minimax, and good
/// to 7e-8.
TWINBIT_FORMULA Real sine_over_angle(Real z) {
  return (((z * 2.59990315e-6f - 0.000198065478f) * z + 0.00833301619f) * z - 0.166666567f) * z +
         1.0f;
}

/// The turn by twice `half_turn`, which is at most pi / 2 long.
TWINBIT_FORMULA Quad turn_of(Triple half_turn) {
  const Real z = half_turn.x * half_turn.x + half_turn.y * half_turn.y + half_turn.z * half_turn.z;
  const Real cosine =
      (((z * 2.31928279e-5f - 0.00138558622f) * z + 0.041663982f) * z - 0.499999315f) * z + 1.0f;
  const Real ratio = sine_over_angle(z);
  const Quad turn = {half_turn.x * ratio, half_turn.y * ratio, half_turn.z * ratio, cosine};
  return turn;
}

/// Turns `q` about its own axes.
TWINBIT_FORMULA Quad along(Quad q, Triple half_turn) {
  return snapped(product(q, turn_of(half_turn)));
}

/// What `along` takes to go `share` of the short way from `from` to `to`. The polynomial is the
/// angle over its sine, in 1 - cosine, and is good to 8e-8.
TWINBIT_FORMULA Triple way_between(Quad from, Quad to, Real share) {
  const Quad undone = {-from.x, -from.y, -from.z, from.w};
  const Quad way = snapped(product(undone, to));
  const Real y = 1.0f - pick(way.w < 0.0f, -way.w, way.w);
  const Real high = ((y * 0.0194418598f - 0.050648503f) * y + 0.0742218792f) * y - 0.0371356942f;
  const Real ratio =
      ((((high * y + 0.0450398736f) * y + 0.0527390651f) * y + 0.133824438f) * y + 0.333313346f) *
          y +
      1.0f;
  const Real factor = ratio * pick(way.w < 0.0f, -share, share);
  const Triple result = {way.x * factor, way.y * factor, way.z * factor};
  return result;
}

/// By three Newton steps. 0 gives no rotation.
TWINBIT_FORMULA Quad normalized(Quad q) {
  const Real square = (q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w);
  const Real half_square = square * 0.5f;
  Real inverse = inverse_root_seed(square);
  for (int trip = 0; trip < 3; ++trip) inverse = inverse * (1.5f - half_square * inverse * inverse);
  const Quad result = {q.x * inverse, q.y * inverse, q.z * inverse,
                       pick(square > 0.0f, q.w * inverse, 1.0f)};
  return snapped(result);
}

TWINBIT_FORMULA Triple rotated(Quad q, Triple a) {
  const Triple across = {q.y * a.z - q.z * a.y, q.z * a.x - q.x * a.z, q.x * a.y - q.y * a.x};
  const Triple twice = {across.x + across.x, across.y + across.y, across.z + across.z};
  const Triple result = {(a.x + q.w * twice.x) + (q.y * twice.z - q.z * twice.y),
                         (a.y + q.w * twice.y) + (q.z * twice.x - q.x * twice.z),
                         (a.z + q.w * twice.z) + (q.x * twice.y - q.y * twice.x)};
  return snapped(result);
}
