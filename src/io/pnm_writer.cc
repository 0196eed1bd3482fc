#include <string>

#include "core/fail.h"
#include "io/samples.h"
#include "io/size_limits.h"
#include "io/writers.h"

namespace twinbit::detail {
namespace {

PictureRules rules_for(std::string_view extension) {
  PictureRules rules{.name = "PNM", .max_side = kMaxSide, .depth = PictureRules::Depth::bits16};
  if (extension == ".pgm") {
    rules.name = "PGM";
    rules.gray = PictureRules::Gray::required;
  } else if (extension == ".ppm") {
    rules.name = "PPM";
    rules.gray = PictureRules::Gray::as_rgb;
  } else if (extension == ".pam") {
    rules.name = "PAM";
    rules.has_alpha = true;
  }
  return rules;
}

std::string header_of(const Picture& picture, bool is_pam) {
  const int maximum = (1 << picture.bits()) - 1;
  if (!is_pam) {
    return fmt::format("P{}\n{} {}\n{}\n", picture.is_gray() ? 5 : 6, picture.width(),
                       picture.height(), maximum);
  }
  return fmt::format("P7\nWIDTH {}\nHEIGHT {}\nDEPTH {}\nMAXVAL {}\nTUPLTYPE {}{}\nENDHDR\n",
                     picture.width(), picture.height(), picture.channels(), maximum,
                     picture.is_gray() ? "GRAYSCALE" : "RGB", picture.has_alpha() ? "_ALPHA" : "");
}

}  // namespace

void encode_pnm(const WriteJob& job) {
  const Picture picture = fit_picture(job.image, rules_for(job.extension), job.warnings);
  job.file.write(bytes_of(header_of(picture, job.extension == ".pam")));
  if (picture.bits() == 8) {
    job.file.write(bytes_of(picture.pixels));
    return;
  }
  for (int64_t y = 0; y < picture.height(); ++y) {
    const AnyArray row = picture.pixels.select(0, y).to(Device::cpu());
    swap_bytes(row);
    job.file.write(bytes_of(row));
  }
}

}  // namespace twinbit::detail
