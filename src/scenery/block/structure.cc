// The midbody of a double-hulled ship with four decks, framed lengthwise. It is built from aft, so
// its decks end in steps towards +x, and their framing runs on past their plating.
#include <algorithm>

#include "scenery/block/erection.h"
#include "scenery/kit/fittings.h"

namespace twinbit::detail::scenic {
namespace {

constexpr double kLength = 84;
constexpr double kKeel = 2;  ///< Its height over the ground.
constexpr double kDouble =
    4;  ///< The depth of the double bottom and sides, and the bilge's radius.
constexpr double kInner = 18, kOuter = kInner + kDouble;
constexpr double kTankTop = kKeel + kDouble, kDeckHeight = 6;
constexpr double kPlate = 0.06;
constexpr int kDecks = 4;

constexpr Color kOxide = rgb(0xa84a32), kGrey = rgb(0xa4a8a6), kGreen = rgb(0x6f9478);
constexpr Color kBuff = rgb(0xd0bc94), kTimber = rgb(0xb8925c), kGalvanised = rgb(0xb8bcc0);

/// Stiffened plating, as a line in the starboard half of the section. Seen from aft, its framing is
/// to the left of that line.
struct Panel {
  enum class Web { none, beam, pierced, fan };

  const char* name;
  Vector from, to;
  double reach;  ///< The share of the length that it has come to.
  Color plating, framing;
  Web web = Web::none;
};

double deck_level(int deck) {
  return kTankTop + kDeckHeight * deck;
}
double deck_reach(int deck) {
  return 0.98 - 0.09 * deck;
}

std::vector<Panel> half_section() {
  using enum Panel::Web;
  std::vector<Panel> panels{
      {"bottom plate", {0, kKeel, 0}, {0, kKeel, kInner}, 1.1, kOxide, kOxide, pierced},
      {"tank top plate", {0, kTankTop, kInner - kPlate}, {0, kTankTop, 0}, 0.98, kGreen, kGrey}};
  for (const double z : {6, 12}) {
    panels.push_back({"girder plate", {0, kKeel, z}, {0, kTankTop, z}, 1.05, kGrey, kGrey});
  }
  const auto bilge = [](int i) {
    const Vector way = heading(15 * i) * kDouble;
    return Vector{0, kTankTop - way.x, kInner + way.z};
  };
  for (int i = 0; i < 6; ++i) {
    panels.push_back({"bilge plate", bilge(i), bilge(i + 1), 1.1, kOxide, kOxide, fan});
  }
  for (int deck = 1; deck <= kDecks; ++deck) {
    const double low = deck_level(deck - 1), high = deck_level(deck), reach = deck_reach(deck);
    const double edge = deck == kDecks ? kOuter : kInner - kPlate;
    panels.push_back({"shell plate",
                      {0, low, kOuter},
                      {0, high, kOuter},
                      reach + 0.05,
                      deck < 2 ? kOxide : kGrey,
                      kOxide,
                      pierced});
    panels.push_back(
        {"inner side plate", {0, high, kInner}, {0, low, kInner}, reach + 0.05, kBuff, kGrey});
    panels.push_back({"deck plate",
                      {0, high, edge},
                      {0, high, 0},
                      reach,
                      deck % 2 == 0 ? kOxide : kGreen,
                      deck % 2 == 0 ? kGrey : kOxide,
                      beam});
  }
  for (int tier = 1; tier <= 2; ++tier) {
    const double high = deck_level(kDecks) + 3.5 * tier, low = high - 3.5 + kPlate;
    const double side = 19 - 3 * tier, reach = 0.54 - 0.12 * tier;
    panels.push_back({"house plate", {0, low, side}, {0, high, side}, reach + 0.05, kWhite, kGrey});
    panels.push_back(
        {"house top plate", {0, high, side}, {0, high, 0}, reach, kGrey, kOxide, beam});
  }
  return panels;
}

/// The slice of the block about one frame.
class Bay {
 public:
  Bay(Erection& erection, int number, int frames)
      : erection_(erection),
        number_(number),
        frames_(frames),
        pitch_(kLength / frames),
        spacing_(30. / frames),
        scale_(std::min(spacing_, 1.)),
        x_(pitch_ * (number + 0.5) - kLength / 2),
        progress_(static_cast<double>(number) / frames) {}

  void add_panel(const Panel& panel) {
    if (progress_ >= panel.reach) return;
    const double width = length(panel.to - panel.from);
    const Vector along = unit(panel.to - panel.from);
    const Frame local{panel.from + Vector{x_, 0, 0}, {1, 0, 0}, {0, along.z, -along.y}, along};
    if (progress_ < panel.reach - 0.05) add_plating(panel, local, width);
    const int count = std::max(1, static_cast<int>(width / spacing_));
    for (int i = 0; i < count; ++i) {
      add_longitudinal(local * Frame{{0, 0, width * (i + 0.5) / count}}, panel.framing);
    }
    add_web(panel, local, width);
  }

  void add_supports() {
    if (!is_every(4)) return;
    for (const double z : {1, 6, 12, 17}) {
      add_box("keel block", {x_ - 0.7, 0, z - 0.8}, {x_ + 0.7, 1.4, z + 0.8}, kGrey);
      add_box("packing", {x_ - 0.5, 1.4, z - 0.6}, {x_ + 0.5, kKeel - kPlate, z + 0.6}, kTimber);
    }
  }

  /// What is between a deck and the one below it.
  void add_outfit(int deck) {
    if (progress_ >= deck_reach(deck)) return;
    const double low = deck_level(deck - 1) + kPlate, high = deck_level(deck);
    if (is_every(6)) add_pipe("pillar", {x_, low, 6}, {x_, high - 0.9, 6}, 0.55, kWhite);
    double z = 9;
    for (const Color& color : {kYellow, rgb(0x2c6cb0), kRed, kGalvanised, rgb(0x2c8c58)}) {
      const Vector center{x_, high - 1.3, z += 0.8}, half{pitch_ / 2, 0, 0};
      add_pipe("pipe", center - half, center + half, 0.4, color);
      add_pipe("pipe hanger", center, center + up(0.45), 0.1 * scale_, kGrey);
    }
    if (number_ == frames_ / 3) add_bulkhead(low, high - 0.95);
    if (progress_ + 1. / frames_ >= deck_reach(deck)) add_ladder({x_ + pitch_ / 2 + 0.1, low, 15});
  }

  void add_scaffold() {
    constexpr double kLift = 2, kNear = kOuter + 0.4, kFar = kOuter + 1.8, kTube = 0.1;
    if (!is_every(2) || progress_ < 0.35) return;
    const double aft = x_ - pitch_ * stride(2);
    for (int lift = 1; lift < 17; ++lift) {
      const double y = kLift * lift;
      if (progress_ > deck_reach(lift / 3 - 1) + 0.02) return;
      for (const double z : {kNear, kFar}) {
        add_pipe("scaffold standard", {x_, y - kLift, z}, {x_, y, z}, kTube, kGalvanised);
      }
      add_pipe("scaffold transom", {x_, y, kNear}, {x_, y, kFar}, kTube, kGalvanised);
      add_pipe("scaffold rail", {aft, y - 0.9, kFar}, {x_, y - 0.9, kFar}, kTube, kYellow);
      add_box("scaffold board", {aft, y + 0.05, kNear + 0.1}, {x_, y + 0.12, kFar - 0.1}, kTimber);
      if ((number_ / stride(2) + lift) % 4 == 0) {
        add_pipe("scaffold brace", {aft, y - kLift, kFar}, {x_, y, kFar}, kTube, kGalvanised);
      }
    }
  }

 private:
  int stride(double metres) const {
    return std::max(1, static_cast<int>(std::round(metres / pitch_)));
  }
  bool is_every(double metres) const { return number_ % stride(metres) == 0; }

  void add_box(const char* kind, Vector corner, Vector opposite, Color color) {
    erection_.add_pair(kind, Stock::plate, filling(corner, opposite), color);
  }

  void add_pipe(const char* kind, Vector from, Vector to, double bore, Color color) {
    erection_.add_pair(kind, Stock::pipe, spanning(from, to, bore, bore), color);
  }

  /// Primer differs a little from plate to plate, and more between the units that were joined.
  void add_plating(const Panel& panel, const Frame& local, double width) {
    const int strakes = std::max(1, static_cast<int>(width / spacing_ / 3));
    const double step = width / strakes;
    for (int i = 0; i < strakes; ++i) {
      const Frame plate =
          local * filling({-pitch_ / 2, -kPlate, step * i}, {pitch_ / 2, 0, step * (i + 1)});
      const double unit_shade =
          cell_noise(number_ / stride(12), static_cast<int64_t>(panel.from.y / kDeckHeight));
      const double plate_shade = cell_noise(number_ / stride(6), i + 50);
      erection_.add_pair(panel.name, Stock::plate, plate,
                         shaded(panel.plating, 0.6 + 0.28 * unit_shade + 0.12 * plate_shade));
    }
  }

  /// A tee, and what ties it to the frame's web.
  void add_longitudinal(const Frame& local, Color color) {
    const double end = pitch_ / 2 / scale_;
    const auto add = [&](const char* kind, Stock stock, Vector corner, Vector opposite) {
      erection_.add_pair(kind, stock, local * filling(corner * scale_, opposite * scale_), color);
    };
    add("longitudinal", Stock::bar, {-end, 0, -0.025}, {end, 0.3, 0.025});
    add("face flat", Stock::bar, {-end, 0.3, -0.12}, {end, 0.35, 0.12});
    add("collar", Stock::plate, {0.05, 0.02, 0.025}, {0.09, 0.28, 0.3});
    add("bracket", Stock::bracket, {0.05, 0.35, -0.02}, {0.55, 0.85, 0.02});
  }

  void add_web(const Panel& panel, const Frame& local, double width) {
    using enum Panel::Web;
    if (panel.web == none) return;
    if (panel.web == fan) {
      const Vector center{0, kTankTop, kInner}, a = panel.from - center, b = panel.to - center;
      const Frame wedge{center + (a + b) * 0.5 + Vector{x_, 0, 0}, a, b, {0.1 * scale_, 0, 0}};
      erection_.add_pair("bilge web", Stock::bracket, wedge, panel.framing);
      return;
    }
    // A beam stops at the inner side, where the shell's web begins.
    const double start = panel.web == beam && width > kInner ? kDouble : 0;
    const double depth = panel.web == beam ? 0.9 : kDouble;
    const int count = static_cast<int>(std::round((width - start) / 3));
    const double step = (width - start) / count;
    for (int i = 0; i < count; ++i) {
      const Frame web = local * Frame{{0, depth / 2, start + step * (i + 0.5)},
                                      {0, 0, step},
                                      up(depth),
                                      {0.1 * scale_, 0, 0}};
      erection_.add_pair("web plate", panel.web == beam ? Stock::plate : Stock::pierced_plate, web,
                         panel.framing);
      if (panel.web != beam) continue;
      erection_.add_pair("beam flange", Stock::plate,
                         web * filling({-0.5, 0.5, -2.5}, {0.5, 0.55, 2.5}), panel.framing);
    }
  }

  void add_bulkhead(double low, double high) {
    const int count = std::max(1, static_cast<int>(kInner / spacing_ / 2));
    const double step = (kInner - kPlate) / count, x = x_ - pitch_ / 4;
    for (int i = 0; i < count; ++i) {
      const double z = step * (i + 0.5);
      add_box("bulkhead plate", {x - kPlate, low, z - step / 2}, {x, high, z + step / 2}, kBuff);
      add_box("stiffener", {x, low, z - 0.03}, {x + 0.4 * scale_, high, z + 0.03}, kBuff);
    }
  }

  void add_ladder(Vector foot) {
    const Vector across{0, 0, 0.6}, rise = up(kDeckHeight + 1);
    for (const Vector& rail : {foot, foot + across}) {
      add_pipe("ladder rail", rail, rail + rise, 0.1, kYellow);
    }
    for (int i = 1; i < 20; ++i) {
      add_pipe("ladder rung", foot + up(0.3 * i), foot + across + up(0.3 * i), 0.06, kYellow);
    }
  }

  Erection& erection_;
  int number_, frames_;
  double pitch_, spacing_;  ///< Of the frames, and of the longitudinals.
  double scale_;            ///< Of the small members, so that they stay clear of each other.
  double x_, progress_;
};

}  // namespace

void erect_block(Erection& erection, int frames) {
  const std::vector<Panel> panels = half_section();
  for (int number = 0; number < frames; ++number) {
    erection.begin_frame(number + 1);
    Bay bay(erection, number, frames);
    bay.add_supports();
    for (const Panel& panel : panels) bay.add_panel(panel);
    for (int deck = 1; deck <= kDecks; ++deck) bay.add_outfit(deck);
    bay.add_scaffold();
  }
}

}  // namespace twinbit::detail::scenic
