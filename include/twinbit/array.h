// Arrays, and views onto them, on any device.
//
//     Array<uint8_t> photo({480, 640, 3});                        // on the CPU
//     View<uint8_t> top = photo.slice(0, 0, 240);                 // no copy
//     Array<uint8_t> on_gpu = top.to(Device::open("cuda"));
//     View<float> mine = View<float>::adopt(pointer, {512, 512}); // the caller's memory
//
// A view is a buffer, a byte offset, an element type, a shape and strides. Copying a view or an
// array copies no elements: both handles share the buffer, which lives until the last handle and
// the last queued work on it are gone. `const` on a handle does not protect the elements.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "twinbit/device.h"
#include "twinbit/error.h"
#include "twinbit/placement.h"
#include "twinbit/shape.h"

namespace twinbit {

namespace detail {
class Replicas;
}

/// A run of bytes on one device.
class Buffer {
 public:
  /// New memory, not cleared.
  static std::shared_ptr<Buffer> allocate(Device device, int64_t bytes);
  /// New host memory that `device` reads and writes by itself. See `AnyArray::pinned`.
  static std::shared_ptr<Buffer> allocate_pinned(Device device, int64_t bytes);

  /// Wraps memory of `device`. `release`, if given, is called once nothing uses it any more.
  Buffer(Device device, void* data, int64_t bytes, std::function<void()> release);
  ~Buffer();
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  Device device() const { return device_; }
  std::byte* data() const { return data_; }
  int64_t bytes() const { return bytes_; }
  bool is_pinned_for(Device device) const { return pinned_for_ == device; }
  bool is_pinned() const { return pinned_for_.has_value(); }

  detail::Replicas* replicas() const { return replicas_; }
  void set_replicas(detail::Replicas* replicas) { replicas_ = replicas; }

 private:
  Device device_;
  std::optional<Device> pinned_for_;
  std::byte* data_;
  int64_t bytes_;
  std::function<void()> release_;
  detail::Replicas* replicas_ = nullptr;
};

/// How the caller's own memory is laid out, and who frees it.
struct AdoptOptions {
  std::optional<Strides> strides;  ///< Row-major with no gaps, if absent.
  std::optional<Device> device;    ///< The CPU, if absent.
  std::function<void()> release;   ///< Without it, the caller keeps the memory alive.
};

class AnyArray;
template <class T>
class Array;

/// A view whose element type is known at run time.
class AnyView {
 public:
  /// No array: `empty()`, with the shape (0).
  AnyView() = default;
  /// Throws if an element would lie outside the buffer, or be misaligned.
  AnyView(std::shared_ptr<Buffer> buffer, int64_t byte_offset, Type type, const Shape& shape,
          const Strides& strides);

  /// Views the caller's memory. `first` is the element whose indices are all 0.
  static AnyView adopt(void* first, Type type, const Shape& shape, AdoptOptions options = {});
  /// The same, for memory that must not be written: the view is refused as an output.
  static AnyView adopt(const void* first, Type type, const Shape& shape, AdoptOptions options = {});

  Device device() const;
  Type type() const { return type_; }
  const Shape& shape() const { return shape_; }
  const Strides& strides() const { return strides_; }
  int rank() const { return shape_.rank(); }
  int64_t count() const { return shape_.count(); }
  /// The size of the elements, gaps left out.
  int64_t bytes() const { return count() * size_of(type_); }
  bool empty() const { return count() == 0; }
  /// Whether it is row-major with no gaps.
  bool is_packed() const;
  bool is_read_only() const { return read_only_; }
  const std::shared_ptr<Buffer>& buffer() const { return buffer_; }
  /// The address of the first element, in the device's own address space.
  void* address() const { return buffer_ ? buffer_->data() + byte_offset_ : nullptr; }

  /// Every `step`th index of `axis` in [begin, end).
  AnyView slice(int axis, int64_t begin, int64_t end, int64_t step = 1) const;
  /// One index of `axis`, which is dropped.
  AnyView select(int axis, int64_t index) const;
  /// `axis` in reverse.
  AnyView flip(int axis) const;
  /// Axis i of the result is axis `order[i]` of this view.
  AnyView permute(const Shape& order) const;
  /// A new axis before `axis`, along which the elements repeat.
  AnyView add_axis(int axis, int64_t size = 1) const;
  /// The same elements in another shape. The view must be packed.
  AnyView reshape(const Shape& shape) const;

  /// A packed copy on `device`. It waits for the copy, but not for work queued on any stream.
  AnyArray to(Device device) const;

 protected:
  explicit AnyView(Type type) : type_(type) {}
  void require_type(Type type) const;
  void* host_element(std::initializer_list<int64_t> index) const;
  void* host_packed() const;

 private:
  void require_axis(const char* operation, int axis) const;

  std::shared_ptr<Buffer> buffer_;
  int64_t byte_offset_ = 0;
  Type type_ = Type::uint8;
  bool read_only_ = false;
  Shape shape_{0};
  Strides strides_{1};
};

/// A packed view of a buffer that was allocated for it.
class AnyArray : public AnyView {
 public:
  AnyArray() = default;
  /// The elements are not cleared.
  AnyArray(Type type, const Shape& shape, Device device = Device::cpu());
  template <class T>
  AnyArray(const Array<T>& array) : AnyView(array) {}

  /// An array on the CPU that a stream of `device` copies to and from at the full speed of the bus,
  /// and without waiting. Its memory cannot be paged out. For a CPU device it is an ordinary array.
  static AnyArray pinned(Type type, const Shape& shape, Device device);

 private:
  AnyArray(std::shared_ptr<Buffer> buffer, Type type, const Shape& shape);
};

/// A view of elements of type T. Converting from an `AnyView` checks the type.
template <class T>
class View : public AnyView {
 public:
  View() : AnyView(type_of<T>()) {}
  View(const AnyView& view) : AnyView(view) { require_type(type_of<T>()); }

  static View adopt(T* first, const Shape& shape, AdoptOptions options = {}) {
    return AnyView::adopt(static_cast<void*>(first), type_of<T>(), shape, std::move(options));
  }
  static View adopt(const T* first, const Shape& shape, AdoptOptions options = {}) {
    return AnyView::adopt(static_cast<const void*>(first), type_of<T>(), shape, std::move(options));
  }

  /// The first element, in the device's own address space.
  T* data() const { return static_cast<T*>(address()); }
  /// One element of a view in host memory. The indices are checked, so it is not for inner loops.
  template <class... Index>
  T& operator()(Index... index) const {
    return *static_cast<T*>(host_element({static_cast<int64_t>(index)...}));
  }
  /// All elements of a packed view in host memory.
  std::span<T> elements() const {
    return {static_cast<T*>(host_packed()), static_cast<size_t>(count())};
  }
};

/// A packed array of T that owns its buffer.
template <class T>
class Array : public View<T> {
 public:
  Array() = default;
  /// The elements are not cleared.
  explicit Array(const Shape& shape, Device device = Device::cpu())
      : View<T>(AnyArray(type_of<T>(), shape, device)) {}
  Array(const AnyArray& array) : View<T>(array) {}

  static Array pinned(const Shape& shape, Device device) {
    return AnyArray::pinned(type_of<T>(), shape, device);
  }
};

/// An argument that is one view, or a vector or span of them. It does not own them.
class ViewList {
 public:
  ViewList(const AnyView& view) : ViewList(&view, 1) {}
  template <class V>
  ViewList(std::span<V> views) : ViewList(views.data(), views.size()) {}
  template <class V>
  ViewList(const std::vector<V>& views) : ViewList(views.data(), views.size()) {}

  size_t size() const { return size_; }
  const AnyView& operator[](size_t index) const { return at_(first_, index); }

 private:
  template <class V>
  ViewList(const V* first, size_t size)
      : first_(first), size_(size), at_([](const void* views, size_t index) -> const AnyView& {
          return static_cast<const V*>(views)[index];
        }) {}

  const void* first_;
  size_t size_;
  const AnyView& (*at_)(const void*, size_t);
};

/// Copies between views of one type and shape, with any strides, on any two devices, and waits.
void copy(const AnyView& from, const AnyView& to);
/// The same, in order on `stream`. Each view is on the stream's device or on the host. Ordinary
/// host memory has been read, or written, when the call returns. A copy between the device and an
/// array that is pinned for it is only queued: leave that array alone until a wait says it is done.
void copy(const Stream& stream, const AnyView& from, const AnyView& to);

/// Whether two views share any byte. It may say yes of views that interleave intricately.
bool overlap(const AnyView& a, const AnyView& b);

/// XXH3 (64 bits) of the elements in row-major order, whatever the strides and the device.
uint64_t hash(const AnyView& view);

}  // namespace twinbit
