#include "image/vulkan/filter_lines.h"

#include "image/vulkan/shader_axis.h"
#include "image/vulkan/shader_job.h"

namespace twinbit::detail {

extern const Shader kFilterLinesShader;

namespace {

// These two are as in filter_lines.comp.
struct ShaderLines {
  ShaderLines(Queue& queue, const PixelLines& lines)
      : origin(static_cast<int64_t>(as_vulkan(queue).address_of(lines.first)) -
               lines.first_pixel * lines.pixel_step),
        steps{lines.plane_step, lines.line_step, lines.pixel_step, lines.channel_step} {}

  int64_t origin;
  std::array<int64_t, 4> steps;
};

struct LineWork {
  ShaderLines source;
  ShaderLines result;
  AxisAddresses axis;
  LineCut cut;
};

}  // namespace

int64_t line_pass_trips(const FilterAxis& axis) {
  // A driver may leave the short loops within a round, or within an input, rolled.
  constexpr int64_t kTripsOfInput = 64;
  return kTripsOfInput *
         (axis.max_taps + LineCut::kTeams * (step_of(axis) + LineCut::kRoundPixels * 2));
}

void dispatch_line_pass(Queue& queue, const LinePass& pass) {
  Dispatches<LineWork> dispatches(queue);
  dispatches.add({&kFilterLinesShader,
                  {LineCut::kThreads, shader_type(pass.type), pass.channels, pass.run},
                  pass.type == Type::float32},
                 {{queue, pass.source},
                  {queue, pass.result},
                  plain_axis(queue, *pass.axis)->use(queue),
                  pass.cut},
                 pass.groups);
  dispatches.run();
}

}  // namespace twinbit::detail
