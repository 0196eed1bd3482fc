#include "backends/vulkan/dispatches.h"
#include "kernel/run/kernel_plan.h"

namespace twinbit::formula::detail {
namespace {

// What every device allows along each axis.
constexpr int64_t kMostGroups = 65535;

void check_limits(const Kernel& kernel, int threads, VulkanQueue& queue) {
  const GpuTraits& traits = queue.traits();
  if (threads > traits.most_threads || kernel.shared_bytes > traits.shared_bytes) {
    refuse("{}: its groups have {} threads and {} bytes of shared memory, but {} allows {} and {}",
           kernel.name, threads, kernel.shared_bytes, queue.device().name(), traits.most_threads,
           traits.shared_bytes);
  }
}

void dispatch(VulkanQueue& queue, const Program& program, const Kernel& kernel, const Words& words,
              const std::array<uint32_t, 3>& groups) {
  struct {
    uint64_t further;
    std::array<int32_t, kPushedWords> words;
  } pushed{};
  static_assert(sizeof pushed == kPushBytes);
  const auto word = [&](int number) { return words[number]; };
  const size_t first_count = std::min<size_t>(kernel.shader_words.size(), kPushedWords);
  std::ranges::transform(kernel.shader_words.first(first_count), pushed.words.begin(), word);
  if (const std::span<const int> rest = kernel.shader_words.subspan(first_count); !rest.empty()) {
    const Commands::Parameters memory = queue.parameters(static_cast<int64_t>(rest.size_bytes()));
    std::ranges::transform(rest, reinterpret_cast<int32_t*>(memory.mapped), word);
    pushed.further = memory.address;
  }
  queue.dispatch(program, std::as_bytes(std::span(&pushed, 1)), groups);
}

void run_task(VulkanQueue& queue, const Task& task) {
  const Kernel& kernel = plan_of(task).kernel();
  Scratch scratch(queue);
  Words words;
  plan_of(task).fill(
      task, scratch, [&](const void* pointer) { return queue.address_of(pointer); }, words);
  const std::array<int, 2> block =
      block_for(kernel, words, queue.traits().most_threads >= 256 ? 256 : 128);
  check_limits(kernel, block[0] * block[1], queue);

  const bool counts_trips = kernel.has_loops && queue.traits().most_trips <= INT32_MAX;
  int32_t was_cut_short = 0;
  int32_t* const flag = counts_trips ? scratch.take<int32_t>(1) : nullptr;
  if (counts_trips) {
    queue.upload(&was_cut_short, flag, sizeof was_cut_short);
    set_address(words, kFaultWord, queue.address_of(flag));
  }
  const Program program{
      &kernel.spirv,
      {block[0], block[1], kernel.has_fma && queue.fuses(Type::float32),
       counts_trips ? static_cast<int32_t>(queue.traits().most_trips) : 0, is_wide(kernel, words)},
      true};
  for_each_launch(kernel, words, block, {kMostGroups, kMostGroups, kMostGroups},
                  [&](const std::array<uint32_t, 3>& groups) {
                    dispatch(queue, program, kernel, words, groups);
                  });

  if (counts_trips) queue.download(flag, &was_cut_short, sizeof was_cut_short);
  if (was_cut_short != 0) {
    fail(ErrorKind::device_fault,
         "{}: the results are not to be used, as {} stops a thread after about {} loop trips; use "
         "the cpu "
         "device, or cut the loops into several launches",
         kernel.name, queue.device().name(), queue.traits().most_trips);
  }
}

}  // namespace

int vulkan_shared_bytes(Queue& queue) {
  return as_vulkan(queue).traits().shared_bytes;
}

void kernel_vulkan(Queue& queue, std::span<const Task> tasks) {
  for (const Task& task : tasks) run_task(as_vulkan(queue), task);
}

}  // namespace twinbit::formula::detail
