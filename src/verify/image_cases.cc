// The proof's cases for the image operations.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "twinbit/image.h"
#include "verify/case.h"

namespace twinbit::detail {
namespace {

using Operands = std::vector<Operand>;
using enum Type;

template <class Options>
Case make_case(const char* operation, std::string described, Operands inputs,
               const Options& options,
               AnyArray (*result_of)(const AnyView&, const Options&, const Placement&),
               void (*write_into)(const Placement&, ViewList, ViewList, const Options&)) {
  return {operation, fmt::format("{}, {}", name_of(options.layout), described), std::move(inputs),
          [=](ViewList in, const Placement& where) { return result_of(in[0], options, where); },
          [=](const Placement& where, ViewList in, ViewList out) {
            write_into(where, in, out, options);
          }};
}

Case gray_case(Operands inputs, const GrayOptions& options) {
  return make_case("gray", std::string(name_of(options.weights)), std::move(inputs), options, gray,
                   gray);
}

Case convert_case(Operands inputs, const ConvertOptions& options) {
  return make_case("convert", std::string(name_of(options.mode)), std::move(inputs), options,
                   convert, convert);
}

Case normalize_case(Operands inputs, const NormalizeOptions& options) {
  return make_case("normalize", fmt::format("mean {}", options.means[0]), std::move(inputs),
                   options, normalize, normalize);
}

Case blur_case(Operands inputs, const BlurOptions& options) {
  const auto& [radius, sigma] = std::tie(options.radius, options.sigma);
  const std::string reach = radius.given != 0
                                ? fmt::format("radius {},{},{}", radius.x, radius.y, radius.z)
                                : fmt::format("sigma {},{},{}", sigma.x, sigma.y, sigma.z);
  return make_case(radius.given != 0 ? "box blur" : "gaussian blur",
                   fmt::format("{}, border {}, round {}, alpha {}", reach, name_of(options.border),
                               name_of(options.rounding), name_of(options.alpha)),
                   std::move(inputs), options, blur, blur);
}

Case resize_case(Operands inputs, const ResizeOptions& options) {
  return make_case("resize",
                   fmt::format("{} to {}x{}x{}, crop {}x{}, alpha {}", name_of(options.filter),
                               options.width, options.height, options.depth, options.crop.width,
                               options.crop.height, name_of(options.alpha)),
                   std::move(inputs), options, resize, resize);
}

// GPUs have another box blur for short rows, which takes none longer than this.
constexpr int kSlimPixels = 160;

class CaseDrawer {
 public:
  explicit CaseDrawer(Random& random) : random_(random) {}

  Case gray() {
    const Layout layout = draw_layout(true);
    return gray_case(draw_inputs(layout), {draw<GrayWeights>(), layout});
  }

  Case convert() {
    const Layout layout = draw_layout(false);
    return convert_case(draw_inputs(layout), {draw<Mode>(), layout});
  }

  Case normalize() {
    const Layout layout = draw_layout(true);
    const Operands inputs = draw_inputs(layout);
    NormalizeOptions options{{}, {}, layout};
    for (int count = inputs.size() > 1 ? 1 : image_channels(inputs[0].shape, layout); count > 0;
         --count) {
      options.means.push_back(static_cast<float>(random_.between(-500, 500)) / 1000);
      options.deviations.push_back(static_cast<float>(random_.between(1, 2000)) / 1000);
    }
    return normalize_case(inputs, options);
  }

  Case blur(bool is_box) {
    BlurOptions options{
        .border = draw<Border>(), .layout = draw_layout(true), .alpha = draw_alpha()};
    const Operands inputs =
        draw_inputs(options.layout, is_box && random_.one_in(2) ? kSlimPixels : 0);
    const auto reach = [&] {
      return static_cast<int>(random_.between(0, random_.one_in(4) ? 70 : 9));
    };
    const std::array<int, 3> reaches = {reach(), reach(), reach()};
    const auto per_axis = [&]<class T>(T unit) {
      if (options.layout == Layout::dhw)
        return PerAxis<T>(reaches[0] * unit, reaches[1] * unit, reaches[2] * unit);
      return PerAxis<T>(reaches[0] * unit, reaches[1] * unit);
    };
    if (is_box) {
      options.radius = per_axis(1);
      if (std::ranges::count(inputs, float32, &Operand::type) == 0)
        options.rounding = draw<Rounding>();
    } else {
      options.sigma = per_axis(0.27);
    }
    return blur_case(inputs, options);
  }

  Case resize() {
    ResizeOptions options{
        .filter = draw<Filter>(), .layout = draw_layout(true), .alpha = draw_alpha()};
    const Operands inputs = draw_inputs(options.layout);
    const Size from = image_size(inputs[0].shape, options.layout);
    const int64_t most = from.depth == 0 ? 150 : 40;
    const auto side = [&](int64_t old) { return random_.one_in(6) ? old : draw_side(most); };
    options.width = side(from.width);
    options.height = side(from.height);
    if (from.depth != 0) options.depth = side(from.depth);
    if (random_.one_in(5))
      options.crop = {random_.between(1, options.width), random_.between(1, options.height)};
    return resize_case(inputs, options);
  }

 private:
  template <class Enum>
  Enum draw() {
    return static_cast<Enum>(random_.next() % names_of(Enum{}).size());
  }

  Alpha draw_alpha() { return random_.one_in(3) ? Alpha::none : Alpha::straight; }

  Layout draw_layout(bool allow_volume) {
    const Layout layout = random_.one_in(2) ? Layout::hwc : draw<Layout>();
    return layout == Layout::dhw && !allow_volume ? Layout::hwc : layout;
  }

  // Tiny, or beside a multiple of a vector's or a tile's size, or anything.
  int64_t draw_side(int64_t most) {
    if (random_.one_in(5)) return random_.between(1, 5);
    if (random_.one_in(2)) return random_.between(1, most);
    const int64_t multiple = 16 * random_.between(1, most / 16);
    return multiple + random_.between(-1, 1);
  }

  Shape draw_shape(Layout layout, int64_t more_width) {
    const int64_t count = random_.between(1, 3);
    const int64_t channels = random_.between(1, 4);
    const int64_t height = draw_side(layout == Layout::dhw ? 40 : 100);
    const int64_t width = draw_side(layout == Layout::dhw ? 70 : 200) + more_width;
    switch (layout) {
      case Layout::chw:
        return {channels, height, width};
      case Layout::nhwc:
        return {count, height, width, channels};
      case Layout::nchw:
        return {count, channels, height, width};
      case Layout::dhw:
        return {draw_side(32), height, width};
      case Layout::hwc:
        break;
    }
    return {height, width, channels};
  }

  Operands draw_inputs(Layout layout, int64_t more_width = 0) {
    constexpr std::array kTypes = {uint8, uint8, uint8, uint16, int16, float32};
    Operands inputs;
    for (int64_t count = random_.one_in(8) ? random_.between(2, 5) : 1; count > 0; --count) {
      inputs.push_back({kTypes[random_.next() % kTypes.size()], draw_shape(layout, more_width),
                        random_.one_in(3) ? Content::extremes : Content::noise});
    }
    return inputs;
  }

  Random& random_;
};

// Sizes and radii at which the paths change method, which random cases are too small to reach.
void add_box_cases(std::vector<Case>& cases) {
  const auto add = [&](Operand input, const BlurOptions& options) {
    cases.push_back(blur_case({input}, options));
  };
  constexpr Content kFull = Content::greatest;
  for (const Border border : {Border::valid, Border::zero, Border::replicate}) {
    add({uint8, {70, 200, 3}}, {.radius = 31, .border = border});
    add({uint8, {90, 300, 3}, Content::extremes}, {.radius = 32, .border = border});
    add({uint8, {9, 9000, 3}}, {.radius = {5, 2}, .border = border});
    for (const int width : {20, kSlimPixels + 20}) {
      add({uint8, {700, width, 4}}, {.radius = {3, 200}, .border = border});
      add({uint8, {140, 5, width}},
          {.radius = {1, 1, 130}, .border = border, .layout = Layout::dhw});
    }
    add({uint16, {9, 5, 4}, kFull}, {.radius = {BlurOptions::kMaxRadius, 511}, .border = border});
    add({uint16, {20, kSlimPixels + 30, 4}, Content::extremes}, {.radius = 511, .border = border});
    add({int16, {1100, 3, 2}, Content::extremes}, {.radius = {1, 512}, .border = border});
    add({int16, {3, 1200, 2}, Content::extremes}, {.radius = {511, 300}, .border = border});
    add({uint8, {3, 5, 3}}, {.radius = BlurOptions::kMaxRadius, .border = border});
    add({uint16, {4, 3, 2}, kFull}, {.radius = BlurOptions::kMaxRadius, .border = border});
    add({int16, {3, 4, 3}, Content::extremes},
        {.radius = BlurOptions::kMaxRadius, .border = border, .layout = Layout::dhw});
  }
  for (const int radius : {89, 90, 127, 128, 1447, 1448, 2052}) {
    for (const int width : {9, kSlimPixels + 9}) {
      for (const Operand& input : Operands{{uint8, {3, width, 1}, kFull},
                                           {uint8, {3, width, 4}, kFull},
                                           {uint16, {3, width, 3}, kFull}}) {
        add(input, {.radius = radius, .border = Border::replicate});
      }
    }
  }
  add({uint8, {2, 9000, 1}}, {.radius = {4400, 1}});
  for (const int width : {40, kSlimPixels + 40})
    add({uint8, {3000, width, 3}}, {.radius = {2, 40}});
  for (const int channels : {1, 2, 3, 4}) {
    for (const int width : {47, 63, 64, 128, 160}) {
      add({uint8, {29, width, channels}}, {.radius = 2});
      add({uint16, {29, width, channels}, Content::extremes}, {.radius = 2});
    }
  }
  add({uint8, {50'000, 3, 1}}, {.radius = {1, 2}});
  add({uint8, {300, 11, 12, 3}}, {.radius = 1, .layout = Layout::nhwc});
  add({uint8, {40, 150, 70}}, {.radius = 2, .layout = Layout::dhw});
}

void add_float_box_cases(std::vector<Case>& cases) {
  for (const Border border : {Border::valid, Border::zero, Border::replicate}) {
    const auto add = [&](const Shape& shape, const PerAxis<int>& radius,
                         Layout layout = Layout::hwc) {
      // Extremes are not finite, so they would hide every other term of a long window.
      const Content content = radius.x + radius.y < 4 ? Content::extremes : Content::noise;
      cases.push_back(blur_case({{float32, shape, content}},
                                {.radius = radius, .border = border, .layout = layout}));
    };
    // A GPU's tiles that touch no border, and several of the CPU's strips.
    for (const int channels : {1, 2, 3, 4}) add({150, 1700 / channels, channels}, {1, 2});
    add({150, 600, 3}, {13, 6});
    // Too long for one pass, and then for one tile.
    add({100, 170, 4}, {45, 38});
    add({2, 1500, 3}, {1365, 0});
    add({1, 900, 4}, BlurOptions::kMaxRadius);
    add({1100, 2, 2}, {1, 1200});
    add({30, 50, 70}, {1, 2, 3}, Layout::dhw);
    add({70, 30, 9}, {40, 25, 31}, Layout::dhw);
    add({3, 1, 3}, BlurOptions::kMaxRadius, Layout::dhw);
  }
}

void add_filter_cases(std::vector<Case>& cases) {
  const auto add = [&](Operand input, const ResizeOptions& options) {
    cases.push_back(resize_case({input}, options));
  };
  for (size_t index = 0; index < names_of(Filter{}).size(); ++index) {
    add({uint8, {941, 941}, Content::greatest},
        {.width = 10, .height = 10, .filter = static_cast<Filter>(index)});
  }
  for (const Type type : {uint8, uint16, int16, float32}) {
    add({type, {40, 5000, 3}}, {.width = 4100, .height = 9, .filter = Filter::lanczos});
    add({type, {3, 9000, 4}}, {.width = 7, .height = 2});
    add({type, {3000, 33, 1}}, {.width = 40, .height = 3});
    add({type, {1010, 10, 3}}, {.width = 7, .height = 90});
    add({type, {2, 3, 2}}, {.width = 700, .height = 300, .filter = Filter::mitchell});
    cases.push_back(blur_case({{type, {150, 130, 3}}}, {.sigma = 20}));
  }
  add({float32, {2, 130'000, 2}}, {.width = 6, .height = 1});
  add({uint8, {1, 130'000, 4}}, {.width = 6, .height = 1});
  add({int16, {130'000, 1, 1}}, {.width = 1, .height = 6});
  for (const int channels : {1, 2, 3, 4})
    cases.push_back(blur_case({{uint8, {95, 112, channels}}}, {.sigma = {1.2, 3}}));
  cases.push_back(blur_case({{uint8, {70, 96, 1}, Content::greatest}}, {.sigma = 6}));
  // A GPU's groups of lines, whole and broken; among them floats that are not finite.
  for (const int channels : {1, 2, 3, 4}) {
    for (const Type type : {uint8, int16, float32}) {
      const Operand input{type, {139, 135, channels}, Content::extremes};
      if (type != uint8 || channels == 4) cases.push_back(blur_case({input}, {.sigma = {1.2, 1}}));
      add(input, {.width = 5, .height = 37});
    }
  }
  add({uint8, {5, 9000, 3}}, {.width = 50, .height = 5, .filter = Filter::nearest});
  // Each number of loads from which the CPU shuffles a block, and one past them.
  for (const int channels : {1, 2, 3, 4}) {
    for (const int width : {17, 23, 30, 45, 90, 250}) {
      add({width % 2 == 0 ? uint8 : Type::uint16, {10, 97, channels}},
          {.width = width, .height = 9, .filter = Filter::nearest});
    }
  }
  for (const int width : {3, 17, 45, 97, 250})
    add({float32, {10, 97, 1}, Content::extremes},
        {.width = width, .height = 13, .filter = Filter::nearest});
  add({uint8, {432, 768, 3}}, {.width = 256, .height = 144});
  add({uint8, {135, 240, 3}}, {.width = 480, .height = 270, .filter = Filter::bspline});
  cases.push_back(gray_case({{uint8, {64, 1600, 3}}}, {}));
}

}  // namespace

std::vector<Case> image_cases(Random& random, int random_cases) {
  std::vector<Case> cases;
  CaseDrawer drawer(random);
  for (int index = 0; index < random_cases; ++index) {
    cases.insert(cases.end(), {drawer.gray(), drawer.blur(true), drawer.blur(false),
                               drawer.resize(), drawer.convert(), drawer.normalize()});
  }
  add_box_cases(cases);
  add_float_box_cases(cases);
  add_filter_cases(cases);
  return cases;
}

std::vector<Case> pinned_image_cases() {
  const Operand photo{uint8, {720, 1280, 3}};
  const Operand scan{int16, {96, 200, 220}};
  const Operand radiance{float32, {540, 960, 4}};
  return {
      pinned(0xfc9a9e108be2e718, gray_case({photo}, {})),
      pinned(0x692f5d3e098bd96f, blur_case({photo}, {.radius = 7})),
      pinned(0xf8ccf4ab71de5003, blur_case({photo}, {.sigma = 2.5})),
      pinned(0xf89c207fb3ebe990, resize_case({photo}, {.width = 427, .height = 240})),
      pinned(0x9458b62eb6f266ef,
             resize_case({photo}, {.width = 1920, .height = 1080, .filter = Filter::lanczos})),
      pinned(0x14d4430998b023b9, normalize_case({photo}, NormalizeOptions::imagenet())),
      pinned(0xef31557a2372f51d, blur_case({scan}, {.radius = 2, .layout = Layout::dhw})),
      pinned(
          0x7655b996d65c5e51,
          resize_case({scan}, {.width = 250, .height = 230, .depth = 130, .layout = Layout::dhw})),
      pinned(0x2d4858d4d418cb72, blur_case({radiance}, {.radius = {5, 11}})),
      pinned(0xb278ea84f114a6c0, blur_case({{float32, {20, 31, 45}}}, {.radius = {3001, 2999, 17},
                                                                       .border = Border::replicate,
                                                                       .layout = Layout::dhw})),
      pinned(0x2d0f518ab28fb49e,
             resize_case({radiance}, {.width = 700, .height = 400, .filter = Filter::hamming})),
  };
}

}  // namespace twinbit::detail
