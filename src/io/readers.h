// One reader for each format. Each takes a file that `format_of_content` gave to it.
#pragma once

#include "io/input_file.h"
#include "io/orientation.h"
#include "twinbit/io.h"

namespace twinbit::detail {

/// An image as it is stored, and how to turn it.
struct Decoded {
  Image image;
  int orientation = kUpright;
};

Decoded decode_jpeg(InputFile& file);
Decoded decode_png(InputFile& file);
Decoded decode_webp(InputFile& file);
Decoded decode_tiff(InputFile& file);
Decoded decode_bmp(InputFile& file);
Decoded decode_pnm(InputFile& file);
Decoded decode_npy(InputFile& file);
Decoded decode_nifti(InputFile& file);

}  // namespace twinbit::detail
