#include "viewer.h"

#include <chrono>

#include "controls/gestures.h"
#include "controls/pace.h"
#include "display/overlay.h"
#include "keyboard.h"
#include "panel/panels.h"
#include "print/terminal.h"
#include "render/picture_options.h"

namespace twinbit::viewer {
namespace {

/// ImGui takes this many frames to settle its layout after a change.
constexpr int kFramesAfterChange = 3;

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class Loop {
 public:
  Loop(const Graphics& graphics, Window& window, Presenter& presenter, Session& session)
      : graphics_(graphics), window_(window), presenter_(presenter), session_(session) {}

  // Nothing is drawn while the window is minimised, or while time is stopped and nothing happens.
  void run() {
    while (!window_.should_close()) {
      const bool has_events = window_.gather_events(is_at_rest() ? FileWatch::kInterval : 0);
      if (session_.reload_if_changed(now()) || has_events) frames_owed_ = kFramesAfterChange;
      if (!is_at_rest()) draw_frame();
    }
  }

 private:
  bool is_at_rest() const {
    return window_.is_minimised() ||
           (session_.is_paused() && frames_owed_ == 0 && !keyboard_.is_any_held());
  }

  void draw_frame() {
    const double start = now();
    if (!overlay_ || overlay_->scale() != window_.scale()) {
      overlay_.reset();
      overlay_ = std::make_unique<Overlay>(graphics_, window_, presenter_);
    }
    const std::optional<VkExtent2D> size = presenter_.acquire();
    if (!size) return;
    session_.fit_picture(*size);
    const double seconds = pace_.tick(now());
    const KeyRequests requests = take_input(seconds);

    Renderer& renderer = session_.stage().renderer;
    const vulkan::Traffic before = vulkan::traffic();
    const double host_start = now();
    session_.advance(seconds);
    const vulkan::TimelinePoint whole = renderer.draw(session_.camera().camera());
    const double host_seconds = now() - host_start;
    presenter_.present(renderer.picture(), whole,
                       [&](VkCommandBuffer commands) { overlay_->record(commands); });
    const vulkan::Traffic after = vulkan::traffic();
    panels_.graph().add({renderer.report(),
                         host_seconds,
                         now() - start,
                         {after.uploaded - before.uploaded, after.downloaded - before.downloaded}});

    frames_owed_ = std::max(frames_owed_ - 1, 0);
    if (requests.saves_picture) session_.save_picture();
    if (requests.quits) window_.close();
  }

  KeyRequests take_input(double seconds) {
    const std::vector<InputEvent> events = window_.input().take_frame();
    overlay_->begin(events);
    const VkExtent2D size = window_.size();
    for (const InputEvent& event : events) {
      if (gestures_.handle(event, overlay_->has_pointer(), size.height, session_.camera())) {
        session_.click(ray_through(session_.camera().camera(), event.x, event.y,
                                   static_cast<int>(size.width), static_cast<int>(size.height)));
      }
    }
    const KeyRequests requests =
        keyboard_.handle(events, overlay_->has_keyboard(), seconds, session_);
    if (requests.toggles_panel) panels_.toggle();
    panels_.show(session_);
    overlay_->end();
    return requests;
  }

  const Graphics& graphics_;
  Window& window_;
  Presenter& presenter_;
  Session& session_;
  std::unique_ptr<Overlay> overlay_;
  Panels panels_;
  Gestures gestures_;
  Keyboard keyboard_;
  Pace pace_;
  int frames_owed_ = kFramesAfterChange;
};

}  // namespace

void view(const cli::ViewSettings& settings) {
  const Display display;
  settings.device.placement();  // This refuses a name that is no device, or no split.
  const Graphics graphics({.beside = cli::named_card(settings.device), .presents = true});
  SceneSource source(settings.scene, settings.time,
                     Device::open("cpu", settings.device.device_options()));
  std::unique_ptr<World> world = source.load();
  Computers computers = find_computers(graphics, settings.device);

  RenderOptions options = settings.picture;
  Window window(cli::plain_text(settings.scene.filename().string()) + " - Twinbit", options.width,
                options.height);
  Presenter presenter(graphics, window);
  options.order = presenter.order();
  Session session(graphics, presenter, source, std::move(world), std::move(computers), options);
  session.notices().tell("drawing on " + graphics.adopted().device().description());
  if (settings.paused) session.toggle_pause();
  Loop(graphics, window, presenter, session).run();
}

}  // namespace twinbit::viewer
