// The two methods that read the operands where they lie, and are exact for any floats.
#include "linalg/vulkan/matmul/pieces.h"
#include "linalg/vulkan/matmul/works.h"

namespace twinbit::detail {

extern const Shader kMatmulEntries32Shader;
extern const Shader kMatmulEntries64Shader;
extern const Shader kMatmulEntriesDoublesShader;
extern const Shader kMatmulStrips32Shader;
extern const Shader kMatmulStrips64Shader;
extern const Shader kMatmulStripsDoublesShader;

namespace vulkan_matmul {
namespace {

constexpr int kEntriesThreads = 128;
// Few, as they mostly have nothing to do; and prime, so that they share a marked column evenly.
constexpr int64_t kRepairingGroups = 521;

struct Shaders {
  const Shader* of_32_bits;
  const Shader* of_64_bits;  ///< For devices with no doubles.
  const Shader* of_doubles;
};

constexpr Shaders kEntriesShaders{&kMatmulEntries32Shader, &kMatmulEntries64Shader,
                                  &kMatmulEntriesDoublesShader};
constexpr Shaders kStripsShaders{&kMatmulStrips32Shader, &kMatmulStrips64Shader,
                                 &kMatmulStripsDoublesShader};

/// A stretch has `quads` times four terms of each line.
struct StripGroup {
  int threads;
  int quads;
};

struct EntriesWork {
  Product product;
  int32_t carries;
};

struct StripsWork {
  Product product;
  Marks rows;
  Marks columns;
  int32_t carries;
  int32_t groups;
};

const Shader& shader_for(const Multiplier& multiplier, const Shaders& shaders) {
  if (multiplier.type != Type::float64) return *shaders.of_32_bits;
  return *(multiplier.arithmetic == Arithmetic::floats_by_hardware ? shaders.of_doubles
                                                                   : shaders.of_64_bits);
}

int64_t most_terms(const Multiplier& multiplier) {
  constexpr int64_t kTripsPerTerm = 16;  // Even if the driver unrolls nothing.
  return std::min<int64_t>(multiplier.queue.traits().most_trips / kTripsPerTerm, 1 << 24);
}

// Long sums wait for memory once in each stretch, so theirs are as long as the device allows.
StripGroup group_for(const Multiplier& multiplier, int64_t terms) {
  const GpuTraits& traits = multiplier.queue.traits();
  const bool has_room = traits.most_threads >= 256 && traits.shared_bytes >= 32 << 10;
  if (terms < 512 || !has_room || traits.is_software) return {kStripRows * kStripColumns, 16};
  return {256, 256 / multiplier.sum_bytes()};
}

void make_strips(const Multiplier& multiplier, const MatmulJob& piece, const Marks& rows,
                 const Marks& columns, int64_t most_groups) {
  const Shader& shader = shader_for(multiplier, kStripsShaders);
  const StripGroup group = group_for(multiplier, piece.k);
  const int64_t strips =
      piece.batches * divide_up(piece.m, kStripRows) * divide_up(piece.n, kStripColumns);
  const auto groups = static_cast<int32_t>(std::min(strips, most_groups));
  for_each_run(piece, most_terms(multiplier), [&](const MatmulJob& run, bool carries) {
    multiplier.dispatch(shader, {group.threads, multiplier.arithmetic_constant(), group.quads},
                        StripsWork{multiplier.product_of(run), rows, columns, carries, groups},
                        groups);
  });
}

}  // namespace

void multiply_by_entries(const Multiplier& multiplier, const MatmulJob& job) {
  const Shader& shader = shader_for(multiplier, kEntriesShaders);
  for_each_piece(job, kMostEntries, kMostEntries, [&](const MatmulJob& piece) {
    for_each_run(piece, most_terms(multiplier), [&](const MatmulJob& run, bool carries) {
      multiplier.dispatch(shader, {kEntriesThreads, multiplier.arithmetic_constant()},
                          EntriesWork{multiplier.product_of(run), carries},
                          divide_up(run.batches * run.m * run.n, kEntriesThreads));
    });
  });
}

void multiply_by_strips(const Multiplier& multiplier, const MatmulJob& job) {
  const bool is_narrow = job.n <= kStripRows && job.n < job.m;
  for_each_piece(
      is_narrow ? job.transposed() : job, kMostEntries, kMostEntries,
      [&](const MatmulJob& piece) { make_strips(multiplier, piece, {}, {}, kMostEntries); });
}

void repair_strips(const Multiplier& multiplier, const MatmulJob& piece, const Marks& rows,
                   const Marks& columns) {
  const bool counts_trips = multiplier.queue.traits().most_trips <= INT32_MAX;
  make_strips(multiplier, piece, rows, columns, counts_trips ? kMostEntries : kRepairingGroups);
}

}  // namespace vulkan_matmul
}  // namespace twinbit::detail
