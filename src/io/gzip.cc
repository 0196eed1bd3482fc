#include "io/gzip.h"

#include <algorithm>
#include <array>
#include <new>

#include "io/file_errors.h"
#include "io/size_limits.h"

namespace twinbit::detail {
namespace {

constexpr size_t kBufferBytes = size_t{1} << 17;
// zlib counts in 32 bits.
constexpr int64_t kMaxStepBytes = int64_t{1} << 30;
// Adding 16 asks zlib for the gzip wrapper.
constexpr int kGzipWindowBits = MAX_WBITS + 16;
constexpr int kDefaultMemoryLevel = 8;

/// What the last four bytes say that the file unpacks to, if so much could be true.
int64_t promised_bytes(InputFile& file) {
  std::string last(4, '\0');
  if (file.size() < std::ssize(last)) return 0;
  file.seek(file.size() - std::ssize(last));
  file.read(last.data(), std::ssize(last));
  const int64_t bytes = little_endian(last, 0, last.size());
  return bytes / kDeflateExpansion <= file.size() ? bytes : 0;
}

}  // namespace

GzipReader::GzipReader(InputFile& file) : file_(file), packed_(kBufferBytes) {
  file.seek(0);
  if (inflateInit2(&stream_, kGzipWindowBits) != Z_OK) throw std::bad_alloc();
}

GzipReader::~GzipReader() {
  inflateEnd(&stream_);
}

void GzipReader::read(void* into, int64_t bytes) {
  for (int64_t done = 0; done < bytes;) {
    if (member_ended_) inflateReset(&stream_);
    done += unpack_some(static_cast<Bytef*>(into) + done, bytes - done);
  }
}

int64_t GzipReader::read_some(void* into, int64_t bytes) {
  int64_t done = 0;
  while (done == 0) {
    if (member_ended_) {
      if (stream_.avail_in == 0 && file_.remaining() == 0) break;
      inflateReset(&stream_);
    }
    done = unpack_some(into, bytes);
  }
  return done;
}

void GzipReader::finish() {
  std::array<Bytef, 4096> unused{};
  while (!member_ended_) unpack_some(unused.data(), unused.size());
}

int64_t GzipReader::unpack_some(void* into, int64_t bytes) {
  if (stream_.avail_in == 0) {
    stream_.next_in = packed_.data();
    stream_.avail_in = file_.read_some(packed_.data(), std::ssize(packed_));
  }
  bytes = std::min(bytes, kMaxStepBytes);
  stream_.next_out = static_cast<Bytef*>(into);
  stream_.avail_out = bytes;
  const int status = inflate(&stream_, Z_NO_FLUSH);
  if (status == Z_BUF_ERROR) truncated();
  if (status == Z_MEM_ERROR) throw std::bad_alloc();
  if (status != Z_OK && status != Z_STREAM_END) {
    bad_file("damaged gzip data: {}", stream_.msg != nullptr ? stream_.msg : zError(status));
  }
  member_ended_ = status == Z_STREAM_END;
  return bytes - stream_.avail_out;
}

std::string gzip_head(InputFile& file, int64_t bytes) {
  GzipReader reader(file);
  std::string head;
  try {
    for (char byte = 0; std::ssize(head) < bytes; head += byte) reader.read(&byte, 1);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::bad_file) throw;
  }
  return head;
}

std::string gunzip(InputFile& file, int64_t limit) {
  if (promised_bytes(file) > limit) {
    bad_file("it is cut short or, unpacked, the file is past its format's limit of {} MiB",
             limit >> 20);
  }
  GzipReader reader(file);
  std::string content;
  std::vector<char> piece(kBufferBytes);
  while (const int64_t bytes = reader.read_some(piece.data(), std::ssize(piece))) {
    if (std::ssize(content) + bytes > limit) {
      bad_file("unpacked, the file is past its format's limit of {} MiB", limit >> 20);
    }
    content.append(piece.data(), bytes);
  }
  return content;
}

GzipWriter::GzipWriter(OutputFile& file) : file_(file), packed_(kBufferBytes) {
  // Higher levels take several times as long on scans, and save a few percent.
  if (deflateInit2(&stream_, Z_BEST_SPEED, Z_DEFLATED, kGzipWindowBits, kDefaultMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
}

GzipWriter::~GzipWriter() {
  deflateEnd(&stream_);
}

void GzipWriter::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const int64_t step = std::min<int64_t>(std::ssize(bytes), kMaxStepBytes);
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<std::byte*>(bytes.data()));
    stream_.avail_in = step;
    pack(Z_NO_FLUSH);
    bytes = bytes.subspan(step);
  }
}

void GzipWriter::finish() {
  pack(Z_FINISH);
}

void GzipWriter::pack(int flush) {
  do {
    stream_.next_out = packed_.data();
    stream_.avail_out = packed_.size();
    deflate(&stream_, flush);
    file_.write(std::as_bytes(std::span(packed_.data(), stream_.next_out)));
  } while (stream_.avail_out == 0);
}

}  // namespace twinbit::detail
