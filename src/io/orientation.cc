#include "io/orientation.h"

#include <libexif/exif-data.h>

#include <algorithm>
#include <string>

#include "io/owned.h"

namespace twinbit::detail {

int exif_orientation(std::span<const uint8_t> exif) {
  if (exif.empty()) return kUpright;
  // libexif wants the block as a JPEG file holds it: with the prefix, and under 64 KiB.
  constexpr size_t kMaxBlockBytes = 0xFFF0;
  const std::string prefix("Exif\0\0", 6);
  std::string block(reinterpret_cast<const char*>(exif.data()),
                    std::min(exif.size(), kMaxBlockBytes));
  if (!block.starts_with(prefix)) block = prefix + block;

  const Owned<ExifData, exif_data_unref> data(allocated(exif_data_new()));
  exif_data_unset_option(data.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
  exif_data_load_data(data.get(), reinterpret_cast<const uint8_t*>(block.data()), block.size());
  const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry == nullptr) return kUpright;
  const ExifByteOrder order = exif_data_get_byte_order(data.get());
  if (entry->format == EXIF_FORMAT_SHORT && entry->size >= 2) {
    return exif_get_short(entry->data, order);
  }
  if (entry->format == EXIF_FORMAT_LONG && entry->size >= 4) {
    return static_cast<int>(exif_get_long(entry->data, order));
  }
  return kUpright;
}

AnyArray turn_upright(const AnyArray& picture, int orientation) {
  if (orientation < 2 || orientation > 8) return picture;
  AnyView view = picture;
  if (orientation >= 5) view = view.permute(view.rank() == 2 ? Shape{1, 0} : Shape{1, 0, 2});
  // Orientations 5 to 8 are 1 to 4 of the transposed picture.
  const int mirroring = (orientation - 1) % 4;
  if (mirroring == 1 || mirroring == 2) view = view.flip(1);
  if (mirroring == 2 || mirroring == 3) view = view.flip(0);
  return view.to(Device::cpu());
}

}  // namespace twinbit::detail
