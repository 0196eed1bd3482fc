// Separable filters on Vulkan: picks the shader, and cuts the work into its tiles.
#include "image/paths.h"
#include "image/vulkan/filter_even.h"
#include "image/vulkan/filter_lines.h"
#include "image/vulkan/filter_long.h"
#include "image/vulkan/shader_axis.h"
#include "image/vulkan/shader_job.h"

namespace twinbit::detail {

extern const Shader kFilterShader;
extern const Shader kFilterBytesShader;

namespace {

// These are the shaders' own.
constexpr int kThreads = 128;
constexpr int kColumns = 32;
constexpr int kRoundRows = 16;

constexpr int64_t kVolumeScratchBytes = 32 << 20;
// Past this many loop trips, the passes go one after the other, which also gives more threads.
constexpr int64_t kMostFusedTrips = 20'000;
constexpr int kLeastByteTapsOfLines = 17;

// As in filter_work.glsl.
struct FilterWork {
  ShaderJob job;
  AxisAddresses x;
  AxisAddresses y;
  uint32_t tile_columns;
  uint32_t tile_rows;
  int32_t tile_height;
  int32_t has_alpha;
};

class FilterDispatches {
 public:
  FilterDispatches(Queue& queue, bool is_batch)
      : queue_(queue),
        traits_(as_vulkan(queue).traits()),
        is_batch_(is_batch),
        even_(queue),
        dispatches_(queue) {}

  void add(const PlanePass& pass) {
    const PassPart whole{pass.job.rows, {0, pass.job.output.width}};
    const std::optional<PassPart> middle = even_.add(pass);
    if (!middle && goes_by_lines(pass)) {
      return filter_by_lines(queue_, pass,
                             [&](const LinePass& lines) { dispatch_line_pass(queue_, lines); });
    }
    if (!middle) return add_part(pass, whole);
    for (const PassPart& edge : {PassPart{{whole.rows.begin, middle->rows.begin}, middle->columns},
                                 PassPart{{middle->rows.end, whole.rows.end}, middle->columns},
                                 PassPart{whole.rows, {0, middle->columns.begin}},
                                 PassPart{whole.rows, {middle->columns.end, whole.columns.end}}}) {
      if (edge.rows.size() > 0 && edge.columns.size() > 0) add_part(pass, edge);
    }
  }

  void run() {
    even_.run();
    dispatches_.run();
  }

 private:
  bool goes_by_lines(const PlanePass& pass) const {
    const bool is_of_bytes = pass.job.input.type == Type::uint8;
    return pays_by_lines(pass, is_of_bytes ? kLeastByteTapsOfLines : kLeastTapsOfLines,
                         is_batch_) &&
           std::max(line_pass_trips(*pass.x), line_pass_trips(*pass.y)) <= traits_.most_trips;
  }

  // Rows of a tile of filter_bytes.comp, or 0 if that does not suit the pass.
  int byte_tile_rows(const PlanePass& pass) {
    if (pass.job.input.type != Type::uint8) return 0;
    const int rows = plain_axis(queue_, *pass.y)->byte_tile_rows;
    const int64_t trips = divide_up(kByteMiddleRows, 8) * (pass.x->max_taps / 4 + 2);
    if (rows < std::min(4, pass.y->size()) || trips > kMostFusedTrips / 4) return 0;
    // They are shared among rows of threads, which come in eights.
    return rows < 8 ? rows : rows / 8 * 8;
  }

  int64_t fused_trips(const PlanePass& pass) {
    const int64_t rows = std::min<int64_t>(
        int64_t{plain_axis(queue_, *pass.y)->most_step} * (kRoundRows - 1) + pass.y->max_taps,
        pass.y->needs(pass.job.rows).size());
    return divide_up(rows, kRoundRows) * (pass.x->max_taps + 8) + 4 * pass.y->max_taps;
  }

  void add_part(const PlanePass& pass, const PassPart& part) {
    const Raster& input = pass.job.input;
    if (const int height = byte_tile_rows(pass); height > 0) {
      const int threads = std::min(traits_.most_threads / kThreads, 2) * kThreads;
      add_tiles({&kFilterBytesShader, {threads, input.channels}}, pass,
                *axis_in_fours(queue_, *pass.x), part, height);
    } else if (fused_trips(pass) <= kMostFusedTrips) {
      add_tiles({&kFilterShader,
                 {kThreads, shader_type(input.type), input.channels},
                 input.type == Type::float32},
                pass, *plain_axis(queue_, *pass.x), part, kRoundRows);
    } else {
      run_long_filter(queue_, pass);
    }
  }

  // The shader sees the part as a whole result, whose taps begin further on.
  void add_tiles(const Program& program, const PlanePass& pass, const ShaderAxis& x,
                 const PassPart& part, int height) {
    Job job = pass.job;
    job.rows = part.rows;
    job.output.first += part.columns.begin * job.output.pixel_step;
    job.output.width = static_cast<int>(part.columns.size());
    FilterWork work{{queue_, job},
                    x.use(queue_),
                    plain_axis(queue_, *pass.y)->use(queue_),
                    static_cast<uint32_t>(divide_up(job.output.width, kColumns)),
                    static_cast<uint32_t>(divide_up(job.rows.size(), height)),
                    height,
                    pass.premultiplied ? 1 : 0};
    work.x.taps += part.columns.begin * sizeof(Taps);
    dispatches_.add(program, work, job.planes.size() * work.tile_columns * work.tile_rows);
  }

  Queue& queue_;
  const GpuTraits& traits_;
  bool is_batch_;
  EvenFilters even_;
  Dispatches<FilterWork> dispatches_;
};

}  // namespace

void filter_vulkan(Queue& queue, std::span<const Task> tasks) {
  FilterDispatches dispatches(queue, tasks.size() > 1);
  filter_in_batches(
      queue, tasks, kVolumeScratchBytes, [&](const PlanePass& pass) { dispatches.add(pass); },
      [&] { dispatches.run(); });
}

}  // namespace twinbit::detail
