#include "crowd/posing.h"

#include <algorithm>

#include "print/terminal.h"

namespace twinbit::cli {
namespace {

/// Enough to fill a GPU, and few enough for the progress bar to move.
constexpr int64_t kFloatsInBatch = int64_t{1} << 23;

/// Calls `work(begin, end)`, at least once, so that a refusal does not depend on the count.
template <class Work>
void in_batches(int64_t characters, int64_t floats_each, const Work& work) {
  const int64_t batch = std::max<int64_t>(kFloatsInBatch / std::max<int64_t>(floats_each, 1), 1);
  ProgressBar bar("characters");
  for (int64_t begin = 0; begin < std::max<int64_t>(characters, 1); begin += batch) {
    const int64_t end = std::min(begin + batch, characters);
    work(begin, end);
    if (end < characters) bar.show(end, characters);
  }
}

int64_t floats_in(const Model& model, PoseOutput output) {
  return pose_shape(model, output, 1).count();
}

/// It stays on the device that works.
Array<float> pose_on_device(const Posing& posing, const AnyView& times, PoseOutput output) {
  PoseOptions options = posing.options;
  options.output = output;
  const Array<float> poses(pose_shape(posing.model, output, times.count()),
                           posing.where.device_for(Device::cpu()));
  pose(posing.where, posing.model, times, poses, options);
  return poses;
}

}  // namespace

Array<float> poses_of(const Posing& posing) {
  const auto& [model, times, options, where] = posing;
  const Array<float> poses(pose_shape(model, options.output, times.count()));
  in_batches(times.count(), floats_in(model, options.output), [&](int64_t begin, int64_t end) {
    pose(where, model, times.slice(0, begin, end), poses.slice(0, begin, end), options);
  });
  return poses;
}

void skin_all(const Posing& posing, const Skinned& result) {
  const Model& model = posing.model;
  const int64_t vertices = model.summary().vertices;
  const int64_t floats_each =
      6 * vertices + floats_in(model, PoseOutput::palette) + model.summary().morph_weights;
  if (result.positions.empty() && result.normals.empty()) return;
  in_batches(posing.times.count(), floats_each, [&](int64_t begin, int64_t end) {
    const AnyView times = posing.times.slice(0, begin, end);
    Poses poses{.palettes = pose_on_device(posing, times, PoseOutput::palette)};
    if (model.summary().morph_weights > 0) {
      poses.morph_weights = pose_on_device(posing, times, PoseOutput::morph_weights);
    }
    Skinned batch;
    batch.positions = result.positions.empty() ? AnyArray(Type::float32, {end - begin, vertices, 3},
                                                          poses.palettes.device())
                                               : result.positions.slice(0, begin, end);
    if (!result.normals.empty()) batch.normals = result.normals.slice(0, begin, end);
    skin(posing.where, model, poses, batch);
  });
}

}  // namespace twinbit::cli
