// Time against size, as plain numbers, and the sizes at which a GPU beats the CPU.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace twinbit::cli {

struct Timing {
  double size = 0, seconds = 0;
};

/// Where the arrays lie before and after each call.
enum class Data { on_device, with_transfers };

struct Curve {
  std::string device;
  bool is_gpu = false;
  Data data = Data::on_device;
  std::vector<Timing> points;  ///< By rising size. A panel's curves differ only in where they end.
};

/// One operation on every device.
struct Panel {
  std::string work;           ///< As in "blur".
  std::string detail;         ///< As in "Gaussian, sigma 3".
  std::string unit;           ///< Of the sizes, as in "pixels".
  std::vector<Curve> curves;  ///< The CPU's is first. All panels list the same ones.
};

struct Sweep {
  struct Hardware {
    std::string device, description;
  };

  std::vector<Hardware> hardware;
  std::vector<Panel> panels;
  bool same_bits = true;

  bool has_gpu() const;
};

/// How a GPU's curve lies to the CPU's, over the sizes that both have. Between two points a curve
/// is straight on log-log axes.
struct BreakEven {
  bool pays = false;           ///< Whether the GPU is the faster at any size.
  std::optional<Timing> from;  ///< Where it takes the lead, unless it leads from the start.
  std::optional<Timing> to;    ///< Where it loses the lead, unless it keeps it to the end.
  double largest_size = 0;     ///< 0 if the curves share none.
  double speedup = 0;          ///< The CPU's time over the GPU's, at that size.
};

/// Of several leads, this gives the one that lasts to the end, or else the one over most points.
BreakEven break_even(const std::vector<Timing>& cpu, const std::vector<Timing>& gpu);

/// As in "from 12k", "from 12k to 3.1M", "always" and "never".
std::string text_of(const BreakEven& lead);
/// As in "data on it".
std::string text_of(Data data);
/// To two or three digits, as in "512", "4.1k" and "17M".
std::string size_text(double size);

}  // namespace twinbit::cli
