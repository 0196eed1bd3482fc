#include "sharing.h"

#include <atomic>
#include <thread>

#include "twinbit/image.h"
#include "twinbit/linalg.h"
#include "twinbit/paths.h"
#include "twinbit/sea.h"
#include "twinbit/skinning.h"

namespace {

using namespace twinbit;

template <class T>
Array<T> pattern(const Shape& shape) {
  Array<T> array(shape);
  for (int index = 0; T & element : array.elements())
    element = static_cast<T>(index++ * 37 % 61 + 1);
  return array;
}

struct Objects {
  std::vector<uint64_t> results_under(const Placement& where) const {
    const Array<float> palettes = pose(figure, times, {.clip = 0}, where);
    return {hash(blur(photo, {.sigma = 2.0}, where)),
            hash(resize(photo, {.width = 77}, where)),
            hash(matmul(matrix, matrix, where)),
            hash(sea_grid(sea, {0, 0, 50, 50}, 1, 96, 96, where)),
            hash(skin(figure, {palettes}, where).positions),
            hash(distance_field(map, {{3, 4}}, where)),
            static_cast<uint64_t>(find_path(map, {{0, 0}, {60, 50}}).distance)};
  }

  Array<uint8_t> photo = pattern<uint8_t>({300, 200, 3});
  Array<float> matrix = pattern<float>({120, 120});
  Array<float> times = pattern<float>({40});
  Sea sea{{.spectra = {{.sea_state = 3, .components = 8}}}};
  Model figure{walking_figure()};
  GridMap map{pattern<uint8_t>({64, 64})};
};

}  // namespace

bool sharing_changes_nothing(int callers, Device device) {
  const std::vector<uint64_t> expected = Objects().results_under(Device::cpu());
  const Objects shared;  // Its tables are yet to be made.
  const std::vector<Placement> placements = {
      Placement(), Stream(Device::cpu()), Placement(device),
      Placement(device, {.memory_limit = 1 << 20}),
      Placement::split({device, Device::open("cpu", {.threads = 2})}, {.shares = {1, 1}})};
  std::atomic<bool> all_equal = true;
  std::vector<std::jthread> threads;
  threads.reserve(callers);
  for (int caller = 0; caller < callers; ++caller) {
    threads.emplace_back([&, caller] {
      for (size_t turn = 0; turn < placements.size(); ++turn) {
        if (shared.results_under(placements[(caller + turn) % placements.size()]) != expected)
          all_equal = false;
      }
    });
  }
  threads.clear();
  return all_equal;
}
