#include "tour/harbour.h"

#include <fstream>

#include "files/scratch_file.h"
#include "os/os.h"

namespace twinbit::cli {

FilmingReport draw_harbour(const std::filesystem::path& file, Device device, Device cpu) {
  const ScratchFile text;
  const std::filesystem::path scene = os::path_of(text.descriptor());
  if (!(std::ofstream(scene) << kHarbourScene << std::flush))
    throw std::runtime_error("cannot write the harbour's scene to a temporary file");
  const bool is_gpu = device.backend() == Backend::cuda || device.backend() == Backend::vulkan;
  const Shot shot;
  return film(read_scene(scene), shot,
              is_gpu ? FilmingDevices{device, device, cpu} : FilmingDevices{cpu, {}, cpu},
              *open_frame_output(file, shot.footage));
}

}  // namespace twinbit::cli
