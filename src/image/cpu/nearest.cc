// Where the picked samples lie close together, each 16 bytes of a row are shuffled out of a few
// loads. The baseline target serves, as memory is then the limit. Others go a pixel at a time.
#include "image/cpu/nearest.h"

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

#include "core/scratch.h"
#include "image/cpu/words-inl.h"

namespace twinbit::detail {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int64_t kBlock = 16;
constexpr int64_t kMostLoads = 4;
constexpr int64_t kLeastRows = 8;  // That repay the making of the patterns.

/// Picks the bytes of packed rows.
class Shuffler {
 public:
  Shuffler(Scratch& scratch, const PlanePass& pass)
      : taps_(pass.x->taps),
        pixel_bytes_(pass.job.input.channels * size_of(pass.job.input.type)),
        row_bytes_(pass.job.output.row_bytes()),
        blocks_(divide_up(row_bytes_, kBlock)) {
    const Job& job = pass.job;
    if (row_bytes_ < kBlock || job.planes.size() * job.rows.size() < kLeastRows) return;
    int64_t loads = 1;
    for (int64_t block = 0; block < blocks_; ++block)
      loads = std::max(loads, divide_up(sources_of(block).size(), kBlock));
    const int64_t last_start = job.input.row_bytes() - loads * kBlock;
    if (loads > kMostLoads || last_start < 0) return;

    loads_ = loads;
    starts_ = scratch.take<int32_t>(blocks_);
    patterns_ = scratch.take<uint8_t>(blocks_ * loads * kBlock);
    std::fill_n(patterns_, blocks_ * loads * kBlock, 0x80);  // Which gives 0.
    for (int64_t block = 0; block < blocks_; ++block) {
      starts_[block] = static_cast<int32_t>(std::min(sources_of(block).begin, last_start));
      int64_t pixel = place_of(block) / pixel_bytes_, part = place_of(block) % pixel_bytes_;
      for (int64_t lane = 0; lane < kBlock; ++lane) {
        const int64_t source = taps_[pixel].first * pixel_bytes_ + part - starts_[block];
        patterns_[(block * loads + source / kBlock) * kBlock + lane] = source % kBlock;
        if (++part < pixel_bytes_) continue;
        part = 0;
        ++pixel;
      }
    }
  }

  bool is_usable() const { return loads_ > 0; }

  void pick_row(const std::byte* from, std::byte* to) const {
    constexpr std::array kByLoads = {&Shuffler::shuffle<1>, &Shuffler::shuffle<2>,
                                     &Shuffler::shuffle<3>, &Shuffler::shuffle<kMostLoads>};
    (this->*kByLoads[loads_ - 1])(reinterpret_cast<const uint8_t*>(from),
                                  reinterpret_cast<uint8_t*>(to));
  }

 private:
  /// The last block ends with the row, and so may overlap the one before.
  int64_t place_of(int64_t block) const { return std::min(block * kBlock, row_bytes_ - kBlock); }

  Range sources_of(int64_t block) const {
    return {taps_[place_of(block) / pixel_bytes_].first * pixel_bytes_,
            taps_[(place_of(block) + kBlock - 1) / pixel_bytes_].end() * pixel_bytes_};
  }

  template <int Loads>
  void shuffle(const uint8_t* HWY_RESTRICT from, uint8_t* HWY_RESTRICT to) const {
    const hn::Full128<uint8_t> tag;
    const uint8_t* pattern = patterns_;
    for (int64_t block = 0; block < blocks_; ++block) {
      auto bytes = hn::Zero(tag);
      for (int load = 0; load < Loads; ++load, pattern += kBlock) {
        const auto sources = hn::LoadU(tag, from + starts_[block] + load * kBlock);
        bytes = hn::Or(bytes, hn::TableLookupBytesOr0(sources, hn::LoadU(tag, pattern)));
      }
      hn::StoreU(bytes, tag, to + place_of(block));
    }
  }

  const std::vector<Taps>& taps_;
  int64_t pixel_bytes_;
  int64_t row_bytes_;
  int64_t blocks_;
  int64_t loads_ = 0;
  int32_t* starts_ = nullptr;
  uint8_t* patterns_ = nullptr;
};

template <int Bytes>
void pick_pixels(const std::byte* from, const std::vector<Taps>& columns, std::byte* to) {
  for (const Taps& taps : columns) {
    std::memcpy(to, from + int64_t{taps.first} * Bytes, Bytes);
    to += Bytes;
  }
}

template <class T, int Channels>
void pick_row(Raster input, std::byte* from, const std::vector<Taps>& columns, Raster output,
              std::byte* to) {
  int64_t x = 0;
  for (const Taps& taps : columns) {
#pragma GCC unroll 4
    for (int channel = 0; channel < Channels; ++channel) {
      output.in_row<T>(to, x, channel) = settle(input.in_row<T>(from, taps.first, channel));
    }
    ++x;
  }
}

void settle_all(float* samples, int64_t count) {
  namespace lanes = HWY_NAMESPACE;
  int64_t at = 0;
  for (; at + lanes::kWords <= count; at += lanes::kWords)
    lanes::store(lanes::load_words(samples + at), samples + at);
  for (; at < count; ++at) samples[at] = settle(samples[at]);
}

template <class T, int Channels>
void pick(Queue& queue, const PlanePass& pass) {
  const Job& job = pass.job;
  // Floats must be settled, and for several channels that is quicker on the way than afterwards.
  const bool moves_bytes =
      (std::is_integral_v<T> || Channels == 1) && job.input.packed_rows && job.output.packed_rows;
  Scratch scratch(queue);
  std::optional<Shuffler> shuffler;
  if (moves_bytes && !pass.x->is_identity) shuffler.emplace(scratch, pass);

  for (int64_t plane = job.planes.begin; plane < job.planes.end; ++plane) {
    for (int64_t y = job.rows.begin; y < job.rows.end; ++y) {
      const int source = pass.y->taps[y].first;
      std::byte* from = job.input.row(plane, source);
      std::byte* to = job.output.row(plane, y);
      const bool repeats = y > job.rows.begin && source == pass.y->taps[y - 1].first;
      if (repeats && job.output.packed_rows) {
        std::memcpy(to, job.output.row(plane, y - 1), job.output.row_bytes());
        continue;
      }
      if (!moves_bytes) {
        pick_row<T, Channels>(job.input, from, pass.x->taps, job.output, to);
        continue;
      }
      if (!shuffler) {
        std::memcpy(to, from, job.output.row_bytes());
      } else if (shuffler->is_usable()) {
        shuffler->pick_row(from, to);
      } else {
        pick_pixels<sizeof(T) * Channels>(from, pass.x->taps, to);
      }
      if constexpr (std::is_floating_point_v<T>)
        settle_all(reinterpret_cast<float*>(to), int64_t{job.output.width} * Channels);
    }
  }
}

}  // namespace

void pick_samples(Queue& queue, const PlanePass& pass) {
  with_sample_type(pass.job.input.type, [&]<class T>(T) {
    with_channels(pass.job.input.channels,
                  [&](auto channels) { pick<T, channels()>(queue, pass); });
  });
}

}  // namespace twinbit::detail
