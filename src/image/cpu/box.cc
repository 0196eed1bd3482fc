// Integer box blur on the CPU: picks the narrowest sums that are exact.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/cpu/box.cc"
#include <hwy/foreach_target.h>

#include "backends/cpu/dispatch.h"
#include "image/cpu/box_bytes-inl.h"
#include "image/cpu/box_wide.h"
#include "image/cpu/box_words-inl.h"
#include "image/paths.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

void box_job(Queue& queue, const Box& box, const Job& job) {
  // The vector paths step through every copy of an edge, for every copy of the top row.
  const int64_t copies =
      box.x.border == Border::replicate ? int64_t{box.x.radius} * box.y.radius : 0;
  if (copies > int64_t{16} * box.x.size * box.y.size + (1 << 23)) return wide_box(queue, box, job);
  with_channels(job.input.channels, [&](auto channels) HWY_ATTR {
    if (fits_byte_box(box, job.input.type) && has_short_sums(box)) {
      ByteBox<channels(), int16_t>(queue, box, job).run();
    } else if (fits_byte_box(box, job.input.type)) {
      ByteBox<channels(), int32_t>(queue, box, job).run();
    } else if (box.has_narrow_sums(job.input.type)) {
      WordBox<channels(), int32_t>(queue, box, job).run();
    } else if (fits_word_box(box, job.input.type)) {
      WordBox<channels(), double>(queue, box, job).run();
    } else {
      wide_box(queue, box, job);
    }
  });
}

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace twinbit::detail {

HWY_EXPORT(box_job);

void box_cpu(Queue& queue, std::span<const Task> tasks) {
  for (const Task& task : tasks) {
    const Box& box = plan_of<BoxPlan>(task).box;
    Job job = Job(task);
    // A volume goes in bands, so that its plane of sums stays in the cache.
    const Range rows = job.rows;
    const int64_t band = box.z.radius == 0 ? rows.size() : std::max(64, 16 * box.y.span());
    for (int64_t top = rows.begin; top < rows.end; top += band) {
      job.rows = {top, std::min(top + band, rows.end)};
      TWINBIT_FOR_TARGET(box_job, queue)(queue, box, job);
    }
  }
}

}  // namespace twinbit::detail
#endif
