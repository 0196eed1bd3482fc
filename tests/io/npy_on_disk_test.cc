#include <random>

#include "io/file_test.h"
#include "io/small_disk.h"
#include "support/faulty_device.h"
#include "twinbit/linalg.h"

namespace twinbit::test {
namespace {

namespace fs = std::filesystem;
using enum Type;

class NpyOnDisk : public FileTest {
 protected:
  AnyView stored(const AnyView& array, std::string_view name = "in.npy") const {
    write_npy(folder / name, array);
    return open_npy(folder / name);
  }
};

/// The same seed picks the same part of any array of one shape, with three axes.
AnyView random_part(AnyView view, unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](int64_t end) { return static_cast<int64_t>(random() % end); };
  for (int axis = 0; axis < view.rank(); ++axis) {
    const int64_t size = view.shape()[axis];
    if (below(3) > 0) {
      const int64_t begin = below(size / 2);
      const int64_t end = size - below(size / 2);
      view = view.slice(axis, begin, end, below(3) == 0 ? 1 + below(5) : 1);
    }
    if (below(5) == 0) view = view.flip(axis);
  }
  const Shape orders[] = {{0, 1, 2}, {0, 1, 2}, {2, 1, 0}, {1, 0, 2}};
  return view.permute(orders[below(4)]);
}

// Rows of more than a page, and more in all than a copy stages at once.
const Shape kVolume = {12, 70, 1500};

TEST_F(NpyOnDisk, AnyPartIsReadToAnyDevice) {
  const AnyArray array = noise(uint32, kVolume);
  const AnyView file = stored(array);
  for (const Device device : {Device::cpu(), FaultyProcessor::make().device()}) {
    for (unsigned seed = 0; seed < 30; ++seed) {
      EXPECT_EQ(hash(random_part(file, seed).to(device)), hash(random_part(array, seed))) << seed;
    }
    EXPECT_EQ(hash(file.select(0, 3).add_axis(1, 5).to(device)),
              hash(array.select(0, 3).add_axis(1, 5)));
  }
}

TEST_F(NpyOnDisk, AnyPartIsWrittenFromAnyDeviceAndTheRestIsKept) {
  const AnyArray array = noise(uint32, kVolume);
  for (const AnyView& source :
       {AnyView(array), AnyView(array.to(FaultyProcessor::make().device())), stored(array)}) {
    NpyOutput output(folder / "out.npy", uint32, kVolume);
    const AnyArray expected = output.view().to(Device::cpu());
    for (unsigned seed = 0; seed < 8; ++seed) {
      copy(random_part(source.flip(0), seed), random_part(output.view(), seed));
      copy(random_part(array.flip(0), seed), random_part(expected, seed));
      EXPECT_EQ(hash(output.view()), hash(expected)) << seed;
    }
    output.commit();
    EXPECT_EQ(hash(read_npy(folder / "out.npy")), hash(expected));
  }
}

TEST_F(NpyOnDisk, AnOutputHasTheBytesOfOneWrittenWhole) {
  for (const Shape& shape : {Shape{}, Shape{0, 3}, Shape{2, 1, 3, 1, 2, 2}}) {
    NpyOutput output(folder / "out.npy", int16, shape);
    copy(stored(noise(int16, shape)), output.view());
    output.commit();
    EXPECT_EQ(content_of(folder / "out.npy"), content_of(folder / "in.npy"));
  }
}

TEST_F(NpyOnDisk, ALargeArrayIsHashedAndSavedInParts) {
  const AnyArray array = noise(uint8, {1, 5, 1 << 20});
  const AnyView repeated = stored(array).add_axis(2, 7);
  const uint64_t expected = hash(array.add_axis(2, 7).to(Device::cpu()));
  EXPECT_EQ(hash(repeated), expected);
  write_npy(folder / "out.npy", repeated);
  EXPECT_EQ(hash(read_npy(folder / "out.npy")), expected);
}

TEST_F(NpyOnDisk, AnOutputAppearsOnlyAtCommitAndIsThenFixed) {
  const fs::path path = folder.put("out.npy", "old");
  const AnyArray array = array_of(uint8, {3}, {1, 2, 3});
  copy(array, NpyOutput(path, uint8, {3}).view());
  EXPECT_EQ(content_of(path), "old");
  EXPECT_EQ(folder.names(), Names{"out.npy"});

  NpyOutput output(path, uint8, {3});
  EXPECT_TRUE(holds(output.view().to(Device::cpu()), uint8, {3}, {0, 0, 0}));
  copy(array, output.view());
  output.commit();
  EXPECT_TRUE(fails_with(ErrorKind::file_system, "it was committed",
                         [&] { copy(array.flip(0), output.view()); }));
  EXPECT_TRUE(same_array(output.view().to(Device::cpu()), array));
  EXPECT_TRUE(same_array(read_npy(path), array));
}

TEST_F(NpyOnDisk, AFullDiskIsAnErrorAndLeavesWhatWasThere) {
  const fs::path path = folder.put("out.npy", "old");
  NpyOutput output(path, uint8, {5000});
  {
    const SmallDisk disk(1000);
    EXPECT_TRUE(fails_with(ErrorKind::file_system, "out.npy: File too large",
                           [&] { NpyOutput(path, uint8, {5000}); }));
    EXPECT_TRUE(fails_with(ErrorKind::file_system, "out.npy: File too large",
                           [&] { copy(noise(uint8, {5000}), output.view()); }));
  }
  EXPECT_TRUE(fails_with(ErrorKind::file_system, "out.npy", [&] { output.commit(); }));
  EXPECT_EQ(content_of(path), "old");
}

TEST_F(NpyOnDisk, AFileThatShrinksIsAnError) {
  const AnyView file = stored(noise(uint8, {5000}));
  fs::resize_file(folder / "in.npy", 1000);
  EXPECT_TRUE(fails_with(ErrorKind::file_system, "in.npy: it has shrunk", [&] { hash(file); }));
  EXPECT_TRUE(fails_with(ErrorKind::bad_file, "truncated", [&] { open_npy(folder / "in.npy"); }));
}

TEST_F(NpyOnDisk, MisuseIsRefused) {
  const AnyArray array = noise(int32, {4, 4});
  const AnyView file = stored(array);
  const AnyArray sum(int32, {4, 4});
  const Stream stream(Device::cpu());
  EXPECT_TRUE(is_refused("on disk", [&] { add(stream, file, file, sum); }));
  EXPECT_TRUE(is_refused("on disk", [&] { copy(stream, file, sum); }));
  EXPECT_TRUE(is_refused("on disk", [&] { View<int32_t>(file).elements(); }));
  EXPECT_TRUE(is_refused("does no work", [&] { add(file.device(), file, file, sum); }));
  EXPECT_TRUE(is_refused("NpyOutput", [&] { add(file, file); }));
  EXPECT_TRUE(is_refused("read-only", [&] { copy(array, file); }));
  EXPECT_TRUE(fails_with(ErrorKind::file_system, "a pipe or a device",
                         [&] { NpyOutput("/dev/null", uint8, {1}); }));
}

TEST_F(NpyOnDisk, ArraysBesideAFileAreKeptOnTheCpu) {
  EXPECT_EQ(Placement().device_for(stored(noise(uint8, {1})).device()), Device::cpu());
}

TEST_F(NpyOnDisk, ADeviceWorksFromFileToFileWithinTheLimit) {
  constexpr int64_t kLimit = 64 << 10;
  const AnyArray array = noise(int32, {300, 500});
  const AnyView file = stored(array);
  FaultyProcessor& processor = FaultyProcessor::make();
  NpyOutput sum(folder / "sum.npy", int32, array.shape());
  add(Placement(processor.device(), {.memory_limit = kLimit}), file, file.flip(1), sum.view());
  EXPECT_EQ(hash(sum.view()), hash(add(array, array.flip(1))));
  EXPECT_GT(processor.most_in_use, 0);
  EXPECT_LE(processor.most_in_use, kLimit);
}

}  // namespace
}  // namespace twinbit::test
