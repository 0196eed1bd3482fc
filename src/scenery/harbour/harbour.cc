#include "scenery/harbour/site.h"
#include "scenery/models.h"

namespace twinbit::detail::scenic {

Assembly harbour() {
  Layout layout;
  add_land(layout);
  add_quays(layout);
  add_seamarks(layout);
  add_town(layout);
  add_trees(layout);
  add_yard(layout);
  add_terminal(layout);
  return std::move(layout).finish();
}

}  // namespace twinbit::detail::scenic
