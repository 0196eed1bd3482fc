// A pass of a filter is a product with a banded matrix of weights. Each weight is three signed
// bytes, and 32-bit integer sums are exact in any order, so 8-bit tensor cores give the
// definition's bits.
//
// A block makes a band of rows of a few strips, each 16 pixels wide. First its warps filter the
// band's input rows along x, straight from global memory. The results of that product already lie
// in the threads as the second operand of the product along y does, so they are only packed to
// bytes and parked in shared memory. Then each warp makes tiles of 16 output rows.
#include "image/cuda/filter_tensor.cuh"

#include "core/device_table.h"
#include "image/cuda/pixel_run.cuh"

namespace twinbit::detail {
namespace {

constexpr int kWarps = 4;
constexpr int kThreads = kWarps * kWarp;
constexpr int kResidentBlocks = 5;
constexpr int kMostStrips = 4;
constexpr int kStepFragments = kLimbs * kWarp;
constexpr int kHalf = 1 << (kWeightBits - 1);

// A 16 x 8 matrix of sums. Thread 4g + t has columns 2t and 2t + 1 of rows g and g + 8.
struct Sums {
  int at[4];
};

__device__ Sums multiply_add(uint4 weights, uint2 samples, Sums sums) {
  int(&d)[4] = sums.at;
#if __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.u8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
      "{%0,%1,%2,%3};"
      : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])
      : "r"(weights.x), "r"(weights.y), "r"(weights.z), "r"(weights.w), "r"(samples.x),
        "r"(samples.y));
#else
  const auto quarter = [](int& left, int& right, uint32_t a, uint32_t b) {
    asm("mma.sync.aligned.m8n8k16.row.col.s32.s8.u8.s32 {%0,%1}, {%2}, {%3}, {%0,%1};"
        : "+r"(left), "+r"(right)
        : "r"(a), "r"(b));
  };
  quarter(d[0], d[1], weights.x, samples.x);
  quarter(d[2], d[3], weights.y, samples.x);
  quarter(d[0], d[1], weights.z, samples.y);
  quarter(d[2], d[3], weights.w, samples.y);
#endif
  return sums;
}

// This thread's first fragment of a tile's weights. Those of the next step are `kStepFragments` on.
__device__ const uint4* first_fragment(const TileTable& table, const WeightTile& tile) {
  return reinterpret_cast<const uint4*>(table.fragments) + (tile.fragments + threadIdx.x % kWarp);
}

// This thread's share of one step's weights.
struct StepWeights {
  uint4 limbs[kLimbs];

  __device__ explicit StepWeights(const uint4* fragments) {
#pragma unroll
    for (int limb = 0; limb < kLimbs; ++limb) limbs[limb] = __ldg(fragments + limb * kWarp);
  }

  // Horner's rule over the limbs. Sums may wrap on the way, as the total fits.
  __device__ void add_product(uint2 samples, Sums& total) const {
    Sums sums = multiply_add(limbs[0], samples, {});
#pragma unroll
    for (int& sum : sums.at) sum = static_cast<uint32_t>(sum) << 8;
    sums = multiply_add(limbs[1], samples, sums);
#pragma unroll
    for (int i = 0; i < 4; ++i) sums.at[i] = (static_cast<uint32_t>(sums.at[i]) << 8) + total.at[i];
    total = multiply_add(limbs[2], samples, sums);
  }
};

// Two matrices of sums for each channel.
template <int Channels>
struct SumPairs {
  Sums of[Channels][2];

  __device__ SumPairs() {
#pragma unroll
    for (auto& pair : of) pair[0] = pair[1] = {kHalf, kHalf, kHalf, kHalf};
  }

  /// Sample `i`, 0 to 3, of this thread's four in row g (`half` 0) or g + 8.
  __device__ int sample(int channel, int half, int i) const {
    return of[channel][i / 2].at[2 * half + i % 2] >> kWeightBits;
  }
};

// Clamps four values to bytes.
__device__ uint32_t pack_bytes(int a, int b, int c, int d) {
  uint32_t upper = 0;
  uint32_t word = 0;
  asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, 0;" : "=r"(upper) : "r"(d), "r"(c));
  asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %3;" : "=r"(word) : "r"(b), "r"(a), "r"(upper));
  return word;
}

// One channel of four interleaved pixels.
template <int Channels>
__device__ uint32_t channel_of(const uint32_t* words, int channel) {
  if constexpr (Channels == 1) return words[0];
  const auto pair = [&](int pixel) {
    const int first = pixel * Channels + channel;
    const int second = first + Channels;
    return __byte_perm(words[first / 4], words[second / 4], first % 4 | (4 + second % 4) << 4);
  };
  if constexpr (Channels == 2) return __byte_perm(words[0], words[1], 0x6420 + 0x1111 * channel);
  return __byte_perm(pair(0), pair(2), 0x5410);
}

template <int Channels>
__device__ void premultiply_words(uint32_t* words, int count) {
  // Two samples at a time, in 16-bit halves: (t + (t >> 8)) >> 8 rounds a product over 255.
  const auto scaled = [](uint32_t halves, uint32_t alpha) {
    const uint32_t product = halves * alpha + 0x00800080;
    return product + __byte_perm(product, 0, 0x4341);
  };
#pragma unroll
  for (int i = 0; i < count; ++i) {
    const uint32_t word = words[i];
    if constexpr (Channels == 4) {
      const uint32_t alpha = word >> 24;
      words[i] = __byte_perm(scaled(word & 0x00ff00ff, alpha),
                             scaled(__byte_perm(word, 0xff, 0x5451), alpha), 0x7351);
    } else {
      const uint32_t colors = __byte_perm(scaled(word & 0xff, word >> 8 & 0xff),
                                          scaled(word >> 16 & 0xff, word >> 24), 0x0501);
      words[i] = __byte_perm(colors, word, 0x7250);
    }
  }
}

// A block keeps the rows between the passes by strip, step and channel. A thread's 16 bytes are
// eight rows of its pixel in the first half of the strip, and of its pixel in the second.
template <int Channels>
__device__ uint4* middle_at(uint4* middle, const TensorWork& work, int strip, int step) {
  return middle + ((strip * work.band_steps + step) * Channels * kWarp + threadIdx.x % kWarp);
}

// Filters input rows along x for one strip, half of a step's 32 at a time: those whose number
// modulo 8 is in that half.
template <int Channels>
class RowFilter {
  using Reader = RunReader<uint8_t, Channels, 8>;
  using Run = typename Reader::Run;

 public:
  __device__ RowFilter(const TensorWork& work, int plane, const WeightTile& tile)
      : work_(work),
        plane_(plane),
        x_(tile.first_input + threadIdx.x % 4 * 8),
        steps_(tile.steps),
        fragments_(first_fragment(work.x, tile)),
        start_(work.job.input.row(plane, 0) + x_ * Channels),
        row_step_(work.job.input.row_step) {
    is_tidy_ = work.job.input.packed_rows &&
               (reinterpret_cast<uintptr_t>(start_) | row_step_) % (4 * Run::kVector) == 0;
  }

  __device__ SumPairs<Channels> filter(int first_row) const {
    const int lane = threadIdx.x % kWarp;
    int rows[2];
#pragma unroll
    for (int i = 0; i < 2; ++i)
      rows[i] = work_.nearest_input_row(first_row + lane / 8 * 8 + lane / 4 % 2 + 2 * i);
    // Two steps are in flight: most filters have no more.
    Run even[2];
    Run odd[2];
    fetch(rows, 0, even);
    if (steps_ > 1) fetch(rows, 1, odd);
    SumPairs<Channels> sums;
    add_step(even, 0, sums);
    for (int step = 1; step < steps_; ++step) {
      even[0] = odd[0], even[1] = odd[1];
      if (step + 1 < steps_) fetch(rows, step + 1, odd);
      add_step(even, step, sums);
    }
    return sums;
  }

 private:
  __device__ void fetch(const int (&rows)[2], int step, Run (&runs)[2]) const {
    const int offset = step * kStepInputs;
    if (is_tidy_ && x_ + offset + 8 <= work_.job.input.width) {
#pragma unroll
      for (int i = 0; i < 2; ++i) runs[i].load(start_ + rows[i] * row_step_ + offset * Channels);
    } else {
      Reader(work_.job.input, plane_, x_ + offset).read(rows, runs);
    }
  }

  __device__ void add_step(Run (&runs)[2], int step, SumPairs<Channels>& sums) const {
    const StepWeights weights(fragments_ + step * kStepFragments);
#pragma unroll
    for (int i = 0; i < 2; ++i) {
      uint32_t* words = runs[i].words;
      if constexpr (Channels % 2 == 0) {
        if (work_.premultiplied) premultiply_words<Channels>(words, 2 * Channels);
      }
#pragma unroll
      for (int channel = 0; channel < Channels; ++channel) {
        weights.add_product(
            {channel_of<Channels>(words, channel), channel_of<Channels>(words + Channels, channel)},
            sums.of[channel][i]);
      }
    }
  }

  const TensorWork& work_;
  int plane_;
  int x_;
  int steps_;
  const uint4* fragments_;
  const std::byte* start_;
  int64_t row_step_;
  bool is_tidy_;
};

template <int Channels>
__device__ void add_column_step(const StepWeights& weights, const uint4* middle,
                                SumPairs<Channels>& sums) {
#pragma unroll
  for (int channel = 0; channel < Channels; ++channel) {
    const uint4 rows = middle[channel * kWarp];
    weights.add_product({rows.x, rows.y}, sums.of[channel][0]);
    weights.add_product({rows.z, rows.w}, sums.of[channel][1]);
  }
}

// This thread's four pixels of row g (`half` 0) or g + 8.
template <int Channels>
__device__ PixelRun<uint8_t, Channels, 4> finish_pixels(const SumPairs<Channels>& sums, int half,
                                                        bool premultiplied) {
  int samples[4 * Channels];
#pragma unroll
  for (int i = 0; i < 4 * Channels; ++i) samples[i] = sums.sample(i % Channels, half, i / Channels);
  if (Channels % 2 == 0 && premultiplied) {
#pragma unroll
    for (int last = Channels - 1; last < 4 * Channels; last += Channels) {
      // Half a unit more on the dividend is far above the reciprocal's error, and below a whole
      // unit.
      const float reciprocal = __fdividef(1, samples[last] <= 0 ? 255 : min(samples[last], 255));
#pragma unroll
      for (int i = last - Channels + 1; i < last; ++i)
        samples[i] = __float2int_rz(fmaf(samples[i], 255, 0.5f) * reciprocal);
    }
  }
  PixelRun<uint8_t, Channels, 4> run;
#pragma unroll
  for (int word = 0; word < Channels; ++word) {
    run.words[word] = pack_bytes(samples[4 * word], samples[4 * word + 1], samples[4 * word + 2],
                                 samples[4 * word + 3]);
  }
  return run;
}

// The words in a row of a warp's finished tile. The padding spreads rows over the banks.
__host__ __device__ constexpr int staged_pitch(int channels, int strips) {
  return strips * 4 * channels + 4;
}

// Each warp makes whole tiles, 16 rows of all the block's strips.
template <int Channels>
__device__ void make_tiles(const TensorWork& work, const TileBand& band, int plane, int left,
                           uint4* middle, uint32_t* staged) {
  constexpr int kRowLanes = Channels == 3 ? 4 : 4 * Channels;
  const int lane = threadIdx.x % kWarp;
  const int pixels = min(work.strips * kTileOutputs, work.job.output.width - left);
  const int pitch = staged_pitch(Channels, work.strips);
  const StagedWriter<uint8_t, Channels, kRowLanes, kMostStrips * kTileOutputs / kRowLanes> writer(
      work.job.output, plane, left, pixels);
  const auto top = static_cast<int>(work.job.rows.begin);
  const auto bottom = static_cast<int>(work.job.rows.end);
  for (int index = band.first_tile + threadIdx.x / kWarp; index < band.end_tile; index += kWarps) {
    const WeightTile tile = work.y.tiles[index];
    const uint4* fragments = first_fragment(work.y, tile);
    const StepWeights first_weights(fragments);
    for (int strip = 0; strip * kTileOutputs < pixels; ++strip) {
      const uint4* rows = middle_at<Channels>(middle, work, strip,
                                              (tile.first_input - band.first_input) / kStepInputs);
      SumPairs<Channels> sums;
      add_column_step(first_weights, rows, sums);
#pragma unroll 1
      for (int step = 1; step < tile.steps; ++step)
        add_column_step(StepWeights(fragments + step * kStepFragments),
                        rows + step * Channels * kWarp, sums);
#pragma unroll
      for (int half = 0; half < 2; ++half) {
        finish_pixels(sums, half, work.premultiplied)
            .store(staged + (lane / 4 + 8 * half) * pitch + (4 * strip + lane % 4) * Channels);
      }
    }
    __syncwarp();
#pragma unroll 2
    for (int first = 0; first < kTileOutputs; first += kWarp / kRowLanes) {
      const int row = first + lane / kRowLanes;
      const int y = index * kTileOutputs + row;
      if (y >= top && y < bottom) writer.write(y, staged + row * pitch);
    }
    __syncwarp();
  }
}

template <int Channels>
__global__ void __launch_bounds__(kThreads, kResidentBlocks)
    filter_tiles(const __grid_constant__ Works<TensorWork> works) {
  extern __shared__ __align__(16) uint32_t shared[];
  const auto [work, block] = find_work(works);
  const int first_strip = block % work.block_columns * work.strips;
  const TileBand band = work.bands[block / work.block_columns % work.band_count];
  const int plane = work.job.planes.begin + block / work.block_columns / work.band_count;
  const int warp = threadIdx.x / kWarp;
  const int staged_words = kTileOutputs * staged_pitch(Channels, work.strips);
  auto* middle = reinterpret_cast<uint4*>(shared + kWarps * staged_words);

  const int strip = warp & (work.strips - 1);
  if ((first_strip + strip) * kTileOutputs < work.job.output.width) {
    const WeightTile tile = work.x.tiles[first_strip + strip];
    const RowFilter<Channels> rows(work, plane, tile);
    const int strip_warps = kWarps / work.strips;
    for (int half_step = warp / work.strips; half_step < 2 * band.steps; half_step += strip_warps) {
      const auto sums =
          rows.filter(band.first_input + half_step / 2 * kStepInputs + half_step % 2 * 4);
      auto* words =
          reinterpret_cast<uint32_t*>(middle_at<Channels>(middle, work, strip, half_step / 2)) +
          half_step % 2;
#pragma unroll
      for (int i = 0; i < 2 * Channels; ++i) {
        const auto row = [&](int number) { return sums.sample(i / 2, i % 2, number); };
        words[i / 2 * 4 * kWarp + i % 2 * 2] = pack_bytes(row(0), row(1), row(2), row(3));
      }
    }
  }
  __syncthreads();
  make_tiles<Channels>(work, band, plane, first_strip * kTileOutputs, middle,
                       shared + warp * staged_words);
}

struct DeviceTiles {
  DeviceTiles(Queue& queue, const WeightTiles& host)
      : tiles(queue, host.tiles),
        fragments(queue, host.fragments),
        bands(queue, host.bands),
        host_bands(host.bands) {}

  TileTable use(Queue& queue) const { return {tiles.use(queue), fragments.use(queue)}; }
  int64_t bytes() const { return tiles.bytes() + fragments.bytes() + bands.bytes(); }

  DeviceTable<WeightTile> tiles;
  DeviceTable<WeightFragment> fragments;
  DeviceTable<TileBand> bands;
  std::vector<TileBand> host_bands;
};

int shared_bytes_for(int channels, int strips, int band_steps) {
  return 4 * kWarps * kTileOutputs * staged_pitch(channels, strips) +
         strips * band_steps * channels * kTileOutputs * kStepInputs;
}

// Neighbouring bands filter the rows that they share twice, so bands are several filters tall.
int choose_band_steps(const FilterAxis& y) {
  const int least = most_tile_steps(y);
  return std::max({least, std::min<int>(divide_up(13 * y.max_taps, kStepInputs), least + 4), 2});
}

Range bands_for(const std::vector<TileBand>& bands, const Range& rows) {
  const auto band_of = [&](int64_t y) {
    return std::partition_point(
               bands.begin(), bands.end(),
               [&](const TileBand& band) { return band.end_tile <= y / kTileOutputs; }) -
           bands.begin();
  };
  return {band_of(rows.begin), band_of(rows.end - 1) + 1};
}

}  // namespace

bool add_tensor_pass(Queue& queue, Launches<TensorWork>& launches, const PlanePass& pass) {
  constexpr int kRoomyBytes = 32 << 10;
  const Job& job = pass.job;
  const Card& card = as_cuda(queue).card();
  const int channels = job.input.channels;
  const int band_steps = choose_band_steps(*pass.y);
  if (band_steps > 1024 ||
      shared_bytes_for(channels, 1, band_steps) + kStaticSharedBytes > card.shared_bytes_per_block)
    return false;

  const auto x = queue.tables().get<DeviceTiles>(
      {pass.x->id}, [&] { return DeviceTiles(queue, tiles_along_x(*pass.x)); });
  const auto y = queue.tables().get<DeviceTiles>({pass.y->id, band_steps}, [&] {
    return DeviceTiles(queue, tiles_along_y(*pass.y, band_steps));
  });
  const Range bands = bands_for(y->host_bands, job.rows);
  const auto columns = [&](int strips) {
    return divide_up(job.output.width, strips * kTileOutputs);
  };
  const auto blocks = [&](int strips) {
    return columns(strips) * bands.size() * job.planes.size();
  };
  int strips = kMostStrips;
  while (strips > 1 && (shared_bytes_for(channels, strips, band_steps) > kRoomyBytes ||
                        blocks(strips) < 4 * card.multiprocessors))
    strips /= 2;

  const TensorWork work{job,
                        x->use(queue),
                        y->use(queue),
                        y->bands.use(queue) + bands.begin,
                        pass.y->needs(job.rows),
                        static_cast<unsigned>(bands.size()),
                        static_cast<unsigned>(columns(strips)),
                        strips,
                        band_steps,
                        pass.premultiplied};
  with_channels(channels, [&]<int Channels>(std::integral_constant<int, Channels>) {
    launches.add(filter_tiles<Channels>, work, blocks(strips), kThreads,
                 shared_bytes_for(channels, strips, band_steps));
  });
  return true;
}

}  // namespace twinbit::detail
