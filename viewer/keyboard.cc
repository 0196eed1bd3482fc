#include "keyboard.h"

#include <GLFW/glfw3.h>
#include <fmt/core.h>

namespace twinbit::viewer {
namespace {

constexpr std::array<KeyHelp, 17> kHelp = {{
    {"Drag", "orbit"},
    {"Right drag", "look around"},
    {"Shift drag", "pan"},
    {"Wheel", "zoom"},
    {"Click", "ripples, a part, a ship"},
    {"W A S D Q E", "fly; Shift is faster"},
    {"R", "the scene's camera"},
    {"N", "next ship"},
    {"Up, Down", "its speed"},
    {"Left, Right", "its rudder"},
    {"F", "follow it"},
    {"C", "next device"},
    {"Space", "pause"},
    {"P", "save the picture"},
    {"F5", "reload"},
    {"H", "hide the panels"},
    {"Esc", "quit"},
}};

void steer(int key, Session& session) {
  const int faster = int{key == GLFW_KEY_UP} - int{key == GLFW_KEY_DOWN};
  const int to_starboard = int{key == GLFW_KEY_RIGHT} - int{key == GLFW_KEY_LEFT};
  Helm* const helm = session.helm();
  if (helm == nullptr || (faster == 0 && to_starboard == 0)) return;
  session.notices().attempt([&] {
    faster != 0 ? helm->change_speed(faster) : helm->change_rudder(to_starboard);
    session.notices().tell(fmt::format("{}: speed {:.1f} m/s, rudder {:.0f}",
                                       session.ship_name(helm->ship()), helm->speed(),
                                       helm->rudder()));
  });
}

void press(int key, Session& session, KeyRequests& requests) {
  if (key == GLFW_KEY_ESCAPE) requests.quits = true;
  if (key == GLFW_KEY_P) requests.saves_picture = true;
  if (key == GLFW_KEY_H) requests.toggles_panel = !requests.toggles_panel;
  if (key == GLFW_KEY_SPACE) session.toggle_pause();
  if (key == GLFW_KEY_F5) session.reload();
  if (key == GLFW_KEY_F) session.toggle_following();
  if (key == GLFW_KEY_R) session.camera().reset();
  if (key == GLFW_KEY_C)
    session.compute_on((session.computers().chosen + 1) % session.computers().all.size());
  if (key == GLFW_KEY_N && session.helm() != nullptr)
    session.take_helm((session.helm()->ship() + 1) %
                      static_cast<int>(session.stage().helms.size()));
}

void fly(const std::set<int>& down, double seconds, CameraControl& camera) {
  const auto axis = [&](int more, int less) {
    return static_cast<double>(down.contains(more)) - static_cast<double>(down.contains(less));
  };
  const double right = axis(GLFW_KEY_D, GLFW_KEY_A);
  const double up = axis(GLFW_KEY_E, GLFW_KEY_Q);
  const double forward = axis(GLFW_KEY_W, GLFW_KEY_S);
  if (right == 0 && up == 0 && forward == 0) return;
  const bool hurries = down.contains(GLFW_KEY_LEFT_SHIFT) || down.contains(GLFW_KEY_RIGHT_SHIFT);
  const double way = seconds * (hurries ? 1.6 : 0.4);
  camera.fly(right * way, up * way, forward * way);
}

}  // namespace

std::span<const KeyHelp> key_help() {
  return kHelp;
}

KeyRequests Keyboard::handle(std::span<const InputEvent> events, bool is_typing, double seconds,
                             Session& session) {
  using Kind = InputEvent::Kind;
  KeyRequests requests;
  std::set<int> down = held_;  // A tap within one slow frame counts too.
  for (const InputEvent& event : events) {
    if (event.kind == Kind::key_up) held_.erase(event.key);
    if (is_typing) continue;
    if (event.kind == Kind::key_down) {
      held_.insert(event.key);
      down.insert(event.key);
      press(event.key, session, requests);
    }
    if (event.kind == Kind::key_down || event.kind == Kind::key_repeat) steer(event.key, session);
  }
  fly(down, seconds, session.camera());
  return requests;
}

}  // namespace twinbit::viewer
