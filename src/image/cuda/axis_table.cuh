// A filter's axis as the kernels without tensor cores take it, kept in the queue's cache.
#pragma once

#include "core/device_table.h"
#include "image/filter_axis.h"

namespace twinbit::detail {

struct AxisTable {
  const Taps* taps;
  const int32_t* weights;

  template <class T>
  __device__ Weight<T> weight(const Taps& of, int tap) const {
    return __ldg(reinterpret_cast<const Weight<T>*>(weights) + of.weights + tap);
  }
};

struct DeviceAxis {
  DeviceTable<Taps> taps;
  DeviceTable<int32_t> weights;

  int64_t bytes() const { return taps.bytes() + weights.bytes(); }
};

/// For work that is about to be queued.
inline AxisTable table_of(Queue& queue, const FilterAxis& axis) {
  const auto table = queue.tables().get<DeviceAxis>(
      {axis.id}, [&] { return DeviceAxis{{queue, axis.taps}, {queue, axis.weights}}; });
  return {table->taps.use(queue), table->weights.use(queue)};
}

}  // namespace twinbit::detail
