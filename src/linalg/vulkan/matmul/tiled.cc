// Large products: pack both operands into panels, multiply those by the hardware alone, and then
// repair the entries whose row or column has a float for which that may be wrong.
#include <atomic>

#include "core/scratch.h"
#include "linalg/vulkan/matmul/pieces.h"
#include "linalg/vulkan/matmul/works.h"

namespace twinbit::detail {

extern const Shader kMatmulPack32Shader;
extern const Shader kMatmulPack64Shader;
extern const Shader kMatmulTilesIntegersShader;
extern const Shader kMatmulTilesDotsShader;
extern const Shader kMatmulTilesFloatsShader;
extern const Shader kMatmulTilesDoublesShader;

namespace vulkan_matmul {
namespace {

constexpr int64_t kMostPanelBytes = 128 << 20;  // Of each operand.
constexpr int64_t kLeastPieceLines = 8192;      // With fewer, packing again would show.
constexpr int kPackThreads = 128;
constexpr int kPackSide = 32;

/// Each thread has a block of the tile. A stage of shared memory holds `depth` words of each line,
/// and a word is a term, or four int8 for a dot product.
struct TileShape {
  int rows() const { return threads / threads_across * block_rows; }
  int columns() const { return threads_across * block_columns; }

  int threads;
  int threads_across;
  int block_rows;
  int block_columns;
  int depth;
};

// The depths are those for 32-bit sums, on a device with 32 KiB of shared memory or more.
constexpr TileShape kLargeTile{128, 8, 8, 8, 16};
constexpr TileShape kSmallTile{64, 8, 4, 4, 32};

struct PackWork {
  OperandLines source;
  Marks marks;
  int64_t panels;
  int32_t lines;
  int32_t k;
  int32_t words;
  int32_t panel_lines;
  int32_t strip_lines;
};

struct TilesWork {
  Product product;
  int32_t carries;
};

int64_t count_tiles(const TileShape& tile, const MatmulJob& job) {
  return job.batches * divide_up(job.m, tile.rows()) * divide_up(job.n, tile.columns());
}

TileShape tile_for(const Multiplier& multiplier, const MatmulJob& job) {
  const GpuTraits& traits = multiplier.queue.traits();
  // A CPU has too few registers for the large block.
  const bool is_large =
      !traits.is_software && job.m > kLargeTile.rows() / 2 && job.n > kLargeTile.columns() / 2 &&
      count_tiles(kLargeTile, job) * kLargeTile.threads >= traits.busy_threads / 12;
  TileShape tile = is_large ? kLargeTile : kSmallTile;
  if (job.type == Type::float64) tile.depth /= 2;
  const int stages_bytes = 2 * tile.depth * (tile.rows() + tile.columns()) * multiplier.sum_bytes();
  if (stages_bytes > traits.shared_bytes) tile.depth /= 2;
  return tile;
}

const Shader& tiles_shader(const Multiplier& multiplier) {
  if (multiplier.type == Type::float32) return kMatmulTilesFloatsShader;
  if (multiplier.type == Type::float64) return kMatmulTilesDoublesShader;
  return multiplier.arithmetic == Arithmetic::int8_dots ? kMatmulTilesDotsShader
                                                        : kMatmulTilesIntegersShader;
}

int terms_per_word(const Multiplier& multiplier) {
  return multiplier.arithmetic == Arithmetic::int8_dots ? 4 : 1;
}

int64_t words_for(const Multiplier& multiplier, const TileShape& tile, int64_t terms) {
  return round_up(divide_up(terms, terms_per_word(multiplier)), tile.depth);
}

template <class T>
int64_t take_address(const Multiplier& multiplier, Scratch& scratch, int64_t count) {
  return static_cast<int64_t>(multiplier.queue.address_of(scratch.take<T>(count)));
}

uint32_t new_stamp() {
  static std::atomic<uint32_t> count;
  return ++count * 0x9e3779b9;  // Unlike the small numbers that memory often holds.
}

/// Working memory for one operand of a piece. One that repeats is packed once.
class Panels {
 public:
  struct Size {
    int64_t batches;
    int64_t lines;
    int64_t most_words;
    int panel_lines;
    int strip_lines;
  };

  Panels(const Multiplier& multiplier, Scratch& scratch, const Size& size, const Marks& shared)
      : multiplier_(multiplier), size_(size), marks_(shared) {
    const int64_t strips = divide_up(size.lines, size.strip_lines);
    marks_.first = take_address<uint32_t>(multiplier, scratch, size.batches * strips);
    marks_.batch_step = size.batches > 1 ? static_cast<int32_t>(strips) : 0;
    first_ = take_address<std::byte>(
        multiplier, scratch,
        size.batches * padded_lines() * size.most_words * multiplier.sum_bytes());
  }

  const Marks& marks() const { return marks_; }

  /// Returns the panels, as lines.
  OperandLines pack(const OperandLines& source, int32_t k, int32_t words,
                    Dispatches<PackWork>& packing) const {
    const Shader& shader = multiplier_.sum_bytes() == 4 ? kMatmulPack32Shader : kMatmulPack64Shader;
    packing.add({&shader, {kPackThreads, multiplier_.arithmetic_constant()}},
                {source, marks_, first_, static_cast<int32_t>(size_.lines), k, words,
                 size_.panel_lines, size_.strip_lines},
                size_.batches * padded_lines() / kPackSide * divide_up(words, kPackSide));
    const int64_t line_bytes = int64_t{words} * multiplier_.sum_bytes();
    return {first_, size_.batches > 1 ? padded_lines() * line_bytes : 0,
            size_.panel_lines * line_bytes, 0};
  }

 private:
  int64_t padded_lines() const { return round_up(size_.lines, size_.panel_lines); }

  const Multiplier& multiplier_;
  Size size_;
  Marks marks_;
  int64_t first_;
};

int64_t most_terms(const Multiplier& multiplier, const TileShape& tile, const MatmulJob& piece) {
  const int64_t lines = std::max(round_up(piece.m, tile.rows()), round_up(piece.n, tile.columns()));
  const int64_t fitting = kMostPanelBytes / (lines * multiplier.sum_bytes());
  constexpr int64_t kTripsPerWord = 64;  // Even if the driver unrolls nothing.
  return std::min(fitting, multiplier.queue.traits().most_trips / kTripsPerWord) *
         terms_per_word(multiplier);
}

void multiply_piece(const Multiplier& multiplier, const TileShape& tile, const MatmulJob& piece) {
  const int64_t terms = even_part(piece.k, most_terms(multiplier, tile, piece));
  const int64_t most_words = words_for(multiplier, tile, terms);
  const auto batches_of = [&](const MatrixBatch& operand) {
    return operand.batch_step == 0 ? 1 : piece.batches;
  };
  Scratch scratch(multiplier.queue);
  const Marks shared{.any = take_address<uint32_t>(multiplier, scratch, 1), .stamp = new_stamp()};
  const Panels a(multiplier, scratch,
                 {batches_of(piece.a), piece.m, most_words, tile.rows(), kStripRows}, shared);
  const Panels b(multiplier, scratch,
                 {batches_of(piece.b), piece.n, most_words, tile.columns(), kStripColumns}, shared);

  for_each_run(piece, terms, [&](const MatmulJob& run, bool carries) {
    Product product = multiplier.product_of(run);
    const auto words = static_cast<int32_t>(words_for(multiplier, tile, run.k));
    Dispatches<PackWork> packing(multiplier.queue);
    product.a = a.pack(product.a, product.k, words, packing);
    product.b = b.pack(product.b, product.k, words, packing);
    product.k = words;
    packing.run();
    multiplier.dispatch(tiles_shader(multiplier),
                        {tile.threads, multiplier.arithmetic_constant(), tile.threads_across,
                         tile.block_rows, tile.block_columns, tile.depth},
                        TilesWork{product, carries}, count_tiles(tile, run));
  });
  if (multiplier.arithmetic == Arithmetic::floats_by_hardware)
    repair_strips(multiplier, piece, a.marks(), b.marks());
}

}  // namespace

void multiply_by_tiles(const Multiplier& multiplier, const MatmulJob& job) {
  const TileShape tile = tile_for(multiplier, job);
  const int64_t fitting_lines =
      kMostPanelBytes / (words_for(multiplier, tile, job.k) * multiplier.sum_bytes());
  const int64_t lines = std::max(round_up(job.m, tile.rows()), round_up(job.n, tile.columns()));
  for_each_piece(job, std::max(fitting_lines, kLeastPieceLines), fitting_lines / lines,
                 [&](const MatmulJob& piece) { multiply_piece(multiplier, tile, piece); });
}

}  // namespace vulkan_matmul
}  // namespace twinbit::detail
