// Netpbm's formats: P1 to P3 are text, P4 to P6 their binary forms, and P7 is PAM.
#include <string>
#include <vector>

#include "io/file_errors.h"
#include "io/readers.h"
#include "io/samples.h"
#include "io/size_limits.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kMaxNumber = int64_t{1} << 40;
constexpr size_t kMaxWordLength = 256;

struct Header {
  int variant = 0;  // The digit after the P.
  int64_t width = 0;
  int64_t height = 0;
  int64_t channels = 0;
  int64_t maximum = 0;

  bool is_text() const { return variant <= 3; }
  bool is_bitmap() const { return variant == 1 || variant == 4; }
};

bool is_space(int byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

void skip_line(InputFile& file) {
  for (int byte = 0; byte != '\n' && byte != '\r' && byte != EOF;) byte = file.next_byte();
}

// The next byte that is neither space nor comment.
int next_visible(InputFile& file) {
  while (true) {
    const int byte = file.next_byte();
    if (byte == EOF) truncated();
    if (byte == '#') {
      skip_line(file);
    } else if (!is_space(byte)) {
      return byte;
    }
  }
}

// Takes the one space after the word too, which leaves the file at any binary samples.
std::string next_word(InputFile& file) {
  std::string word;
  int byte = next_visible(file);
  for (; byte != EOF && byte != '#' && !is_space(byte); byte = file.next_byte()) {
    if (word.size() == kMaxWordLength) bad_file("damaged PNM: a word does not end");
    word += static_cast<char>(byte);
  }
  if (byte == '#') skip_line(file);
  return word;
}

int64_t next_number(InputFile& file) {
  int64_t number = 0;
  for (const char digit : next_word(file)) {
    if (digit < '0' || digit > '9' || number > kMaxNumber) {
      bad_file("damaged PNM: no valid number before byte {}", file.position());
    }
    number = number * 10 + (digit - '0');
  }
  return number;
}

void read_pam_fields(InputFile& file, Header& header) {
  for (std::string key = next_word(file); key != "ENDHDR"; key = next_word(file)) {
    if (key == "WIDTH") {
      header.width = next_number(file);
    } else if (key == "HEIGHT") {
      header.height = next_number(file);
    } else if (key == "DEPTH") {
      header.channels = next_number(file);
    } else if (key == "MAXVAL") {
      header.maximum = next_number(file);
    } else if (key == "TUPLTYPE") {
      // The depth tells the other types apart.
      if (next_word(file).starts_with("CMYK")) unsupported("a CMYK PAM file is not read");
    } else if (file.remaining() == 0) {
      truncated();
    }
  }
}

Header read_header(InputFile& file) {
  file.seek(1);
  Header header{.variant = file.next_byte() - '0'};
  if (header.variant == 7) {
    read_pam_fields(file, header);
  } else {
    header.width = next_number(file);
    header.height = next_number(file);
    header.channels = header.variant % 3 == 0 ? 3 : 1;
    header.maximum = header.is_bitmap() ? 1 : next_number(file);
  }
  check_picture_size(header.width, header.height);
  if (header.maximum < 1 || header.maximum > 65535) {
    bad_file("damaged PNM: the maximum value is {}, not 1 to 65535", header.maximum);
  }
  if (header.channels < 1 || header.channels > 4) {
    unsupported("a PAM file with {} channels is not read; 1 to 4 are", header.channels);
  }
  return header;
}

// In a bitmap, 1 is black.
void read_bitmap(InputFile& file, const Header& header, std::span<uint8_t> samples) {
  if (header.is_text()) {
    for (uint8_t& sample : samples) {
      const int digit = next_visible(file);
      if (digit != '0' && digit != '1') bad_file("damaged PNM: a bit is neither 0 nor 1");
      sample = digit == '0' ? 1 : 0;
    }
    return;
  }
  std::vector<uint8_t> row((header.width + 7) / 8);
  uint8_t* to = samples.data();
  for (int64_t y = 0; y < header.height; ++y) {
    file.read(row.data(), std::ssize(row));
    for (int64_t x = 0; x < header.width; ++x) *to++ = 1 - packed_sample(row.data(), x, 1);
  }
}

template <class T>
void read_text(InputFile& file, int64_t maximum, std::span<T> samples) {
  for (T& sample : samples) {
    const int64_t value = next_number(file);
    if (value > maximum) bad_file("a sample is {}, above the stated maximum {}", value, maximum);
    sample = static_cast<T>(value);
  }
}

}  // namespace

Decoded decode_pnm(InputFile& file) {
  const Header header = read_header(file);
  const Type type = header.maximum > 255 ? Type::uint16 : Type::uint8;
  const int64_t count = header.width * header.height * header.channels;
  check_file_holds(count * size_of(type), file.remaining(), header.variant == 4 ? 8 : 1);

  const AnyArray pixels =
      new_picture(type, header.width, header.height, static_cast<int>(header.channels));
  if (header.is_bitmap()) {
    read_bitmap(file, header, samples_of<uint8_t>(pixels));
  } else if (!header.is_text()) {
    file.read(pixels.address(), pixels.bytes());
    swap_bytes(pixels);
  } else if (type == Type::uint8) {
    read_text(file, header.maximum, samples_of<uint8_t>(pixels));
  } else {
    read_text(file, header.maximum, samples_of<uint16_t>(pixels));
  }
  stretch_to_full_scale(pixels, header.maximum);
  return {{.pixels = pixels}};
}

}  // namespace twinbit::detail
