// Separable filters on Vulkan: picks the shader, and gives it its tables.
#include <unordered_map>

#include "core/device_table.h"
#include "core/scratch.h"
#include "image/filter_passes.h"
#include "image/paths.h"
#include "image/vulkan/shader_job.h"

namespace twinbit::detail {

extern const Shader kFilterShader;
extern const Shader kFilterBytesShader;

namespace {

// These are the shaders' own.
constexpr int kThreads = 128;
constexpr int kColumns = 32;
constexpr int kRoundRows = 16;
constexpr int kByteColumns = 64;
constexpr int kByteMiddleRows = 60;

constexpr int kMostByteTileRows = 128;
constexpr int64_t kVolumeScratchBytes = 32 << 20;
// Past this many loop trips, the passes go one after the other, which also gives more threads.
constexpr int64_t kMostFusedTrips = 20'000;

// As in filter_work.glsl.
struct FilterWork {
  ShaderJob job;
  std::array<uint64_t, 2> x;
  std::array<uint64_t, 2> y;
  uint32_t tile_columns;
  uint32_t tile_rows;
  int32_t tile_height;
  int32_t premultiplies;
  int32_t unpremultiplies;
};

struct ShaderAxis {
  DeviceTable<Taps> taps;
  DeviceTable<int32_t> weights;
  int most_step;       // Between the first taps of neighbouring outputs.
  int byte_tile_rows;  // How many outputs, from any on, fit the middle rows of filter_bytes.comp.

  int64_t bytes() const { return taps.bytes() + weights.bytes(); }
};

ShaderAxis plain_axis(Queue& queue, const FilterAxis& axis) {
  int most_step = 0;
  int tile_rows = kMostByteTileRows;
  for (int output = 0; output < axis.size(); ++output) {
    if (output > 0)
      most_step = std::max(most_step, axis.taps[output].first - axis.taps[output - 1].first);
    while (tile_rows > 0 &&
           axis.needs({output, std::min(output + tile_rows, axis.size())}).size() > kByteMiddleRows)
      --tile_rows;
  }
  return {{queue, axis.taps}, {queue, axis.weights}, most_step, tile_rows};
}

// `count` and `weights` are in fours, and `first` is a multiple of 4.
ShaderAxis axis_in_fours(Queue& queue, const FilterAxis& axis) {
  std::vector<Taps> all_fours;
  std::vector<int32_t> weights;
  std::unordered_map<int64_t, int32_t> fours_of;
  for (const Taps& taps : axis.taps) {
    const int lead = taps.first % 4;
    const auto count = static_cast<int32_t>(divide_up(lead + taps.count, 4));
    const auto [known, is_new] =
        fours_of.try_emplace(int64_t{taps.weights} * 4 + lead, weights.size() / 4);
    if (is_new) {
      weights.resize(weights.size() + size_t{4} * count);
      std::copy_n(axis.weights.begin() + taps.weights, taps.count,
                  weights.end() - 4 * count + lead);
    }
    all_fours.push_back({taps.first - lead, count, known->second});
  }
  return {{queue, all_fours}, {queue, weights}};
}

class FilterDispatches {
 public:
  explicit FilterDispatches(Queue& queue) : queue_(queue), dispatches_(queue) {}

  void add(const PlanePass& pass) {
    const int byte_rows =
        pass.job.input.type == Type::uint8 ? table(*pass.y, false)->byte_tile_rows : 0;
    const int64_t byte_trips = kByteMiddleRows / 4 * (pass.x->max_taps / 4 + 2);
    if (byte_rows >= std::min(4, pass.y->size()) && byte_trips <= kMostFusedTrips / 4) {
      const int threads =
          std::min(as_vulkan(queue_).traits().most_threads / kThreads, 2) * kThreads;
      // The tile's rows are shared among rows of threads, 8 or 16 of them.
      const int height = byte_rows < 8 ? byte_rows : byte_rows / 8 * 8;
      add_tiles({&kFilterBytesShader, {threads, pass.job.input.channels}},
                work_for(pass, true, kByteColumns, height), pass.job, 0);
    } else if (trips_of(pass) <= kMostFusedTrips || pass.x->is_identity || pass.y->is_identity) {
      add_plain(pass, work_for(pass, false, kColumns, kRoundRows));
    } else {
      run_apart(pass);
    }
  }

  void run() { dispatches_.run(); }

 private:
  std::shared_ptr<const ShaderAxis> table(const FilterAxis& axis, bool in_fours) {
    return queue_.tables().get<ShaderAxis>({axis.id, in_fours ? 1 : 0}, [&] {
      return in_fours ? axis_in_fours(queue_, axis) : plain_axis(queue_, axis);
    });
  }

  std::array<uint64_t, 2> addresses(const FilterAxis& axis, bool in_fours) {
    const auto found = table(axis, in_fours);
    return {as_vulkan(queue_).address_of(found->taps.use(queue_)),
            as_vulkan(queue_).address_of(found->weights.use(queue_))};
  }

  int64_t trips_of(const PlanePass& pass) {
    const int64_t rows = std::min<int64_t>(
        int64_t{table(*pass.y, false)->most_step} * (kRoundRows - 1) + pass.y->max_taps,
        pass.y->needs(pass.job.rows).size());
    return divide_up(rows, kRoundRows) * (pass.x->max_taps + 8) + 4 * pass.y->max_taps;
  }

  FilterWork work_for(const PlanePass& pass, bool in_fours, int columns, int height) {
    const int32_t has_alpha = pass.premultiplied ? 1 : 0;
    return {{queue_, pass.job},
            addresses(*pass.x, in_fours),
            addresses(*pass.y, false),
            static_cast<uint32_t>(divide_up(pass.job.output.width, columns)),
            static_cast<uint32_t>(divide_up(pass.job.rows.size(), height)),
            height,
            has_alpha,
            has_alpha};
  }

  void add_tiles(const Program& program, const FilterWork& work, const Job& job, int64_t trips) {
    dispatches_.add(program, work, job.planes.size() * work.tile_columns * work.tile_rows, trips);
  }

  void add_plain(const PlanePass& pass, const FilterWork& work) {
    const Raster& input = pass.job.input;
    add_tiles({&kFilterShader,
               {kThreads, shader_type(input.type), input.channels},
               input.type == Type::float32},
              work, pass.job, trips_of(pass));
  }

  void run_apart(const PlanePass& pass) {
    const Job& job = pass.job;
    const Region between{job.planes, pass.y->needs(job.rows)};
    Scratch scratch(queue_);
    auto* memory =
        scratch.take<std::byte>(between[0].size() * between[1].size() * job.output.row_bytes());
    const Raster middle =
        packed_raster(memory, job.output.type, between, job.output.width, job.output.channels);
    const SharedAxis same_rows = identity_axis(middle.type, between[1].end);
    const SharedAxis same_columns = identity_axis(middle.type, middle.width);

    const PlanePass along_x{Job(job.input, middle, between), pass.x, same_rows.get(),
                            pass.premultiplied};
    FilterWork work = work_for(along_x, false, kColumns, kRoundRows);
    work.unpremultiplies = 0;
    add_plain(along_x, work);
    run();
    const PlanePass along_y{Job(middle, job.output, {job.planes, job.rows}), same_columns.get(),
                            pass.y, pass.premultiplied};
    work = work_for(along_y, false, kColumns, kRoundRows);
    work.premultiplies = 0;
    add_plain(along_y, work);
    run();
  }

  Queue& queue_;
  Dispatches<FilterWork> dispatches_;
};

}  // namespace

void filter_vulkan(Queue& queue, std::span<const Task> tasks) {
  FilterDispatches dispatches(queue);
  filter_in_batches(
      queue, tasks, kVolumeScratchBytes, [&](const PlanePass& pass) { dispatches.add(pass); },
      [&] { dispatches.run(); });
}

}  // namespace twinbit::detail
