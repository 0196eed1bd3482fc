// The definition of resize and Gaussian blur.
#include <bit>

#include "image/paths.h"
#include "image/plans.h"
#include "image/reference/grid.h"

namespace twinbit::detail {
namespace {

template <class T>
T filtered(const Grid<T>& input, const FilterAxis& axis, int64_t Spot::* along, Spot spot) {
  const Taps taps = axis.taps[spot.*along];
  WeightedSum<T> sum;
  for (int tap = 0; tap < taps.count; ++tap) {
    spot.*along = taps.first + tap;
    sum.add(std::bit_cast<Weight<T>>(axis.weights[taps.weights + tap]), input[spot]);
  }
  return sum.result();
}

template <class T>
void filter(const FilterPlan& plan, const Job& job, const Region& region) {
  const Region needed = plan.needs(0, region);
  const int width = job.output.width;
  const int channels = job.output.channels;
  const Weighting weighting{plan.premultiplied, channels};

  const Grid<T> input(needed, job.input.width, channels,
                      [&](const Spot& spot) { return weighting.read<T>(job.input, spot); });
  const Grid<T> after_x(needed, width, channels,
                        [&](const Spot& spot) { return filtered(input, *plan.x, &Spot::x, spot); });
  const Grid<T> after_y({needed[0], region[1]}, width, channels, [&](const Spot& spot) {
    return filtered(after_x, *plan.y, &Spot::y, spot);
  });
  const Grid<T> result(region, width, channels, [&](const Spot& spot) {
    return plan.z ? filtered(after_y, *plan.z, &Spot::plane, spot) : after_y[spot];
  });
  weighting.write(result, job.output, region);
}

}  // namespace

void filter_reference(Queue& /*queue*/, std::span<const Task> tasks) {
  for (const Task& task : tasks) {
    const Job job(task);
    with_sample_type(job.input.type, [&]<class T>(T) {
      for_each_band(task,
                    [&](const Region& band) { filter<T>(plan_of<FilterPlan>(task), job, band); });
    });
  }
}

}  // namespace twinbit::detail
