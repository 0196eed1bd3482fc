// The definition of box blur of integers. The sums are exact, so they may go an axis at a time.
#include "image/paths.h"
#include "image/plans.h"
#include "image/reference/grid.h"

namespace twinbit::detail {
namespace {

using Sums = Grid<uint64_t>;

uint64_t summed(const Sums& terms, const BoxAxis& axis, int64_t Spot::* along, Spot spot) {
  const auto centre = static_cast<int>(spot.*along);
  uint64_t sum = 0;
  for (int index = centre - axis.radius; index <= centre + axis.radius; ++index) {
    spot.*along = axis.source(index);
    if (spot.*along >= 0) sum += terms[spot];
  }
  return sum;
}

template <class T>
void box_blur(const BoxPlan& plan, const Job& job, const Region& region) {
  const Box& box = plan.box;
  const Region needed = plan.needs(0, region);
  const int width = job.output.width;
  const int channels = job.output.channels;
  const Weighting weighting{box.weighted, channels};

  const Sums terms(needed, width, channels, [&](const Spot& spot) {
    const int64_t weight =
        weighting.applies_to(spot) ? sample_at<T>(job.input, weighting.alpha_of(spot)) : 1;
    return static_cast<uint64_t>(weight * sample_at<T>(job.input, spot));
  });
  const Sums after_x(needed, width, channels,
                     [&](const Spot& spot) { return summed(terms, box.x, &Spot::x, spot); });
  const Sums after_y({needed[0], region[1]}, width, channels,
                     [&](const Spot& spot) { return summed(after_x, box.y, &Spot::y, spot); });
  const Sums sums(region, width, channels,
                  [&](const Spot& spot) { return summed(after_y, box.z, &Spot::plane, spot); });
  for_each_spot(region, width, channels, [&](const Spot& spot) {
    const uint64_t samples =
        static_cast<uint64_t>(box.x.count(spot.x)) * box.y.count(spot.y) * box.z.count(spot.plane);
    sample_at<T>(job.output, spot) = box.average<T>(
        sums[spot], weighting.applies_to(spot) ? sums[weighting.alpha_of(spot)] : samples);
  });
}

}  // namespace

void box_reference(Queue& /*queue*/, std::span<const Task> tasks) {
  for (const Task& task : tasks) {
    const Job job(task);
    with_integer_type(job.input.type, [&]<class T>(T) {
      for_each_band(task,
                    [&](const Region& band) { box_blur<T>(plan_of<BoxPlan>(task), job, band); });
    });
  }
}

}  // namespace twinbit::detail
