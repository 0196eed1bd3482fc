#include "core/backend.h"
#include "core/fail.h"
#include "core/stored.h"
#include "core/strided.h"

namespace twinbit {

using detail::allocate_like;
using detail::CopyWalk;
using detail::Queue;
using detail::refuse;

namespace {

void check_operands(const AnyView& from, const AnyView& to) {
  if (from.type() != to.type()) {
    detail::fail(ErrorKind::wrong_type, "copy: the source is {} and the destination {}",
                 name_of(from.type()), name_of(to.type()));
  }
  if (from.shape() != to.shape()) {
    refuse("copy: the source is {} and the destination {}", to_string(from.shape()),
           to_string(to.shape()));
  }
  detail::require_writable("copy", to);
  if (overlap(from, to)) refuse("copy: the source and the destination overlap");
}

bool has_no_gaps(const AnyView& view) {
  return CopyWalk(view, view).is_one_run();
}

// The bus carries one run of bytes, so each side with gaps or another order gets a stand-in.
void upload(Queue& queue, const AnyView& from, const AnyView& to) {
  const AnyView sent = has_no_gaps(from) ? from : from.to(Device::cpu());
  const bool direct = CopyWalk(sent, to).is_one_run();
  const AnyView landed = direct ? to : allocate_like(sent, to.device());
  queue.hold(landed.buffer());
  queue.upload(sent.address(), landed.address(), sent.bytes());
  if (!direct) queue.copy_within(landed, to);
}

void download(Queue& queue, const AnyView& from, const AnyView& to) {
  const bool lands_directly = has_no_gaps(to);
  const AnyView landed = lands_directly ? to : allocate_like(to, Device::cpu());
  const bool sent_directly = CopyWalk(from, landed).is_one_run();
  const AnyView sent = sent_directly ? from : allocate_like(landed, from.device());
  queue.hold(sent.buffer());
  if (!sent_directly) queue.copy_within(from, sent);
  queue.download(sent.address(), landed.address(), sent.bytes());
  if (!lands_directly) copy(landed, to);
}

}  // namespace

void copy(const Stream& stream, const AnyView& from, const AnyView& to) {
  check_operands(from, to);
  const Device device = stream.device();
  for (const AnyView* view : {&from, &to}) {
    if (!view->device().is_host() && !device.reaches(view->device())) {
      refuse("copy: a stream of {} cannot reach an array on {}", device.name(),
             view->device().name());
    }
  }
  if (from.empty()) return;
  const bool from_here = device.reaches(from.device());
  const bool to_here = device.reaches(to.device());
  if (!from_here && !to_here) {
    stream.wait();
    copy(from, to);
    return;
  }
  const bool reads_directly = from_here || from.buffer()->is_pinned_for(device);
  const bool writes_directly = to_here || to.buffer()->is_pinned_for(device);
  Queue& queue = stream.queue();
  queue.submit([&] {
    if (reads_directly) queue.hold(from.buffer());
    if (writes_directly) queue.hold(to.buffer());
    if (reads_directly && writes_directly) {
      queue.copy_within(from, to);
    } else if (to_here) {
      upload(queue, from, to);
    } else {
      download(queue, from, to);
    }
  });
}

void copy(const AnyView& from, const AnyView& to) {
  if (detail::is_stored(from) || detail::is_stored(to)) {
    check_operands(from, to);
    detail::copy_stored(from, to);
    return;
  }
  const Device source = from.device();
  const Device destination = to.device();
  if (!source.is_host() && !destination.is_host() && source != destination) {
    copy(from.to(Device::cpu()), to);
    return;
  }
  const Device worker = !source.is_host()        ? source
                        : !destination.is_host() ? destination
                                                 : Device::cpu();
  const Stream stream = worker.processor().own_stream();
  copy(stream, from, to);
  stream.wait();
}

}  // namespace twinbit
