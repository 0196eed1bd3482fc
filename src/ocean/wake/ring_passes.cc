#include "ocean/wake/ring_passes.h"

#include "ocean/views.h"
#include "ocean/wake/ring_kernels.h"
#include "ocean/wake/ring_table.h"
#include "twinbit/kernel.h"

namespace twinbit::detail {
namespace {

ocean::Moment moment_of(double x, double z, double time) {
  return {ocean::fixed(x), ocean::fixed(z), ocean::fixed(time)};
}

/// The grid is the results' shape, less their fields.
template <auto Kernel, class... Arguments>
void run_pass(const Placement& where, const RingTable& table, const AnyView& results,
              const Arguments&... arguments) {
  const Shape& shape = results.shape();
  launch<Kernel>(where, shape.rank() == 3 ? Shape{shape[0], shape[1]} : Shape{shape[0]},
                 table.trains.under(where), table.ripples.under(where), table.current,
                 table.strips.under(where), table.strip_bits, arguments..., results);
}

}  // namespace

void add_rings_to_grid(const Placement& where, const Sea& sea, const Area& area, double time,
                       const AnyView& vertices) {
  if (const auto& table = sea.plan().rings)
    run_pass<ring::add_rings_to_grid>(where, *table, vertices, moment_of(area.x0, area.z0, time));
}

void add_rings_to_mesh(const Placement& where, const Sea& sea, const Origin& origin, double time,
                       const AnyView& results) {
  if (const auto& table = sea.plan().rings)
    run_pass<ring::add_rings_to_mesh>(where, *table, results, moment_of(origin.x, origin.z, time));
}

void add_rings_to_probes(const Placement& where, const Sea& sea, const AnyView& points,
                         const AnyView& results) {
  if (const auto& table = sea.plan().rings)
    run_pass<ring::add_rings_to_probes>(where, *table, results, words_of_doubles(points));
}

void add_rings_below(const Placement& where, const Sea& sea, const AnyView& points,
                     const AnyView& ignored, const AnyView& results) {
  const auto& table = sea.plan().rings;
  if (!table) return;
  if (ignored.empty()) {
    run_pass<ring::add_rings_below>(where, *table, results, words_of_doubles(points));
  } else {
    run_pass<ring::add_others_rings_below>(where, *table, results, words_of_doubles(points),
                                           ignored);
  }
}

}  // namespace twinbit::detail
