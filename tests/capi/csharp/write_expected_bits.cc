// write_expected_bits FILE: what the C++ library gives for the calls of Bits.cs, in their order and
// in Twinbit's axes.
#include <fstream>
#include <iostream>

#include "twinbit/image.h"
#include "twinbit/model.h"
#include "twinbit/sea_shader.h"
#include "twinbit/simulation.h"

namespace twinbit {
namespace {

void put(std::ostream& file, const AnyView& packed) {
  file.write(static_cast<const char*>(packed.address()), packed.bytes());
}

void put_floats(std::ostream& file, std::span<const double> numbers) {
  const std::vector<float> floats(numbers.begin(), numbers.end());
  put(file, View<float>::adopt(floats.data(), {std::ssize(floats)}));
}

void put_ocean(std::ostream& file) {
  const Water water{.depth = 40, .current = {0.25, -0.5}};
  OceanSimulation ocean(
      {.sea = {water,
               {{.amplitude = 0.25, .wavelength = 30, .direction = -60, .phase = 10}},
               {{.significant_height = 1, .peak_period = 6, .direction = 20, .components = 16}}},
       .step = 0.05});
  ocean.add_ship({.hull = HullKind::wigley,
                  .size = {{12, 2, 4}},
                  .draft = 1,
                  .center_of_mass = {{0.125, -0.5, 0.0625}},
                  .damping = {{0.02, 0.3, 0.2, 0.2, 0.3, 0.1}},
                  .position = {2, -3},
                  .direction = -50,
                  .speed = 4,
                  .forecast = 0.2});
  ocean.fleet().set_route(0, {{30, -10}});
  ocean.touch({.x = 1, .z = -2, .amplitude = 0.2, .wavelength = 3});
  ocean.set_waves(Sea::fade(ocean.sea(), Sea({water, {{.period = 8, .direction = -90}}}), 0, 9));
  ocean.advance_to(3);

  const ShipState state = ocean.fleet().state(0);
  put_floats(file, state.position);
  put_floats(file, state.velocity);
  put_floats(file, state.angular_velocity);
  put_floats(file, ocean.fleet().model_matrix(0));

  const Sea& sea = ocean.sea();
  const std::array<double, 6> probes{3, -4, 3, -1, 2, 3};
  const std::array<float, 6> rest{3, 0.5, -4, -1, 0, 2};
  put(file, probe_sea(sea, View<double>::adopt(probes.data(), {2, 3})));
  put(file, sea_grid(sea, {-5, 4, 15, -9}, 3, 5, 4));
  put(file, displace(sea, View<float>::adopt(rest.data(), {2, 3}), {1, -2}, 3));
  std::vector<SeaShaderRow> rows(sea_shader_row_count(sea));
  write_sea_shader_rows(sea, {1, -2}, 3, rows);
  put(file, View<int32_t>::adopt(rows[0].data(), {std::ssize(rows), 4}));
}

void put_poses(std::ostream& file) {
  const Model figure(walking_figure());
  const std::array<double, 2> times{0.3, 5.1};
  put(file, pose(figure, View<double>::adopt(times.data(), {2}),
                 {.clip = figure.clip("run"), .root_motion = RootMotion::travel}));
}

void put_images(std::ostream& file) {
  const Array<uint8_t> padded({9, 12, 3});
  for (int64_t at = 0; at < padded.count(); ++at) padded.data()[at] = at * at % 251;
  const AnyView image = padded.slice(1, 0, 11);
  put(file, gray(image));
  put(file, blur(image, {.radius = 2, .border = Border::zero}));
  put(file, blur(image, {.sigma = 1.5}));
  put(file, resize(image, {.width = 5, .height = 4, .filter = Filter::lanczos}));
}

}  // namespace
}  // namespace twinbit

int main(int count, char** arguments) try {
  if (count != 2) throw std::invalid_argument("usage: write_expected_bits FILE");
  std::ofstream file(arguments[1], std::ios::binary);
  twinbit::put_ocean(file);
  twinbit::put_poses(file);
  twinbit::put_images(file);
  return file.flush() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
