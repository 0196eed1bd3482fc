// A node's place in the world as a quaternion, and then a position with a uniform scale.

const int kFrameRows = 2;

struct Frame {
  Quad rows[kFrameRows];
};

/// A row of a product, from that row of its first factor and from its rotation.
TWINBIT_FORMULA Quad product_row(Quad own, Quad first_row, int row, Frame b) {
  if (row == 0) return snapped(product(own, b.rows[0]));
  const Triple offset = {b.rows[1].x, b.rows[1].y, b.rows[1].z};
  const Triple way = rotated(first_row, offset);
  const Quad result = {own.x + way.x * own.w, own.y + way.y * own.w, own.z + way.z * own.w,
                       snapped(own.w * b.rows[1].w)};
  return result;
}

TWINBIT_FORMULA Frame frame_of(Pose pose) {
  const Frame result = {
      {pose.rotation, {pose.position.x, pose.position.y, pose.position.z, pose.scale.x}}};
  return result;
}

/// Its parts are snapped already.
TWINBIT_FORMULA Frame settled(Frame frame) {
  return frame;
}

TWINBIT_FORMULA Frame composed(Frame a, Frame b) {
  const Frame result = {
      {product_row(a.rows[0], a.rows[0], 0, b), product_row(a.rows[1], a.rows[0], 1, b)}};
  return result;
}

TWINBIT_FORMULA Frame held_in_range(Frame frame) {
  const Quad place = frame.rows[1];
  const Frame result = {{frame.rows[0], {place.x, place.y, place.z, bounded(place.w)}}};
  return result;
}
