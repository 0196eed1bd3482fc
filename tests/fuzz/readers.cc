#include "fuzz/readers.h"

#include "fuzz/samples.h"
#include "support/temp_folder.h"
#include "twinbit/buoy.h"
#include "twinbit/csv.h"
#include "twinbit/map_files.h"
#include "twinbit/mesh_files.h"
#include "twinbit/paths.h"
#include "twinbit/rig_files.h"
#include "twinbit/scene.h"
#include "twinbit/skinning.h"

namespace twinbit::test {
namespace {

using Path = std::filesystem::path;

// What is larger is sound, and would only slow the search.
constexpr int64_t kMostUsed = 1 << 14;

Device one_core() {
  return Device::open("cpu", {.threads = 1});
}

Reader image_reader(FileFormat format) {
  const auto use = [format](const Path& file) {
    if (detect_format(file) != format) return;  // Another target has it.
    const Image image = read_image(file);
    if (image.pixels.count() <= kMostUsed) hash(image.pixels);
    if (image.scan) image.scan->spacing_mm();
    if (format == FileFormat::npy && image.pixels.count() <= kMostUsed) hash(open_npy(file));
  };
  return {std::string(name_of(format)), std::string(extension_of(format)), use,
          [format] { return image_samples(format); }};
}

void use_buoy(const Path& file) {
  const Sea sea(
      {.spectra = {{.kind = SpectrumKind::buoy, .bands = read_buoy(file).bands, .components = 8}}});
  sea.probe(1, 2, 3);
}

void use_csv(const Path& file) {
  hash(read_csv(file, {"x", "z", "time"}));
  read_csv_table(file, {{"x", "z", "time"}, {"speed"}, {"name"}});
}

void use_mesh(const Path& file) {
  read_assembly(file);
  const Mesh mesh = read_mesh(file);
  for (const uint32_t corner : mesh.triangles.elements()) {
    if (corner >= mesh.positions.shape()[0]) throw std::logic_error("a corner is no vertex");
  }
}

void use_gltf(const Path& file) {
  const Model model(read_rig(file, {.paint = true}));
  const double time = 0.3;
  const Array<float> palettes =
      pose(model, View<double>::adopt(&time, {1}),
           {.clip = model.rig().clips.empty() ? kRestPose : 0}, one_core());
  if (model.summary().vertices <= kMostUsed) skin(model, {palettes}, one_core());
  use_mesh(file);
}

void use_map(const Path& file) {
  const AnyArray costs = read_map(file);
  if (costs.count() > kMostUsed) return;
  const GridMap map(costs);
  find_path(map, {{0, 0}, {map.width() - 1, 0}});
}

void use_scene(const Path& file) {
  const Scene scene = read_scene(file);
  OceanSimulation(scene.ocean, one_core()).step();
  for (const CrowdSpec& crowd : scene.crowds) {
    if (crowd.walkers.count <= 64) Walkers(crowd.model, crowd.walkers).advance_to(2);
  }
}

void use_transforms(const Path& file) {
  static const TempFolder folder;
  read_scene(
      folder.put("scene.toml", "[[parts]]\nmodel = 'box'\ntransforms = '" + file.string() + "'"));
}

}  // namespace

void Reader::use_bytes(std::string_view bytes) const {
  static const TempFolder folder;
  use(folder.put("input" + ending, bytes));
}

const std::vector<Reader>& readers() {
  static const std::vector<Reader> all = {
      image_reader(FileFormat::bmp),
      image_reader(FileFormat::jpeg),
      image_reader(FileFormat::nifti),
      image_reader(FileFormat::npy),
      image_reader(FileFormat::png),
      image_reader(FileFormat::pnm),
      image_reader(FileFormat::tiff),
      image_reader(FileFormat::webp),
      {"buoy", ".data_spec", use_buoy, buoy_samples},
      {"csv", ".csv", use_csv, csv_samples},
      {"gltf", ".gltf", use_gltf, gltf_samples},
      {"map", ".map", use_map, map_samples},
      {"obj", ".obj", use_mesh, obj_samples},
      {"scenario", ".scen", [](const Path& file) { read_scenario(file); }, scenario_samples},
      {"scene", ".toml", use_scene, scene_samples},
      {"stl", ".stl", use_mesh, stl_samples},
      {"transforms", ".csv", use_transforms, transforms_samples}};
  return all;
}

}  // namespace twinbit::test
