// Two armies of the generated figure charge at each other, on the last device that this machine
// has. The host only gives orders: clips, fades and the way that each has run go on by themselves.
// Then a server checks a hit against the very pose that the device made.
#include <algorithm>
#include <iostream>

#include "twinbit/crowd.h"

using namespace twinbit;

namespace {

constexpr int kFiles = 100;
constexpr int kFrames = 120;

Device last_device() {
  Device device = Device::cpu();
  for (const DeviceStatus& status : Device::list()) {
    if (status.problem.empty()) device = Device::open(status.name);
  }
  return device;
}

}  // namespace

int main() try {
  const Model figure(walking_figure());
  Crowd crowd({figure});
  crowd.reserve(0, int64_t{2} * kFiles, 3);  // So that no frame allocates.

  std::vector<Character> soldiers;
  for (int file = 0; file < kFiles; ++file) {
    const auto x = static_cast<float>(file);
    soldiers.push_back(crowd.spawn(0, {.position = {x, 0, -20}}));
    soldiers.push_back(crowd.spawn(0, {.position = {x, 0, 20}, .rotation = {0, 1, 0, 0}}));
  }
  for (const Character soldier : soldiers) {
    crowd.play(soldier, {.clip = figure.clip("idle"), .start = 0.37 * soldier.slot});
  }
  const Character captain = soldiers.front();
  crowd.set_layer(captain, 0,
                  {.playback = {.clip = figure.clip("wave")}, .mask = figure.mask("upper body")});

  const Stream stream(last_device());
  const Array<float> palettes(pose_shape(figure, PoseOutput::palette, crowd.count(0)),
                              stream.device());
  const Playback charge{.clip = figure.clip("run"), .root_motion = RootMotion::travel, .fade = 0.3};
  for (int frame = 0; frame < kFrames; ++frame) {
    crowd.set_time(frame / 60.0);
    // The order goes down the line.
    if (frame < kFiles) {
      for (const int side : {0, 1}) crowd.play(soldiers[2 * frame + side], charge);
    }
    crowd.pose(stream, palettes);  // A renderer would skin with these.
  }
  stream.wait();

  const Array<float> seen = palettes.select(0, crowd.row_of(captain)).to(Device::cpu());
  std::vector<float> on_server(seen.count());
  crowd.pose_one(captain, on_server);
  const bool same = std::ranges::equal(seen.elements(), on_server);
  std::cout << "The captain has run " << crowd.place(captain).position[2] + 20 << " m. His pose on "
            << stream.device().name() << (same ? " is" : " is not") << " the server's.\n";
  return same ? 0 : 1;
} catch (const Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
