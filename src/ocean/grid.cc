// The grid's plan, and the launches that each kind of device needs for a range of its rows.
#include "core/backend.h"
#include "core/float_mode.h"
#include "core/strided.h"
#include "kernel/run/kernel_plan.h"
#include "ocean/checks.h"
#include "ocean/grid_kernels.h"
#include "ocean/sea_plan.h"
#include "ocean/views.h"
#include "ocean/wake/ring_passes.h"

namespace twinbit {
namespace {

using namespace detail;
using formula::detail::launch_alone;

constexpr int64_t kMaxSide = 1 << 24;  // A float holds any index.
// A row's table takes 64 bytes for each wave. A CPU's slab of them should stay in its cache.
constexpr int64_t kCpuSlabRows = 24;
// As many tiles as an H100 works on at once. A few rounds of them are nearly as quick.
constexpr int64_t kMostGroups = 528;
constexpr int64_t kGpuSlabBytes = int64_t{64} << 20;

ocean::GridTerms terms_of(const char* operation, const Area& area, double time, int64_t width,
                          int64_t height) {
  const StandardFloatMode mode;
  require_area(operation, area);
  require_coordinate(operation, "time", time);
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxSide) {
    refuse("{}: a grid has 1 to {} vertices along each side, not {}x{}", operation, kMaxSide, width,
           height);
  }
  const double across = width > 1 ? area.x1 - area.x0 : 0;
  const double down = height > 1 ? area.z1 - area.z0 : 0;
  const double dx = across / static_cast<double>(std::max<int64_t>(width - 1, 1));
  const double dz = down / static_cast<double>(std::max<int64_t>(height - 1, 1));
  return {.first_middle = {ocean::fixed(area.x0 + across / 2), ocean::fixed(area.z0),
                           ocean::fixed(time)},
          .row_step = ocean::step_of(dz),
          .half_column_step = ocean::step_of(dx / 2),
          .size = {width, height},
          .extent = {static_cast<float>(across), static_cast<float>(down)},
          .spacing = {static_cast<float>(dx), static_cast<float>(dz)}};
}

/// Its regions are rows. The bindings are the wave table and the vertices.
struct GridPlan final : Plan {
  GridPlan(const SeaPlan& planned_sea, const ocean::GridTerms& terms)
      : sea(planned_sea),
        grid(terms),
        width(terms.size.x.value()),
        waves(std::ssize(sea.planned)) {}

  Extent extent() const override { return {grid.size.y.value(), 1}; }
  Extent grain() const override { return {8, 1}; }
  Region needs(int input, const Region& region) const override {
    if (input == Task::kMaxInputs)
      return {Range{0, waves}, Range{0, formula::detail::element_of<ocean::WaveTerms>().fields}};
    return {region[0], Range{0, width}};
  }
  double cost(const Region& region) const override {
    return static_cast<double>(region[0].size() * width) * (4 + 0.4 * static_cast<double>(waves));
  }

  const SeaPlan& sea;
  const ocean::GridTerms& grid;
  int64_t width;
  int64_t waves;
};

/// A task's own parts.
struct Rows {
  explicit Rows(const Task& task)
      : plan(static_cast<const GridPlan&>(*task.plan)),
        range(task.region[0]),
        waves(task.bindings[0].window.view) {
    const auto& [view, origin] = task.bindings[1].window;
    vertices = view.slice(0, range.begin - origin[0], range.end - origin[0]);
  }

  const GridPlan& plan;
  Range range;
  const AnyView& waves;
  AnyView vertices;
};

/// Calls `write` with vertices whose rows have no gaps: the task's own, or ones that are then
/// copied.
template <class Write>
void with_whole_rows(Queue& queue, const AnyView& vertices, const Write& write) {
  const bool has_even_rows =
      vertices.shape()[0] == 1 ||
      (vertices.strides()[0] % 6 == 0 && std::abs(vertices.strides()[0]) <= INT32_MAX);
  if (has_even_rows && vertices.select(0, 0).is_packed() &&
      formula::detail::plain_address(vertices.address()) % 8 == 0) {
    return write(vertices);
  }
  Scratch scratch(queue);
  const AnyView packed = scratch.take(Type::float32, vertices.shape());
  write(packed);
  queue.copy_within(packed, vertices);
}

void grid_reference(Queue& queue, std::span<const Task> tasks) {
  for (const Task& task : tasks) {
    const Rows rows(task);
    with_whole_rows(queue, rows.vertices, [&](const AnyView& vertices) {
      launch_alone<ocean::lone_vertices>(queue, {rows.range.size(), rows.plan.width}, rows.waves,
                                         rows.plan.sea.terms, rows.plan.grid,
                                         formula::Int2{0, rows.range.begin}, vertices);
    });
  }
}

/// (A, B, C), with no gaps in its rows, as (A, B x C / size, size).
AnyView in_pieces(const AnyView& view, int64_t size) {
  const Shape shape{view.shape()[0], view.shape()[1] * view.shape()[2] / size, size};
  return viewed_as(view, view.type(), shape, {view.strides()[0], size, 1});
}

// Each side of a row must then begin at a multiple of 16 bytes.
bool takes_fours(const AnyView& vertices) {
  return vertices.shape()[1] % 4 == 0 && vertices.strides()[0] % 4 == 0 &&
         vertices.select(0, 0).is_packed() &&
         formula::detail::plain_address(vertices.address()) % 16 == 0;
}

Shape tile_grid(const AnyView& vertices) {
  return {vertices.shape()[0], divide_up(vertices.shape()[1], 2 * ocean::kPairsPerThread)};
}

void write_slab(Queue& queue, const AnyView& rows, const AnyView& pairs,
                const ocean::GridTerms& grid, const formula::Int& first_row,
                const AnyView& vertices) {
  if (queue.device().backend() == Backend::cpu) {
    launch_alone<ocean::rows_for_lanes>(queue,
                                        {vertices.shape()[0], divide_up(vertices.shape()[1], 2)},
                                        rows, pairs, grid, first_row, vertices);
  } else {
    launch_alone<ocean::tiles_from_tables>(queue, tile_grid(vertices), in_pieces(rows, 4),
                                           in_pieces(pairs, 4), grid, first_row,
                                           in_pieces(vertices, 2));
  }
}

void write_few_waves(Queue& queue, const Rows& rows) {
  Shape cells = tile_grid(rows.vertices);
  const int64_t tiles =
      divide_up(cells[0], ocean::kTileRows) * divide_up(cells[1], ocean::kTileThreads);
  const int64_t tiles_per_group = std::min<int64_t>(divide_up(tiles, kMostGroups), 8);
  cells[0] = divide_up(cells[0], tiles_per_group);
  launch_alone<ocean::tiles_of_few_waves>(
      queue, cells, rows.waves, rows.plan.sea.terms, rows.plan.grid, formula::Int(rows.range.begin),
      formula::Int(tiles_per_group), in_pieces(rows.vertices, 4));
}

void write_rows(Queue& queue, const Rows& rows) {
  const GridPlan& plan = rows.plan;
  const bool is_gpu = queue.device().backend() != Backend::cpu;
  const bool has_room =
      formula::detail::shared_bytes_of(queue) >= (ocean::kTableWords + ocean::kStagedWords) * 4;
  if (is_gpu && has_room && plan.waves <= ocean::kChunkWaves && takes_fours(rows.vertices))
    return write_few_waves(queue, rows);
  const int64_t pairs = divide_up(plan.width, 4) * 2;
  const int64_t gpu_slab =
      std::max<int64_t>(kGpuSlabBytes / 64 / std::max<int64_t>(plan.waves, 1), 4);
  const int64_t slab = std::min(rows.range.size(), is_gpu ? gpu_slab : kCpuSlabRows);
  // Each wave's part is an odd number of cache lines, so that they do not all meet in one set.
  Scratch scratch(queue);
  const AnyView row_table = scratch.take(Type::int32, {plan.waves, slab | 1, 16});
  const AnyView pair_table =
      scratch.take(Type::int32, {plan.waves, (divide_up(pairs, 16) | 1) * 16, 2})
          .slice(1, 0, pairs);

  for (int64_t done = 0; done < rows.range.size(); done += slab) {
    const int64_t count = std::min(slab, rows.range.size() - done);
    const formula::Int first_row = rows.range.begin + done;
    const AnyView slab_table = row_table.slice(1, 0, count);
    launch_alone<ocean::fill_tables>(queue, {plan.waves, count + (done == 0 ? pairs : 0)},
                                     rows.waves, plan.sea.terms, plan.grid, first_row,
                                     formula::Int(count), slab_table, pair_table);
    with_whole_rows(queue, rows.vertices.slice(0, done, done + count),
                    [&](const AnyView& vertices) {
                      write_slab(queue, slab_table, pair_table, plan.grid, first_row, vertices);
                    });
  }
}

void grid_by_tables(Queue& queue, std::span<const Task> tasks) {
  for (const Task& task : tasks) write_rows(queue, Rows(task));
}

}  // namespace

void sea_grid(const Placement& where, const Sea& sea, const Area& area, double time,
              const AnyView& vertices) {
  if (vertices.type() != Type::float32 || vertices.rank() != 3 || vertices.shape()[2] != 6) {
    fail(vertices.type() != Type::float32 ? ErrorKind::wrong_type : ErrorKind::invalid_argument,
         "sea_grid: the vertices are {} {}, but must be float32 (height, width, 6)",
         name_of(vertices.type()), to_string(vertices.shape()));
  }
  const ocean::GridTerms terms =
      terms_of("sea_grid", area, time, vertices.shape()[1], vertices.shape()[0]);
  require_writable("sea_grid", vertices);
  const GridPlan plan(sea.plan(), terms);
  const std::array<Binding, 2> bindings{
      {{{sea.plan().table->under(where)}}, {{vertices}, Binding::Use::filled}}};
  const Task task{
      .plan = &plan, .region = {Range{0, vertices.shape()[0]}, Range{0, 1}}, .bindings = bindings};
  run("sea_grid", where, {grid_reference, grid_by_tables, grid_by_tables, grid_by_tables},
      {&task, 1});
  add_rings_to_grid(where, sea, area, time, vertices);
}

Array<float> sea_grid(const Sea& sea, const Area& area, double time, int64_t width, int64_t height,
                      const Placement& where) {
  terms_of("sea_grid", area, time, width, height);
  Array<float> vertices({height, width, 6}, where.device_for(Device::cpu()));
  sea_grid(where, sea, area, time, vertices);
  return vertices;
}

std::array<float, 6> sea_grid_vertex(const Sea& sea, const Area& area, double time, int64_t width,
                                     int64_t height, int64_t row, int64_t column) {
  const ocean::GridTerms terms = terms_of("sea_grid_vertex", area, time, width, height);
  if (row < 0 || row >= height || column < 0 || column >= width) {
    refuse("sea_grid_vertex: row {} and column {} are not in a grid of {} rows and {} columns", row,
           column, height, width);
  }
  std::array<float, 6> vertex{};
  const Borrowed result(vertex.data(), Type::float32, {1, 1, 6});
  launch<ocean::lone_vertices>({}, {1, 1}, sea.plan().table->on(Device::cpu()), sea.plan().terms,
                               terms, {column, row}, result.view());
  add_rings_to_grid({}, sea, area, time, result.view());
  return vertex;
}

}  // namespace twinbit
