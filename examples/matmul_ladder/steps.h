#pragma once

#include <span>

#include "twinbit/cuda.h"

/// All are square, row-major and on the card. `n` is a multiple of `kSizeStep`.
struct Product {
  const double* a;
  const double* b;
  double* c;
  int n;
};

inline constexpr int kSizeStep = 128;

struct Step {
  const char* name;
  /// Operations for each byte that the kernel asks of the card's memory and caches.
  double intensity;
  void (*launch)(CUstream_st* stream, Product product);
};

/// Those that card 0 can run, slowest first.
std::span<const Step> steps();

/// Operations a second on card 0, with nothing to load: by `fma`, or by the tensor cores if faster.
double measure_peak(CUstream_st* stream);
