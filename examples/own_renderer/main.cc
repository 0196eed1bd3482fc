// A program with a VkDevice and a pipeline of its own draws a sea that any device computes. Its
// vertex shader reads the computed grid where it lies. Only this file knows of Twinbit.
//
//     own_renderer cuda sea.png
#include <iostream>

#include "renderer.h"
#include "twinbit/handover.h"
#include "twinbit/io.h"
#include "twinbit/sea.h"

using namespace twinbit;

namespace {

constexpr int kSide = 256;  // In vertices.
constexpr uint64_t kFrames = 4;

const char* name_of(vulkan::Route route) {
  if (route == vulkan::Route::upload) return "by uploads";
  return route == vulkan::Route::shared_memory ? "in shared memory" : "on the drawing device";
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) {
    std::cerr << "usage: own_renderer DEVICE OUT\n";
    return 2;
  }
  const Gpu gpu(vulkan::sharing_extensions());
  const vulkan::AdoptedDevice adopted({*gpu.instance, gpu.card, *gpu.device,
                                       &static_cast<const VkDeviceCreateInfo&>(gpu.create_info),
                                       gpu.family});
  vulkan::Handover handover(adopted.device(), Placement::parse(argv[1]));
  const vulkan::HandedArray vertices = handover.make(Type::float32, {kSide, kSide, 6});

  const Array<uint8_t> pixels({Renderer::kHeight, Renderer::kWidth, 4}, adopted.device());
  const vulkan::Place picture = vulkan::place_of(pixels);
  const Renderer renderer(gpu, {vertices.drawn.address, kSide}, picture.buffer, picture.offset);

  const Sea sea({.spectra = {{.significant_height = 2, .peak_period = 5}}});
  for (uint64_t frame = 0; frame < kFrames; ++frame) {
    // The renderer's semaphore counts the frames that it has drawn.
    handover.begin(vulkan::TimelinePoint{renderer.frames_drawn(), frame});
    sea_grid(handover.where(), sea, {.x1 = 80, .z1 = 80}, static_cast<double>(frame) / 60,
             vertices.written);
    const vulkan::TimelinePoint ready = handover.finish(vertices.written);

    const std::unique_lock lock = adopted.lock_queue();
    renderer.draw(ready.semaphore, ready.value, frame + 1);
  }
  renderer.wait_for(kFrames);

  write_image(argv[2], {.pixels = pixels});
  std::cout << "Handed over " << name_of(handover.route()) << ". The picture's hash is " << std::hex
            << hash(pixels) << ".\n";
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
