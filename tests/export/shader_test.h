#pragma once

#include "backends/own_vulkan.h"

#define FIND(name) reinterpret_cast<PFN_vk##name>(real_function(handles.instance, "vk" #name))

namespace twinbit::test {

/// Runs a shader as any Vulkan program would: with a descriptor set, and no float controls.
class ShaderTest : public OwnVulkan {
 protected:
  /// `arrays` are bound in their order, and the last is the result. A group is of 64 threads.
  AnyArray run(std::span<const uint32_t> shader, const std::vector<AnyView>& arrays,
               uint32_t threads) const {
    const vulkan::AdoptedDevice adopted(handles);
    std::vector<AnyArray> buffers;
    buffers.reserve(arrays.size());
    for (const AnyView& array : arrays) buffers.push_back(array.to(adopted.device()));
    const auto count = static_cast<uint32_t>(buffers.size());
    const Owned<VkDescriptorSetLayout> set_layout = make_set_layout(count);
    const VkDescriptorSetLayout sets[] = {set_layout};
    const Owned<VkPipelineLayout> layout =
        make(vk().CreatePipelineLayout, vk().DestroyPipelineLayout,
             {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, sets});
    const Owned<VkPipeline> pipeline = make_pipeline(shader, layout);
    const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, count};
    const Owned<VkDescriptorPool> pool =
        make(FIND(CreateDescriptorPool), FIND(DestroyDescriptorPool),
             {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size});
    dispatch(adopted, pipeline, layout, make_set(pool, set_layout, buffers), threads / 64);
    return buffers.back().to(Device::cpu());
  }

 private:
  template <class Handle>
  using Owned = detail::Owned<Handle>;

  template <class Info, class Handle>
  Owned<Handle> make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*,
                                        Handle*),
                     typename Owned<Handle>::Destroy destroy, const Info& info) const {
    Handle handle{};
    detail::check_vulkan(create(handles.device, &info, nullptr, &handle), "making an object");
    return {handles.device, handle, destroy};
  }

  Owned<VkDescriptorSetLayout> make_set_layout(uint32_t count) const {
    std::vector<VkDescriptorSetLayoutBinding> bindings(count);
    for (uint32_t index = 0; index < count; ++index)
      bindings[index] = {index, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT};
    return make(
        FIND(CreateDescriptorSetLayout), FIND(DestroyDescriptorSetLayout),
        {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, count, bindings.data()});
  }

  Owned<VkPipeline> make_pipeline(std::span<const uint32_t> shader, VkPipelineLayout layout) const {
    const Owned<VkShaderModule> module = make(vk().CreateShaderModule, vk().DestroyShaderModule,
                                              {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr,
                                               0, shader.size_bytes(), shader.data()});
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0,
                  VK_SHADER_STAGE_COMPUTE_BIT, module, "main"},
        .layout = layout};
    VkPipeline pipeline{};
    detail::check_vulkan(
        vk().CreateComputePipelines(handles.device, {}, 1, &info, nullptr, &pipeline),
        "making the pipeline");
    return {handles.device, pipeline, vk().DestroyPipeline};
  }

  VkDescriptorSet make_set(VkDescriptorPool pool, VkDescriptorSetLayout layout,
                           std::span<const AnyArray> buffers) const {
    const VkDescriptorSetAllocateInfo wanted{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                             nullptr, pool, 1, &layout};
    VkDescriptorSet set{};
    detail::check_vulkan(FIND(AllocateDescriptorSets)(handles.device, &wanted, &set),
                         "making the set");
    for (uint32_t index = 0; index < buffers.size(); ++index) {
      const vulkan::Place place = vulkan::place_of(buffers[index]);
      const VkDescriptorBufferInfo range{place.buffer, place.offset,
                                         static_cast<VkDeviceSize>(buffers[index].bytes())};
      const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                       .dstSet = set,
                                       .dstBinding = index,
                                       .descriptorCount = 1,
                                       .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                       .pBufferInfo = &range};
      FIND(UpdateDescriptorSets)(handles.device, 1, &write, 0, nullptr);
    }
    return set;
  }

  static void add_barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                              VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vk().CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                            VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                            &all, 0, nullptr, 0, nullptr);
  }

  void dispatch(const vulkan::AdoptedDevice& adopted, VkPipeline pipeline, VkPipelineLayout layout,
                VkDescriptorSet set, uint32_t groups) const {
    const Owned<VkCommandPool> pool = make(vk().CreateCommandPool, vk().DestroyCommandPool,
                                           {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO});
    const VkCommandBufferAllocateInfo wanted{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             nullptr, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    VkCommandBuffer commands = nullptr;
    detail::check_vulkan(vk().AllocateCommandBuffers(handles.device, &wanted, &commands),
                         "recording");
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    detail::check_vulkan(vk().BeginCommandBuffer(commands, &begin), "recording");
    add_barrier(commands);
    vk().CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    const auto bind_sets = FIND(CmdBindDescriptorSets);
    bind_sets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, nullptr);
    vk().CmdDispatch(commands, groups, 1, 1);
    add_barrier(commands);
    detail::check_vulkan(vk().EndCommandBuffer(commands), "recording");

    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands};
    VkQueue queue = nullptr;
    vk().GetDeviceQueue(handles.device, 0, 0, &queue);
    const std::unique_lock lock = adopted.lock_queue();
    detail::check_vulkan(vk().QueueSubmit(queue, 1, &info, nullptr), "submitting");
    detail::check_vulkan(FIND(QueueWaitIdle)(queue), "waiting");
  }
};

}  // namespace twinbit::test

#undef FIND
