// Takes the members of a shipyard block, and counts them or makes named parts of them.
#pragma once

#include <string_view>

#include "scenery/kit/builder.h"

namespace twinbit::detail::scenic {

/// Each fills the cube of 1 m about the origin, and is the same on both sides of z = 0.
enum class Stock {
  plate,
  bar,            ///< It may be cut into lengths along its x.
  pierced_plate,  ///< The hole runs along z.
  bracket,        ///< A triangle in x and y, whose right angle is at their least.
  pipe,           ///< Along y.
};

class Erection {
 public:
  /// Only counts.
  Erection() = default;
  /// Makes exactly `parts` of the members that `counted` took: the first ones if there are too
  /// many, and otherwise all, with bars cut into enough lengths.
  Erection(Layout& layout, int64_t parts, const Erection& counted);

  /// Members are named for this frame, and numbered within it. Each frame is begun once.
  void begin_frame(int number);
  /// Adds it on the starboard side and its mirror image to port.
  void add_pair(std::string_view kind, Stock stock, const Frame& frame, Color color);
  int64_t members() const { return members_; }

 private:
  void add(std::string_view kind, Stock stock, Frame frame, Color color);

  Layout* layout_ = nullptr;
  int64_t parts_left_ = 0;
  int64_t cuts_ = 0, all_bars_ = 0;
  int64_t members_ = 0, bars_ = 0;
  int frame_number_ = 0;
  std::map<std::string_view, int> numbers_;
};

/// Adds a whole block to `erection`. More frames make all of its structure finer.
void erect_block(Erection& erection, int frames);

}  // namespace twinbit::detail::scenic
