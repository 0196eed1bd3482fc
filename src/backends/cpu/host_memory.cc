#include "backends/cpu/host_memory.h"

#include <algorithm>
#include <cstring>
#include <new>

#include "core/fail.h"
#include "core/strided.h"
#include "os/os.h"

namespace twinbit::detail {
namespace {

constexpr std::align_val_t kAlignment{64};
// Faulting in small pages takes longer than most operations take to fill them.
constexpr int64_t kLeastForHugePages = 4 << 20;
// A transposing copy goes tile by tile, so that both sides stay in the cache.
constexpr int64_t kTileSide = 32;

// The last axis of a walk with the one before it. An item is a run of `Bytes` bytes.
struct Sheet {
  int64_t rows, columns;
  int64_t from_row, from_column, to_row, to_column;  // In bytes.
};

template <size_t Bytes>
void copy_sheet(const Sheet& sheet, const std::byte* from, std::byte* to, size_t item_bytes) {
  const bool transposing = std::abs(sheet.from_row) < std::abs(sheet.from_column);
  const int64_t tile_columns = transposing ? kTileSide : sheet.columns;
  for (int64_t top = 0; top < sheet.rows; top += kTileSide) {
    for (int64_t left = 0; left < sheet.columns; left += tile_columns) {
      const int64_t right = std::min(sheet.columns, left + tile_columns);
      for (int64_t row = top; row < std::min(sheet.rows, top + kTileSide); ++row) {
        const std::byte* source = from + row * sheet.from_row;
        std::byte* destination = to + row * sheet.to_row;
        for (int64_t column = left; column < right; ++column) {
          std::memcpy(destination + column * sheet.to_column, source + column * sheet.from_column,
                      Bytes == 0 ? item_bytes : Bytes);
        }
      }
    }
  }
}

// A size known at compile time turns memcpy into one or two moves.
auto sheet_copier(int64_t item_bytes) {
  switch (item_bytes) {
    case 1:
      return copy_sheet<1>;
    case 2:
      return copy_sheet<2>;
    case 3:
      return copy_sheet<3>;
    case 4:
      return copy_sheet<4>;
    case 8:
      return copy_sheet<8>;
    default:
      return copy_sheet<0>;
  }
}

}  // namespace

std::shared_ptr<Buffer> allocate_on_host(Device device, int64_t bytes) {
  void* data = ::operator new(static_cast<size_t>(bytes), kAlignment, std::nothrow);
  if (data == nullptr) {
    fail(ErrorKind::out_of_memory, "{} could not allocate {} bytes", device.name(), bytes);
  }
  if (bytes >= kLeastForHugePages) os::prefer_huge_pages(data, bytes);
  return std::make_shared<Buffer>(device, data, bytes,
                                  [data] { ::operator delete(data, kAlignment); });
}

void copy_on_host(const AnyView& from, const AnyView& to) {
  CopyWalk walk(from, to);
  const int64_t element_bytes = size_of(from.type());
  const auto take_last_axis = [&](int64_t& size, int64_t& from_step, int64_t& to_step) {
    const int last = walk.shape.rank() - 1;
    size = last < 0 ? 1 : walk.shape[last];
    from_step = last < 0 ? 0 : walk.from_strides[last] * element_bytes;
    to_step = last < 0 ? 0 : walk.to_strides[last] * element_bytes;
    if (last >= 0) walk.shape = walk.shape.without_axis(last);
  };

  Sheet sheet{};
  int64_t item_bytes = element_bytes;
  take_last_axis(sheet.columns, sheet.from_column, sheet.to_column);
  if (sheet.from_column == element_bytes && sheet.to_column == element_bytes) {
    item_bytes *= sheet.columns;
    take_last_axis(sheet.columns, sheet.from_column, sheet.to_column);
  }
  take_last_axis(sheet.rows, sheet.from_row, sheet.to_row);

  const auto copier = sheet_copier(item_bytes);
  const int64_t sheets = walk.shape.count();
  for (int64_t index = 0; index < sheets; ++index) {
    const auto* source = static_cast<const std::byte*>(from.address());
    auto* destination = static_cast<std::byte*>(to.address());
    int64_t rest = index;
    for (int axis = walk.shape.rank() - 1; axis >= 0; --axis) {
      const int64_t at = rest % walk.shape[axis] * element_bytes;
      source += at * walk.from_strides[axis];
      destination += at * walk.to_strides[axis];
      rest /= walk.shape[axis];
    }
    copier(sheet, source, destination, static_cast<size_t>(item_bytes));
  }
}

}  // namespace twinbit::detail
