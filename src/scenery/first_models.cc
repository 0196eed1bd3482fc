#include "scenery/models.h"
#include "scenery/ships/hull.h"

namespace twinbit::detail::scenic {
namespace {

ShipModel bare(const Hull& hull, Color paint) {
  Builder builder;
  hull.plate(builder, {paint, paint, rgb(0x4d6b55)});
  builder.paint(rgb(0xeeeeee))
      .box({-hull.length / 4, 0, -hull.beam / 3}, {0, hull.freeboard * 3, hull.beam / 3});
  Layout look;
  look.add_part("hull", builder);
  return hull.launch(std::move(look));
}

}  // namespace

ShipModel container_ship(Color paint) {
  return bare({130, 21, 6.5, 5.5, 4, 1.1, 9, 0.3, 0.7, 0.85, 0.75, -0.5}, paint);
}
ShipModel ferry(Color paint) {
  return bare({60, 13, 2.8, 3, 1.6, 1, 6, 0.4, 0.5, 0.92, 0.6, 0}, paint);
}
ShipModel launch(Color paint) {
  return bare({12, 4, 0.8, 1, 0.6, 0.1, 1.8, 0.55, 0.3, 0.9, 0.3, -0.1}, paint);
}
ShipModel tug(Color paint) {
  return bare({28, 10, 3.2, 1.5, 2, 0.9, 2.5, 0.45, 1, 0.72, 0.5, -0.8}, paint);
}
ShipModel yacht(Color paint) {
  return bare({13, 4, 0.7, 1.1, 0.3, 0.06, 1.3, 0.62, 0.1, 0.8, 0.2, -0.3}, paint);
}

Assembly harbour() {
  Builder builder;
  builder.paint(rgb(0xb0a898), Finish::paving).box({-600, -12, -600}, {600, 3, 0});
  Layout layout;
  layout.add_part("quay", builder);
  return std::move(layout).finish();
}

Assembly shipyard_block(int64_t parts) {
  Layout layout;
  const int plate = layout.add_shape("plate", Builder().box(Frame{}));
  for (int64_t i = 0; i < parts; ++i) {
    const Vector place(i % 80 - 39.5, i / 3200 + 0.4, i / 80 % 40 - 19.5);
    layout.place(plate, at(place).scaled({0.1, 0.8, 0.8}), rgb(0x9a4030),
                 "plate " + std::to_string(i));
  }
  return std::move(layout).finish();
}

}  // namespace twinbit::detail::scenic
