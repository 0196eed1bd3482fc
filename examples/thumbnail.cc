// Makes a thumbnail on the last device that this machine has, and shows that the plain definition
// gives the same bits.
//
//     thumbnail photo.jpg small.png
#include <iostream>

#include "twinbit/image.h"
#include "twinbit/io.h"

using namespace twinbit;

int main(int argc, char** argv) try {
  if (argc != 3) {
    std::cerr << "usage: thumbnail IN OUT\n";
    return 2;
  }
  Device device = Device::cpu();
  for (const DeviceStatus& status : Device::list()) {
    if (status.problem.empty()) device = Device::open(status.name);
  }

  Image image = read_image(argv[1]);
  const ResizeOptions options{.fit = {256, 256}, .filter = Filter::lanczos};
  const AnyArray defined = resize(image.pixels, options, Device::open("reference"));
  image.pixels = resize(image.pixels.to(device), options);
  write_image(argv[2], image);

  const bool same = hash(image.pixels) == hash(defined);
  std::cout << device.name() << (same ? " gave the same bits as the definition\n" : " differs\n");
  return same ? 0 : 1;
} catch (const Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
