// The first step of a volume's box blur: each thread slides a run of sums through the planes.
#include "image/cuda/box.cuh"
#include "image/cuda/pixel_run.cuh"

namespace twinbit::detail {
namespace {

constexpr int kThreads = 128;
constexpr int kLeastSegmentPlanes = 16;

struct PlaneSumWork {
  Job job;
  BoxAxis z;
  uint32_t input_sign;
  unsigned runs_per_row;
  unsigned blocks_per_plane;
  int segment_planes;
};

template <class Sum>
constexpr int kPixels = 16 / sizeof(Sum);

// Sums go a word at a time. Two 16-bit sums can share one, as neither ever passes its half.
template <class Input, class Sum>
__global__ void __launch_bounds__(kThreads)
    sum_planes(const __grid_constant__ Works<PlaneSumWork> works) {
  constexpr int kAtOnce = 4;
  using Reader = RunReader<Input, 1, kPixels<Sum>>;
  using Sums = PixelRun<Sum, 1, kPixels<Sum>>;
  const auto [work, block] = find_work(works);
  const Job& job = work.job;
  const unsigned run = block % work.blocks_per_plane * kThreads + threadIdx.x;
  const int y = job.rows.begin + run / work.runs_per_row;
  const int x = run % work.runs_per_row * kPixels<Sum>;
  if (y >= job.rows.end) return;
  const int front = job.planes.begin + block / work.blocks_per_plane * work.segment_planes;
  const int back = min(front + work.segment_planes, static_cast<int>(job.planes.end));
  const BoxAxis z = work.z;
  const uint32_t sign = work.input_sign;
  // The input is given with its planes as rows, so that one reader serves them all.
  const Reader reader(job.input, y, x);
  std::byte* to = job.output.row(0, y) + x * sizeof(Sum);
  const int64_t plane_step = job.output.plane_step;
  Sums sums = {};
  const auto term = [&](const typename Reader::Run& samples, int word) -> uint32_t {
    if constexpr (sizeof(Sum) == 2)
      return __byte_perm(samples.words[word / 2], 0, word % 2 == 0 ? 0x4140 : 0x4342);
    return (samples.get(word) ^ sign) - sign;
  };

  const int first = front - 2 * z.radius;
  for (int plane = z.border == Border::replicate ? first : max(first, -z.radius); plane < back;
       plane += kAtOnce) {
    int sources[2 * kAtOnce];
#pragma unroll
    for (int i = 0; i < kAtOnce; ++i) {
      sources[2 * i] = plane + i < back ? z.source(plane + i + z.radius) : -1;
      sources[2 * i + 1] =
          plane + i < back && plane + i > front ? z.source(plane + i - z.radius - 1) : -1;
    }
    typename Reader::Run runs[2 * kAtOnce];
    reader.read(sources, runs);
#pragma unroll
    for (int i = 0; i < kAtOnce; ++i) {
#pragma unroll
      for (int word = 0; word < Sums::kWords; ++word)
        sums.words[word] += term(runs[2 * i], word) - term(runs[2 * i + 1], word);
      if (plane + i >= front && plane + i < back) sums.store(to + (plane + i) * plane_step);
    }
  }
}

}  // namespace

void run_plane_sums(Queue& queue, const Job& job, const BoxAxis& z) {
  const bool narrow = size_of(job.output.type) == 2;
  const int64_t runs_per_row =
      divide_up(job.input.width, narrow ? kPixels<uint16_t> : kPixels<uint32_t>);
  const int64_t blocks_per_plane = divide_up(runs_per_row * job.rows.size(), kThreads);
  const int segment_planes = std::max(kLeastSegmentPlanes, 2 * z.span());
  PlaneSumWork work{job,
                    z,
                    sign_bit(job.input.type),
                    static_cast<unsigned>(runs_per_row),
                    static_cast<unsigned>(blocks_per_plane),
                    segment_planes};
  work.job.input = with_planes_as_rows(job.input);
  const auto kernel = narrow                          ? sum_planes<uint8_t, uint16_t>
                      : job.input.type == Type::uint8 ? sum_planes<uint8_t, uint32_t>
                                                      : sum_planes<uint16_t, uint32_t>;
  Launches<PlaneSumWork> launches(queue);
  launches.add(kernel, work, blocks_per_plane * divide_up(job.planes.size(), segment_planes),
               kThreads);
  launches.run();
}

}  // namespace twinbit::detail
