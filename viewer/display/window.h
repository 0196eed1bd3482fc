#pragma once

#include <vulkan/vulkan.h>

#include <memory>
#include <string>

#include "controls/input.h"

struct GLFWwindow;

namespace twinbit::viewer {

/// The connection to the display, which must outlive the window.
class Display {
 public:
  /// Throws, and says to use `render`, if there is none.
  Display();
  ~Display();
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
};

class Window {
 public:
  /// The size is multiplied by the monitor's scale.
  Window(const std::string& title, int width, int height);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  GLFWwindow* handle() const { return window_.get(); }
  VkSurfaceKHR make_surface(VkInstance instance) const;

  /// Queues what has happened, after waiting up to `seconds` for anything to. Returns whether
  /// the window needs drawing because of it.
  bool gather_events(double seconds);
  InputQueue& input() { return input_; }

  bool should_close() const;
  void close();
  bool is_minimised() const;
  VkExtent2D pixels() const;
  /// In the pointer's coordinates, which on some systems are larger than pixels.
  VkExtent2D size() const;
  /// Pixels for each of those of a 96 dpi monitor.
  float scale() const;

 private:
  static Window& of(GLFWwindow* handle);
  void listen();
  void push(InputEvent event);

  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
  InputQueue input_;
  double pointer_x_ = 0, pointer_y_ = 0;
  bool is_damaged_ = true;
};

}  // namespace twinbit::viewer
