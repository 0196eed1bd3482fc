#include "render/gpu/pipelines.h"

#include "backends/vulkan/pipelines.h"
#include "render/records.h"

namespace twinbit::detail {

extern const Shader kDrawMarkPartsShader, kDrawMarkCharactersShader, kDrawCountShader,
    kDrawListPartsShader, kDrawListCharactersShader, kDrawPartShader, kDrawPartShadowShader,
    kDrawCharacterShader, kDrawCharacterShadowShader, kDrawSolidSampleShader, kDrawSeaShader,
    kDrawSeaSampleShader, kDrawSeaSurfaceShader, kDrawOcclusionShader, kDrawCloudsShader,
    kDrawSolidsShader, kDrawWaterMirrorShader, kDrawWaterShader, kDrawBloomShader,
    kDrawDevelopShader;

namespace render {
namespace {

constexpr const char* kAction = "preparing the shaders that draw";
constexpr auto kSlots = static_cast<uint32_t>(Slot::end);
static_assert(sizeof(BatchRecord) <= kPushBytes && sizeof(FrameRecord) <= 16384);

struct Stage {
  Stage(const Card& card, VkShaderStageFlagBits kind, Shader code)
      : module(card.create(card.vk.CreateShaderModule, card.vk.DestroyShaderModule,
                           VkShaderModuleCreateInfo{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                                    nullptr, 0, code.size_bytes(), code.data()},
                           kAction)),
        info{
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, kind, module, "main"} {
  }

  Owned<VkShaderModule> module;
  VkPipelineShaderStageCreateInfo info;
};

void make_bindings(DrawPipelines& own) {
  const Card& card = own.card;
  const DrawFunctions& vk = card.vk;
  std::array<VkDescriptorSetLayoutBinding, kSlots> bindings{};
  for (uint32_t slot = 0; slot < kSlots; ++slot)
    bindings[slot] = {slot, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, kAllStages};
  bindings[0].descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  own.set_layout = card.create(
      vk.CreateDescriptorSetLayout, vk.DestroyDescriptorSetLayout,
      VkDescriptorSetLayoutCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr,
                                      0, kSlots, bindings.data()},
      kAction);
  const std::array<VkDescriptorPoolSize, 2> sizes{
      {{bindings[0].descriptorType, 1}, {bindings[1].descriptorType, kSlots - 1}}};
  own.pool = card.create(vk.CreateDescriptorPool, vk.DestroyDescriptorPool,
                         VkDescriptorPoolCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                    nullptr, 0, 1, sizes.size(), sizes.data()},
                         kAction);
  VkDescriptorSetLayout set_layout = own.set_layout;
  const VkDescriptorSetAllocateInfo wanted{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                           own.pool, 1, &set_layout};
  check_vulkan(vk.AllocateDescriptorSets(card.handle(), &wanted, &own.set), kAction);
  const VkPushConstantRange pushed{kAllStages, 0, kPushBytes};
  own.layout = card.create(vk.CreatePipelineLayout, vk.DestroyPipelineLayout,
                           VkPipelineLayoutCreateInfo{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                      nullptr, 0, 1, &set_layout, 1, &pushed},
                           kAction);
}

void make_frame_record(DrawPipelines& own) {
  const Card& card = own.card;
  const DrawFunctions& vk = card.vk;
  own.frame_buffer = card.create(vk.CreateBuffer, vk.DestroyBuffer,
                                 VkBufferCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                                    .size = sizeof(FrameRecord),
                                                    .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                                             VK_BUFFER_USAGE_TRANSFER_DST_BIT},
                                 kAction);
  VkMemoryRequirements needs{};
  vk.GetBufferMemoryRequirements(card.handle(), own.frame_buffer, &needs);
  own.frame_memory = card.allocate(needs);
  check_vulkan(vk.BindBufferMemory(card.handle(), own.frame_buffer, own.frame_memory, 0), kAction);
  const VkDescriptorBufferInfo whole{own.frame_buffer, 0, VK_WHOLE_SIZE};
  const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = own.set,
                                   .descriptorCount = 1,
                                   .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                   .pBufferInfo = &whole};
  vk.UpdateDescriptorSets(card.handle(), 1, &write, 0, nullptr);
}

/// Depth is the last attachment, and the only one that is cleared, as an H100's rasteriser writes a
/// mere 56 GB/s. All are left for shaders to read.
Owned<VkRenderPass> make_pass(const Card& card, uint32_t colors, VkFormat depth,
                              VkSampleCountFlagBits samples) {
  std::vector<VkAttachmentDescription> attachments;
  std::vector<VkAttachmentReference> uses;
  for (uint32_t index = 0; index <= colors; ++index) {
    const bool is_depth = index == colors;
    attachments.push_back(
        {.format = is_depth ? depth : kSampleFormat,
         .samples = samples,
         .loadOp = is_depth ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_DONT_CARE,
         .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
         .finalLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
    uses.push_back({index, is_depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                    : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL});
  }
  const VkSubpassDescription subpass{.colorAttachmentCount = colors,
                                     .pColorAttachments = uses.data(),
                                     .pDepthStencilAttachment = &uses.back()};
  constexpr VkPipelineStageFlags kGraphics = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
  constexpr VkPipelineStageFlags kAll = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
  constexpr VkAccessFlags kWrite = VK_ACCESS_MEMORY_WRITE_BIT;
  constexpr VkAccessFlags kAny = VK_ACCESS_MEMORY_READ_BIT | kWrite;
  const std::array<VkSubpassDependency, 2> order{
      {{VK_SUBPASS_EXTERNAL, 0, kAll, kGraphics, kWrite, kAny},
       {0, VK_SUBPASS_EXTERNAL, kGraphics, kAll, kWrite, kAny}}};
  return card.create(
      card.vk.CreateRenderPass, card.vk.DestroyRenderPass,
      VkRenderPassCreateInfo{VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, colors + 1,
                             attachments.data(), 1, &subpass, order.size(), order.data()},
      kAction);
}

Owned<VkPipeline> computing(const DrawPipelines& own, Shader code) {
  const Card& card = own.card;
  const Stage stage(card, VK_SHADER_STAGE_COMPUTE_BIT, code);
  const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .stage = stage.info,
                                         .layout = own.layout};
  VkPipeline made{};
  check_vulkan(card.vk.CreateComputePipelines(card.handle(), nullptr, 1, &info, nullptr, &made),
               kAction);
  return {card.handle(), made, card.vk.DestroyPipeline};
}

/// With no fragment shader, it draws shadows. Nearer is always greater.
Owned<VkPipeline> rasterising(const DrawPipelines& own, Shader vertex, Shader fragment = {},
                              VkCullModeFlags culled = VK_CULL_MODE_BACK_BIT) {
  const Card& card = own.card;
  const bool is_shadow = fragment.empty();
  const Stage first(card, VK_SHADER_STAGE_VERTEX_BIT, vertex);
  std::optional<Stage> second;
  std::vector stages{first.info};
  if (!is_shadow)
    stages.push_back(second.emplace(card, VK_SHADER_STAGE_FRAGMENT_BIT, fragment).info);

  const VkPipelineVertexInputStateCreateInfo no_attributes{
      VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  const VkPipelineInputAssemblyStateCreateInfo triangles{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .scissorCount = 1};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .depthClampEnable = is_shadow ? VK_TRUE : VK_FALSE,
      .cullMode = culled,
      .depthBiasEnable = is_shadow ? VK_TRUE : VK_FALSE,
      .depthBiasSlopeFactor = -1,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = static_cast<VkSampleCountFlagBits>(is_shadow ? 1 : kSamples)};
  const VkPipelineDepthStencilStateCreateInfo depth{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = VK_TRUE,
      .depthWriteEnable = VK_TRUE,
      .depthCompareOp = VK_COMPARE_OP_GREATER};
  const std::array<VkPipelineColorBlendAttachmentState, 2> unblended{
      {{.colorWriteMask = 15}, {.colorWriteMask = 15}}};
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = is_shadow ? 0u : 2u,
      .pAttachments = unblended.data()};
  const std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  const VkPipelineDynamicStateCreateInfo dynamic{
      VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0, changing.size(),
      changing.data()};
  const VkGraphicsPipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .stageCount = static_cast<uint32_t>(stages.size()),
      .pStages = stages.data(),
      .pVertexInputState = &no_attributes,
      .pInputAssemblyState = &triangles,
      .pViewportState = &viewport,
      .pRasterizationState = &raster,
      .pMultisampleState = &samples,
      .pDepthStencilState = &depth,
      .pColorBlendState = &blend,
      .pDynamicState = &dynamic,
      .layout = own.layout,
      .renderPass = is_shadow ? own.shadow_pass : own.sample_pass};
  VkPipeline made{};
  check_vulkan(card.vk.CreateGraphicsPipelines(card.handle(), nullptr, 1, &info, nullptr, &made),
               kAction);
  return {card.handle(), made, card.vk.DestroyPipeline};
}

}  // namespace

DrawPipelines::DrawPipelines(const Card& own_card) : card(own_card) {
  make_bindings(*this);
  make_frame_record(*this);
  shadow_pass = make_pass(card, 0, kShadowFormat, VK_SAMPLE_COUNT_1_BIT);
  sample_pass = make_pass(card, 2, kDepthFormat, static_cast<VkSampleCountFlagBits>(kSamples));

  parts = {computing(*this, kDrawMarkPartsShader), computing(*this, kDrawListPartsShader),
           rasterising(*this, kDrawPartShadowShader),
           rasterising(*this, kDrawPartShader, kDrawSolidSampleShader)};
  characters = {computing(*this, kDrawMarkCharactersShader),
                computing(*this, kDrawListCharactersShader),
                rasterising(*this, kDrawCharacterShadowShader),
                rasterising(*this, kDrawCharacterShader, kDrawSolidSampleShader)};
  sea = rasterising(*this, kDrawSeaShader, kDrawSeaSampleShader, VK_CULL_MODE_NONE);
  count = computing(*this, kDrawCountShader);
  sea_surface = computing(*this, kDrawSeaSurfaceShader);
  occlusion = computing(*this, kDrawOcclusionShader);
  clouds = computing(*this, kDrawCloudsShader);
  solids = computing(*this, kDrawSolidsShader);
  water_mirror = computing(*this, kDrawWaterMirrorShader);
  water = computing(*this, kDrawWaterShader);
  bloom = computing(*this, kDrawBloomShader);
  develop = computing(*this, kDrawDevelopShader);
}

void DrawPipelines::bind(Slot slot, VkImageView view, VkSampler sampler) const {
  const VkDescriptorImageInfo image{sampler, view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
  const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = set,
                                   .dstBinding = static_cast<uint32_t>(slot),
                                   .descriptorCount = 1,
                                   .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                   .pImageInfo = &image};
  card.vk.UpdateDescriptorSets(card.handle(), 1, &write, 0, nullptr);
}

}  // namespace render
}  // namespace twinbit::detail
