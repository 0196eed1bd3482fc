// A node's place in the world as the rows of an affine matrix.

const int kFrameRows = 3;

struct Frame {
  Quad rows[kFrameRows];
};

/// A row of a product, from that row of its first factor. Only compact frames need `first_row`.
TWINBIT_FORMULA Quad product_row(Quad own, TWINBIT_UNUSED Quad first_row, TWINBIT_UNUSED int row,
                                 Frame b) {
  const Quad result = {own.x * b.rows[0].x + own.y * b.rows[1].x + own.z * b.rows[2].x,
                       own.x * b.rows[0].y + own.y * b.rows[1].y + own.z * b.rows[2].y,
                       own.x * b.rows[0].z + own.y * b.rows[1].z + own.z * b.rows[2].z,
                       (own.x * b.rows[0].w + own.y * b.rows[1].w) + (own.z * b.rows[2].w + own.w)};
  return result;
}

TWINBIT_FORMULA Frame frame_of(Pose pose) {
  const Quad q = pose.rotation;
  const Triple s = pose.scale;
  const Triple twice = {q.x + q.x, q.y + q.y, q.z + q.z};
  const Triple square = {q.x * twice.x, q.y * twice.y, q.z * twice.z};
  const Triple others = {q.y * twice.z, q.x * twice.z, q.x * twice.y};
  const Triple with_w = {q.w * twice.x, q.w * twice.y, q.w * twice.z};
  const Frame result = {{{(1.0f - (square.y + square.z)) * s.x, (others.z - with_w.z) * s.y,
                          (others.y + with_w.y) * s.z, pose.position.x},
                         {(others.z + with_w.z) * s.x, (1.0f - (square.x + square.z)) * s.y,
                          (others.x - with_w.x) * s.z, pose.position.y},
                         {(others.y - with_w.y) * s.x, (others.x + with_w.x) * s.y,
                          (1.0f - (square.x + square.y)) * s.z, pose.position.z}}};
  return result;
}

TWINBIT_FORMULA Quad snapped_row(Quad row) {
  const Quad result = {snapped(row.x), snapped(row.y), snapped(row.z), row.w};
  return result;
}

/// A frame that others may hang from.
TWINBIT_FORMULA Frame settled(Frame frame) {
  const Frame result = {
      {snapped_row(frame.rows[0]), snapped_row(frame.rows[1]), snapped_row(frame.rows[2])}};
  return result;
}

TWINBIT_FORMULA Frame composed(Frame a, Frame b) {
  const Frame result = {{product_row(a.rows[0], a.rows[0], 0, b),
                         product_row(a.rows[1], a.rows[0], 1, b),
                         product_row(a.rows[2], a.rows[0], 2, b)}};
  return result;
}

TWINBIT_FORMULA Quad bounded_row(Quad row) {
  const Quad result = {bounded(row.x), bounded(row.y), bounded(row.z), row.w};
  return result;
}

TWINBIT_FORMULA Frame held_in_range(Frame frame) {
  const Frame result = {
      {bounded_row(frame.rows[0]), bounded_row(frame.rows[1]), bounded_row(frame.rows[2])}};
  return result;
}
