// The definition of box blur of floats.
//
// The bits of a running sum would depend on where it began. A sum by halves is the same wherever
// its window lies, and neighbours share their halves, so a path needs only log(radius) additions.
#include "image/float_box.h"

#include "image/paths.h"
#include "image/reference/grid.h"

namespace twinbit::detail {
namespace {

template <class TermAt>
float sum_by_halves(const TermAt& term_at, int first, int count) {
  if (count == 1) return term_at(first);
  const int half = count / 2;
  const float halves =
      sum_by_halves(term_at, first, half) + sum_by_halves(term_at, first + count - half, half);
  return count % 2 == 0 ? halves : halves + term_at(first + half);
}

float summed(const Grid<float>& terms, const BoxAxis& axis, int64_t Spot::* along, Spot spot) {
  const auto centre = static_cast<int>(spot.*along);
  const auto term_at = [&](int index) {
    spot.*along = axis.source(index);
    return spot.*along < 0 ? 0 : terms[spot];
  };
  const int reach = reach_of(axis);
  const float sum = sum_by_halves(term_at, centre - reach, 2 * reach + 1);
  if (copies_beyond(axis) == 0) return sum;
  return sum + copies_beyond(axis) * (term_at(0) + term_at(axis.size - 1));
}

void box_blur(const BoxPlan& plan, const Job& job, const Region& region) {
  const Box& box = plan.box;
  const Region needed = plan.needs(0, region);
  const int width = job.output.width;
  const int channels = job.output.channels;
  const Weighting weighting{box.weighted, channels};

  const Grid<float> terms(needed, width, channels, [&](const Spot& spot) {
    return weighting.read<float>(job.input, spot) * kTermScale;
  });
  const Grid<float> after_x(needed, width, channels,
                            [&](const Spot& spot) { return summed(terms, box.x, &Spot::x, spot); });
  const Grid<float> after_y({needed[0], region[1]}, width, channels, [&](const Spot& spot) {
    return summed(after_x, box.y, &Spot::y, spot);
  });
  const Grid<float> means(region, width, channels, [&](const Spot& spot) {
    return settle(summed(after_y, box.z, &Spot::plane, spot) /
                  divisor_of(box.x.count(spot.x), box.y.count(spot.y), box.z.count(spot.plane)));
  });
  weighting.write(means, job.output, region);
}

}  // namespace

void float_box_reference(Queue& /*queue*/, std::span<const Task> tasks) {
  for (const Task& task : tasks) {
    const Job job(task);
    for_each_band(task, [&](const Region& band) { box_blur(plan_of<BoxPlan>(task), job, band); });
  }
}

}  // namespace twinbit::detail
