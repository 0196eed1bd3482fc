// The definitions of gray, convert and normalize.
#include "image/paths.h"
#include "image/plans.h"
#include "image/reference/grid.h"

namespace twinbit::detail {

void recolor_reference(Queue& /*queue*/, std::span<const Task> tasks) {
  for (const Task& task : tasks) {
    const Job job(task);
    const Luma& luma = plan_of<RecolorPlan>(task).luma;
    with_sample_type(job.input.type, [&]<class T>(T) {
      for_each_spot(task.region, job.output.width, job.output.channels, [&](const Spot& spot) {
        T pixel[4] = {};
        for (int channel = 0; channel < job.input.channels; ++channel) {
          pixel[channel] = settle(job.input.at<T>(spot.plane, spot.y, spot.x, channel));
        }
        sample_at<T>(job.output, spot) =
            recolor(pixel, job.input.channels, job.output.channels, spot.channel, luma);
      });
    });
  }
}

void normalize_reference(Queue& /*queue*/, std::span<const Task> tasks) {
  for (const Task& task : tasks) {
    const Job job(task);
    const ChannelScales& scales = plan_of<NormalizePlan>(task).scales;
    with_sample_type(job.input.type, [&]<class T>(T) {
      for_each_spot(task.region, job.output.width, job.output.channels, [&](const Spot& spot) {
        sample_at<float>(job.output, spot) =
            normalized(settle(sample_at<T>(job.input, spot)), scales.means[spot.channel],
                       scales.deviations[spot.channel]);
      });
    });
  }
}

}  // namespace twinbit::detail
