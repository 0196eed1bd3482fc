// A channel's value between two keys, and under a layer. records-inl.h says what a key holds.

struct Pose {
  Quad rotation;
  Triple position;
  Triple scale;
};

TWINBIT_FORMULA Quad linear_rotation(Quad value, Quad rate, Real time) {
  const Real since = time - rate.w;
  const Triple half_turn = {rate.x * since, rate.y * since, rate.z * since};
  return turned(value, half_turn);
}

TWINBIT_FORMULA Triple linear_vector(Quad value, Quad rate, Real time) {
  const Real since = time - rate.w;
  const Triple result = {value.x + rate.x * since, value.y + rate.y * since,
                         value.z + rate.z * since};
  return snapped(result);
}

/// `u` is a multiple of 2^-26, so that no term underflows.
TWINBIT_FORMULA Quad cubic(Quad value, Quad rate, Quad c1, Quad c2, Quad c3, Real time) {
  const Real u = ((time - rate.w) * rate.x + 0.125f) - 0.125f;
  const Quad result = {
      ((c3.x * u + c2.x) * u + c1.x) * u + value.x, ((c3.y * u + c2.y) * u + c1.y) * u + value.y,
      ((c3.z * u + c2.z) * u + c1.z) * u + value.z, ((c3.w * u + c2.w) * u + c1.w) * u + value.w};
  return result;
}

TWINBIT_FORMULA Quad cubic_rotation(Quad point) {
  return normalized(snapped(point));
}

TWINBIT_FORMULA Triple cubic_vector(Quad point) {
  const Triple result = {point.x, point.y, point.z};
  return snapped(result);
}

/// Adds `weight` of the way from `from` to `to`. A layer that replaces starts from `beneath`.
TWINBIT_FORMULA Quad layered(Quad beneath, Quad from, Quad to, Real weight) {
  return turned(beneath, half_turn_between(from, to, weight));
}

TWINBIT_FORMULA Triple layered(Triple beneath, Triple from, Triple to, Real weight) {
  const Triple result = {beneath.x + (to.x - from.x) * weight, beneath.y + (to.y - from.y) * weight,
                         beneath.z + (to.z - from.z) * weight};
  return snapped(result);
}
