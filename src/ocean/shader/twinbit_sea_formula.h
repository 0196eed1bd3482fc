// `displace` for one vertex, as it is exported: the same formulas, reading from one buffer.
#pragma once

#include "ocean/shader/layout.h"
#include "ocean/wake/ring_kernels.h"

namespace twinbit::ocean::shader {

template <class Record>
Record record_at(const In<Int4>& rows, const Int& first_row) {
  Bits<Record> bits;
  for (int row = 0; row < kRowsOf<Record>; ++row) {
    const Int4 words = rows[first_row + row];
    for (int word = 4 * row; word < std::min(4 * row + 4, kWordsOf<Record>); ++word)
      bits[word] = words[word % 4];
  }
  return from_bits<Record>(bits);
}

template <class Record>
struct List {
  const Int& size() const { return extent.count; }
  Record operator[](const Int& index) const {
    return record_at<Record>(rows, extent.first_row + index * kRowsOf<Record>);
  }

  const In<Int4>& rows;
  Extent extent;
};

inline WaveTerms wave_of(const List<WaveTerms>& waves, const Int& index) {
  return waves[index];
}

struct RingLists {
  List<twinbit::detail::ring::Train> trains;
  List<twinbit::detail::ring::Ripples> ripples;
  Vec2 current;
};

/// What a kernel's load or store makes of a value.
template <class T>
T snapped(T value) {
  using namespace formula::detail;
  for (Slot& field : fields_of(value))
    field.write(field_of(word_of(field, Snap::nothing), field.kind(), Snap::tiny_floats));
  return value;
}

struct TwinbitSeaVertex {
  Vec3 position;
  Vec3 normal;
  Float foam;
};

FORMULA TwinbitSeaVertex printed_sea_vertex(Vec3 rest, In<Int4> rows) {
  const auto constants = record_at<Constants>(rows, 0);
  const auto known = [&](const Extent& list) {
    return Extent{list.first_row, select(constants.layout == kLayout, list.count, 0)};
  };
  const List<WaveTerms> waves{rows, known(constants.waves)};
  const RingLists rings{
      {rows, known(constants.trains)}, {rows, constants.ripples}, constants.ring_current};

  const Displaced water = displaced(waves, constants.sea, constants.origin, snapped(rest));
  const Vertex vertex =
      twinbit::detail::ring::raised(rings, constants.origin, snapped(water.vertex));
  return {vertex.position, vertex.normal, water.foam};
}

}  // namespace twinbit::ocean::shader
