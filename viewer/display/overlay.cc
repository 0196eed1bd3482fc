#include "display/overlay.h"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_vulkan.h>
#include <imgui.h>

#include <algorithm>

#include "panel/style.h"

namespace twinbit::viewer {
namespace {

Owned<VkDescriptorPool> make_pool_for_font(VkDevice device) {
  const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1};
  return make(device, vkCreateDescriptorPool, vkDestroyDescriptorPool,
              {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
               .flags = VK_DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT,
               .maxSets = 1,
               .poolSizeCount = 1,
               .pPoolSizes = &size});
}

}  // namespace

Overlay::Overlay(const Graphics& graphics, const Window& window, Presenter& presenter)
    : presenter_(presenter),
      scale_(window.scale()),
      descriptors_(make_pool_for_font(graphics.handles().device)) {
  IMGUI_CHECKVERSION();
  context_ = Ending(ImGui::CreateContext(), ImGui::DestroyContext);
  ImGui::GetIO().IniFilename = nullptr;
  const auto width_of = [](VkExtent2D extent) {
    return static_cast<float>(std::max(extent.width, 1u));
  };
  apply_style(scale_, width_of(window.pixels()) / width_of(window.size()));

  ImGui_ImplGlfw_InitForVulkan(window.handle(), true);
  platform_ = Ending(nullptr, [](void*) { ImGui_ImplGlfw_Shutdown(); });

  const vulkan::Handles& handles = graphics.handles();
  ImGui_ImplVulkan_InitInfo info{
      .Instance = handles.instance,
      .PhysicalDevice = handles.physical_device,
      .Device = handles.device,
      .QueueFamily = handles.queue_family,
      .Queue = presenter.queue(),
      .DescriptorPool = descriptors_.get(),
      .MinImageCount = Presenter::kFramesUnderWay,
      .ImageCount = Presenter::kFramesUnderWay,  // Of sets of vertex buffers, in truth.
      .MSAASamples = VK_SAMPLE_COUNT_1_BIT,
      .CheckVkResultFn = [](VkResult result) { check(result, "drawing the panel"); }};
  ImGui_ImplVulkan_Init(&info, presenter.pass());
  renderer_ = Ending(nullptr, [](void*) { ImGui_ImplVulkan_Shutdown(); });
  presenter.run(ImGui_ImplVulkan_CreateFontsTexture);
  ImGui_ImplVulkan_DestroyFontUploadObjects();
}

Overlay::~Overlay() {
  presenter_.wait();
}

void Overlay::begin(std::span<const InputEvent> events) {
  ImGui_ImplVulkan_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  // The back end has asked where the pointer is now, which may be ahead of the events.
  for (const InputEvent& event : events) {
    pointer_ = event;
    if (event.kind == InputEvent::Kind::press || event.kind == InputEvent::Kind::release)
      is_down_[static_cast<size_t>(event.button)] = event.kind == InputEvent::Kind::press;
  }
  ImGuiIO& io = ImGui::GetIO();
  if (pointer_) io.MousePos = {static_cast<float>(pointer_->x), static_cast<float>(pointer_->y)};
  std::ranges::copy(is_down_, io.MouseDown);
  ImGui::NewFrame();
}

void Overlay::end() {
  ImGui::Render();
}

void Overlay::record(VkCommandBuffer commands) const {
  ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), commands);
}

bool Overlay::has_pointer() const {
  return ImGui::GetIO().WantCaptureMouse;
}

bool Overlay::has_keyboard() const {
  return ImGui::GetIO().WantTextInput;
}

}  // namespace twinbit::viewer
