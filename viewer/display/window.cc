#include "display/window.h"

#include <GLFW/glfw3.h>

#include <stdexcept>
#include <utility>

namespace twinbit::viewer {
namespace {

using Kind = InputEvent::Kind;

std::string last_problem() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "no cause is given";
}

GLFWwindow* open_window(const std::string& title, int width, int height) {
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Twinbit");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "twinbit-view");
  GLFWwindow* const window = glfwCreateWindow(width, height, title.c_str(), nullptr, nullptr);
  if (window == nullptr) throw std::runtime_error("cannot open a window: " + last_problem());
  return window;
}

VkExtent2D measure(void (*get)(GLFWwindow*, int*, int*), GLFWwindow* window) {
  int width = 0, height = 0;
  get(window, &width, &height);
  return {static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
}

}  // namespace

Display::Display() {
  if (glfwInit() == GLFW_TRUE) return;
  throw std::runtime_error("there is no display to open a window on (" + last_problem() +
                           "); `twinbit render SCENE OUT.png` draws without one");
}

Display::~Display() {
  glfwTerminate();
}

Window::Window(const std::string& title, int width, int height)
    : window_(open_window(title, width, height), glfwDestroyWindow) {
  glfwSetWindowUserPointer(handle(), this);
  glfwGetCursorPos(handle(), &pointer_x_, &pointer_y_);
  listen();
}

VkSurfaceKHR Window::make_surface(VkInstance instance) const {
  VkSurfaceKHR surface = nullptr;
  if (glfwCreateWindowSurface(instance, handle(), nullptr, &surface) != VK_SUCCESS) {
    throw std::runtime_error("Vulkan cannot draw in this window (" + last_problem() +
                             "); `twinbit render` needs none");
  }
  return surface;
}

bool Window::gather_events(double seconds) {
  seconds > 0 ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
  return std::exchange(is_damaged_, false) || !input_.empty();
}

bool Window::should_close() const {
  return glfwWindowShouldClose(handle()) != 0;
}

void Window::close() {
  glfwSetWindowShouldClose(handle(), GLFW_TRUE);
}

bool Window::is_minimised() const {
  const VkExtent2D extent = pixels();
  return glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) != 0 || extent.width == 0 ||
         extent.height == 0;
}

VkExtent2D Window::pixels() const {
  return measure(glfwGetFramebufferSize, handle());
}

VkExtent2D Window::size() const {
  return measure(glfwGetWindowSize, handle());
}

float Window::scale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle(), &scale, nullptr);
  return scale;
}

Window& Window::of(GLFWwindow* handle) {
  return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

void Window::listen() {
  glfwSetCursorPosCallback(handle(), [](GLFWwindow* window, double x, double y) {
    of(window).pointer_x_ = x;
    of(window).pointer_y_ = y;
    of(window).push({.kind = Kind::move});
  });
  glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int button, int action, int mods) {
    if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
    of(window).push({.kind = action == GLFW_PRESS ? Kind::press : Kind::release,
                     .button = static_cast<Button>(button),
                     .shift = (mods & GLFW_MOD_SHIFT) != 0});
  });
  glfwSetScrollCallback(handle(), [](GLFWwindow* window, double, double notches) {
    of(window).push({.kind = Kind::scroll, .notches = notches});
  });
  glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int, int action, int) {
    const Kind held = action == GLFW_PRESS ? Kind::key_down : Kind::key_repeat;
    of(window).push({.kind = action == GLFW_RELEASE ? Kind::key_up : held, .key = key});
  });
  const auto damage = [](GLFWwindow* window, auto...) { of(window).is_damaged_ = true; };
  glfwSetWindowRefreshCallback(handle(), damage);
  glfwSetFramebufferSizeCallback(handle(), damage);
  glfwSetWindowIconifyCallback(handle(), damage);
  glfwSetWindowContentScaleCallback(handle(), damage);
}

void Window::push(InputEvent event) {
  event.x = pointer_x_;
  event.y = pointer_y_;
  input_.push(event);
}

}  // namespace twinbit::viewer
