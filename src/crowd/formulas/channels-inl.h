// A channel's value between two keys, and under a layer. records-inl.h says what a key holds.

struct Pose {
  Quad rotation;
  Triple position;
  Triple scale;
};

TWINBIT_FORMULA Triple along(Triple a, Triple way) {
  const Triple result = {a.x + way.x, a.y + way.y, a.z + way.z};
  return snapped(result);
}

TWINBIT_FORMULA Triple way_between(Triple from, Triple to, Real share) {
  const Triple result = {(to.x - from.x) * share, (to.y - from.y) * share, (to.z - from.z) * share};
  return result;
}

/// From a linear key's value.
TWINBIT_FORMULA Triple way_at(Quad rate, Real time) {
  const Real since = time - rate.w;
  const Triple result = {rate.x * since, rate.y * since, rate.z * since};
  return result;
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
