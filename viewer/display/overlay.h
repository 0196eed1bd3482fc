#pragma once

#include <span>

#include "display/presenter.h"

namespace twinbit::viewer {

/// Dear ImGui, joined to the window and to Vulkan. There is one at a time.
class Overlay {
 public:
  /// Its letters are made for the window's present scale. All three must outlive it.
  Overlay(const Graphics& graphics, const Window& window, Presenter& presenter);
  ~Overlay();
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;

  float scale() const { return scale_; }

  /// ImGui's widgets are called between these two.
  void begin(std::span<const InputEvent> events);
  void end();
  void record(VkCommandBuffer commands) const;

  /// These hold from `begin` on.
  bool has_pointer() const;
  bool has_keyboard() const;

 private:
  /// Calls a function when it is destroyed.
  using Ending = std::shared_ptr<void>;

  const Presenter& presenter_;
  float scale_;
  Owned<VkDescriptorPool> descriptors_;
  Ending context_, platform_, renderer_;
  std::optional<InputEvent> pointer_;
  std::array<bool, 3> is_down_{};
};

}  // namespace twinbit::viewer
