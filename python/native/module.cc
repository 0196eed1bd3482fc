#include "errors.h"
#include "gil.h"
#include "modules.h"
#include "numpy_arrays.h"

NB_MODULE(_native, module) {
  using namespace twinbit::python;
  module.doc() = "The compiled part of twinbit. Import its names from twinbit itself.";
  load_numpy();
  translate_errors();
  guard_forks();

  bind_devices(module);
  bind_files(module);
  bind_image(module);
  bind_linalg(module);
  bind_meshes(module);
  bind_sea(module);
  bind_simulation(module);
  bind_rigs(module);
  bind_posing(module);
  bind_crowd(module);
  bind_world(module);
  bind_tiles(module);
  bind_paths(module);
  bind_text(module);
}
