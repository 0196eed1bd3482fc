#include "core/shared_table.h"

#include <algorithm>
#include <mutex>

#include "core/replicas.h"
#include "core/stream_tables.h"

namespace twinbit::detail {
namespace {

// A larger table would fill the staging ring, and so wait anyway. A device's streams share its
// copy.
constexpr int64_t kMostQueuedBytes = 2 << 20;

}  // namespace

class SharedTable::Copies final : public Replicas, public std::enable_shared_from_this<Copies> {
 public:
  explicit Copies(AnyView original) : original_(std::move(original)) {}

  const AnyView& original() const { return original_; }

  std::shared_ptr<Buffer> on(const Stream& stream) override {
    if (original_.empty() || original_.bytes() > kMostQueuedBytes)
      return at(stream.device()).buffer();
    return copy_for_stream(stream, original_, shared_from_this());
  }

  AnyView at(Device device) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(copies_, device, &AnyView::device);
    return found != copies_.end() ? *found : copies_.emplace_back(original_.to(device));
  }

 private:
  AnyView original_;
  std::mutex mutex_;
  std::vector<AnyView> copies_;
};

SharedTable::SharedTable(const AnyView& on_host)
    : copies_(std::make_shared<Copies>(on_host.is_packed() ? on_host : on_host.to(Device::cpu()))) {
  // A second buffer on the same memory, which keeps the copies alive.
  const AnyView& original = copies_->original();
  auto buffer = std::make_shared<Buffer>(original.device(), original.address(), original.bytes(),
                                         [copies = copies_] {});
  buffer->set_replicas(copies_.get());
  on_host_ = {buffer, 0, original.type(), original.shape(), original.strides()};
}

AnyView SharedTable::on(Device device) const {
  return device.reaches(on_host_.device()) ? on_host_ : copies_->at(device);
}

AnyView SharedTable::under(const Placement& where) const {
  const std::optional<Device>& named = where.named_device();
  if (!named || named->reaches(on_host_.device())) return on_host_;
  if (where.stream() == nullptr) return copies_->at(*named);
  return {copies_->on(*where.stream()), 0, on_host_.type(), on_host_.shape(), on_host_.strides()};
}

}  // namespace twinbit::detail
