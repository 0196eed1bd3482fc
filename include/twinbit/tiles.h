// Gray, blur and resize a tile at a time, for an image that is never in memory as a whole: it may
// lie in a chunked store, or on many machines.
//
//     const TiledOperation blurring(Type::uint8, {200'000, 300'000, 3}, BlurOptions{.sigma = 2.0});
//     const Tile tile{{4096, 0, 0}, {8192, 4096, 3}};
//     const AnyArray window = read_from_store(blurring.needs(tile));
//     const AnyArray blurred = blurring.compute(window, tile);
//
// A tile has the bits of the same part of the plain function's result, however the result is cut.
#pragma once

#include <memory>

#include "twinbit/image.h"

namespace twinbit {

/// The indices from `begin` up to `end` along each axis of an array, in the array's own order.
struct Tile {
  Shape begin;
  Shape end;

  /// `end` - `begin`.
  Shape shape() const;

  bool operator==(const Tile&) const = default;
};

/// The part of `view` that `tile` covers, with no copy.
AnyView crop(const AnyView& view, const Tile& tile);

namespace detail {
class Tiling;
}

/// An operation on an input of which only the type and the shape are known. Its time and memory
/// depend on the tiles that are asked for, not on the whole. Any thread may use it.
class TiledOperation {
 public:
  /// Each throws what the plain function would for such an input.
  TiledOperation(Type type, const Shape& input, const GrayOptions& options);
  TiledOperation(Type type, const Shape& input, const BlurOptions& options);
  TiledOperation(Type type, const Shape& input, const ResizeOptions& options);

  Type result_type() const;
  Shape result_shape() const;

  /// The part of the input that `tile` of the result depends on. A tile is not empty, and has all
  /// the channels. The range that it needs along one axis does not depend on its other axes.
  Tile needs(const Tile& tile) const;

  /// That tile of the result, from a `window` that is exactly what it `needs`. The two forms are
  /// those of image.h.
  AnyArray compute(const AnyView& window, const Tile& tile, const Placement& where = {}) const;
  void compute(const Placement& where, const AnyView& window, const Tile& tile,
               const AnyView& result) const;

 private:
  std::shared_ptr<const detail::Tiling> tiling_;
};

}  // namespace twinbit
