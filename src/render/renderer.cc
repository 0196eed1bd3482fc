// A frame: the computing device writes the sea's grids and the crowds' palettes, and hands them
// over. The card culls, rasterises shadows and then bare samples, and lights those in compute
// shaders, which costs the same however many small triangles there were.
#include <deque>

#include "core/fail.h"
#include "render/sea/ripples.h"
#include "render/sea/sea_drawing.h"
#include "render/sky/atmosphere.h"
#include "render/sky/noise.h"
#include "render/solids/crowd_drawing.h"
#include "render/solids/part_drawing.h"
#include "render/targets.h"

namespace twinbit {

using namespace detail::render;

namespace {

constexpr std::array<std::string_view, Submissions::kPasses> kPassNames{
    "cull", "shadows", "solids and sea", "light", "water", "develop"};
// The clouds' drift is a float, so their time starts afresh after this many seconds.
constexpr double kCloudCycle = 21'000;

}  // namespace

struct Renderer::Parts {
  Parts(const Card& own_card, World& own_world, const Placement& computing)
      : card(own_card),
        world(own_world),
        submissions(card),
        pipelines(card),
        samplers(card),
        handed{vulkan::Handover(card.device(), computing)} {}
  ~Parts() { submissions.outlast(); }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  GpuImage texture(Slot slot, VkSampler sampler, VkFormat format,
                   const std::vector<AnyArray>& levels) {
    GpuImage made(card, submissions, format, levels);
    pipelines.bind(slot, made.view(), sampler);
    return made;
  }

  void load_scene() {
    TextureList list;
    rigid = std::make_unique<PartDrawing>(pipelines, world.scene(), list);
    batches.push_back(&rigid->batch());
    for (const CrowdSpec& spec : world.scene().crowds)
      batches.push_back(&crowds.emplace_back(pipelines, spec, list).batch());
    const auto most_layers = static_cast<int>(card.properties.limits.maxImageArrayLayers);
    textures = texture(Slot::textures, samplers.anisotropic, VK_FORMAT_R8G8B8A8_SRGB,
                       with_mipmaps(list.layers(most_layers)));
    noise = texture(Slot::noise, samplers.repeating, VK_FORMAT_R8G8B8A8_UNORM,
                    with_mipmaps(noise_picture()));
    ripples = texture(Slot::ripples, samplers.repeating, VK_FORMAT_R16G16B16A16_SFLOAT,
                      {ripple_picture()});
  }

  vulkan::TimelinePoint compute(dvec3 eye) {
    for (size_t index = 0; index < crowds.size(); ++index) {
      if (!crowds[index].has_room_for(world.crowds()[index].crowd())) submissions.wait();
    }
    handed.views.clear();
    handed.handover.begin(submissions.last());
    sea->compute(handed, world, eye, frame);
    for (size_t index = 0; index < crowds.size(); ++index)
      crowds[index].compute(handed, world.crowds()[index].crowd());
    return handed.handover.finish(handed.views);
  }

  void cull(const Recorder& recorder) const {
    recorder.update(pipelines.frame_record(), std::as_bytes(std::span(&frame, 1)));
    sea->update(recorder);
    rigid->update(recorder);
    for (const Batch::Step step : {Batch::Step::mark, Batch::Step::count, Batch::Step::list}) {
      recorder.barrier();
      for (const Batch* batch : batches) batch->cull(recorder, step);
    }
    sea->prepare(recorder);
  }

  void record(const Recorder& recorder) {
    cull(recorder);
    submissions.end_pass();

    targets->begin_shadows(recorder);
    for (int cascade = 0; cascade < kCascades; ++cascade) {
      targets->choose_cascade(recorder, cascade);
      for (const Batch* batch : batches) batch->draw(recorder, 1 + cascade);
    }
    recorder.end_pass();
    submissions.end_pass();

    targets->begin_samples(recorder);
    for (const Batch* batch : batches) batch->draw(recorder, 0);
    sea->draw(recorder);
    recorder.end_pass();
    submissions.end_pass();

    recorder.dispatch_over(pipelines.occlusion, frame.size);
    recorder.dispatch_over(pipelines.clouds, (frame.size + 1) / 2);
    recorder.barrier();
    recorder.dispatch_over(pipelines.solids, frame.size);
    submissions.end_pass();
    recorder.dispatch_over(pipelines.water_mirror, frame.size);
    recorder.barrier();
    recorder.dispatch_over(pipelines.water, frame.size);
    submissions.end_pass();
    targets->develop(recorder, options.order);
    submissions.end_pass();
  }

  const Card& card;
  World& world;
  Submissions submissions;
  DrawPipelines pipelines;
  Samplers samplers;
  Handed handed;
  RenderOptions options;
  FrameRecord frame{};
  bool has_picture = false;

  std::unique_ptr<Targets> targets;
  GpuImage textures, noise, ripples, sky;
  std::unique_ptr<SeaDrawing> sea;
  std::unique_ptr<PartDrawing> rigid;
  std::deque<CrowdDrawing> crowds;
  std::vector<const Batch*> batches;
};

Renderer::Renderer(const Graphics& graphics, World& world, const RenderOptions& options,
                   const Placement& computing)
    : parts_(std::make_unique<Parts>(graphics.parts(), world, computing)) {
  set_options(options);
  set_sun(world.scene().sun);
  parts_->load_scene();
  world.ocean().move_to(parts_->handed.where());
}

Renderer::~Renderer() {
  try {
    parts_->world.ocean().move_to(Device::cpu());
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the foam's next step says why.
  }
}

void Renderer::set_options(const RenderOptions& options) {
  Parts& own = *parts_;
  wait();
  const ivec2 size(options.width, options.height);
  std::unique_ptr<SeaDrawing> sea;
  if (!own.sea || options.sea_grid != own.options.sea_grid)
    sea = std::make_unique<SeaDrawing>(own.card, own.world, options.sea_grid);
  if (!own.targets || size != own.frame.size) {
    own.targets = std::make_unique<Targets>(own.pipelines, size);
    own.targets->bind(own.pipelines, own.samplers);
    own.targets->describe(own.frame);
    own.has_picture = false;
  }
  if (sea) own.sea = std::move(sea);
  if (options.order != own.options.order) own.has_picture = false;
  own.options = options;
}

void Renderer::set_sun(const Sun& sun) {
  const Atmosphere atmosphere = atmosphere_under(sun);
  parts_->sky = parts_->texture(Slot::sky, parts_->samplers.clamped, VK_FORMAT_R16G16B16A16_SFLOAT,
                                {atmosphere.sky});
  parts_->frame.light = atmosphere.light;
}

void Renderer::compute_on(const Placement& computing) {
  Parts& own = *parts_;
  wait();
  vulkan::Handover handover(own.card.device(), computing);
  own.world.ocean().move_to(handover.where());
  own.sea->drop_arrays();
  for (CrowdDrawing& crowd : own.crowds) crowd.drop_arrays();
  own.handed = {std::move(handover)};
}

const RenderOptions& Renderer::options() const {
  return parts_->options;
}

const vulkan::Handover& Renderer::handover() const {
  return parts_->handed.handover;
}

vulkan::TimelinePoint Renderer::draw(const Camera& camera) {
  Parts& own = *parts_;
  const dvec3 eye = vector_of(camera.position);
  describe_views(camera, own.frame);
  own.frame.time = static_cast<float>(std::fmod(own.world.time(), kCloudCycle));
  own.rigid->place(own.world, eye, own.frame);
  const Recorder recorder(own.card, own.pipelines, own.submissions.begin());
  const vulkan::TimelinePoint computed = own.compute(eye);
  own.record(recorder);
  const vulkan::TimelinePoint drawn = own.submissions.submit(computed);
  own.has_picture = true;
  return drawn;
}

void Renderer::wait() const {
  parts_->submissions.wait();
}

View<uint8_t> Renderer::picture() const {
  return parts_->targets->picture();
}

Array<uint8_t> Renderer::read_picture() const {
  if (!parts_->has_picture) detail::refuse("read_picture: nothing has been drawn at this size");
  wait();
  const AnyView colors = picture().to(Device::cpu()).slice(2, 0, 3);
  return (options().order == PixelOrder::bgra ? colors.flip(2) : colors).to(Device::cpu());
}

FrameReport Renderer::report() const {
  const vulkan::HandoverTimes times = handover().times();
  FrameReport report{times.compute_seconds, times.copy_seconds};
  for (size_t pass = 0; const double seconds : parts_->submissions.pass_seconds()) {
    report.passes[pass] = {kPassNames[pass], seconds};
    report.draw_seconds += seconds;
    ++pass;
  }
  return report;
}

int64_t Renderer::count_triangles() const {
  if (!parts_->has_picture) return 0;
  wait();
  int64_t triangles = parts_->sea->triangles();
  for (const Batch* batch : parts_->batches) triangles += batch->count_triangles();
  return triangles;
}

}  // namespace twinbit
