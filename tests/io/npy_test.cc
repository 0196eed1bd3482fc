#include "io/file_test.h"

namespace twinbit::test {
namespace {

using enum Type;
using Npy = FileTest;

std::string npy_file(const std::string& descr, const std::string& shape, const std::string& data,
                     const std::string& fortran_order = "False", int version = 1) {
  const std::string text = "{'descr': " + descr + ", 'fortran_order': " + fortran_order +
                           ", 'shape': " + shape + ", }\n";
  return "\x93NUMPY" + octets({version, 0}) + little(version == 1 ? 2 : 4, {std::ssize(text)}) +
         text + data;
}

TEST_F(Npy, WritesWhatNumpyDoes) {
  std::string expected = "\x93NUMPY" + octets({1, 0, 118, 0}) +
                         "{'descr': '<i2', 'fortran_order': False, 'shape': (2,), }";
  expected.resize(127, ' ');
  EXPECT_EQ(written("a.npy", {array_of(int16, {2}, {1, -2})}),
            expected + "\n" + little(2, {1, -2}));
}

TEST_F(Npy, EveryTypeAndRankComesBack) {
  for (const Type type :
       {uint8, int8, uint16, int16, uint32, int32, uint64, int64, float32, float64}) {
    for (const Shape& shape : {Shape{}, Shape{0, 3}, Shape{2, 1, 3, 1, 2, 2}}) {
      EXPECT_TRUE(
          same_array(read(written("a.npy", {noise(type, shape)})).pixels, noise(type, shape)));
    }
  }
}

TEST_F(Npy, AViewIsWrittenInRowMajorOrder) {
  write_npy(folder / "a", array_of(uint8, {2, 2}, {1, 2, 3, 4}).permute({1, 0}));
  EXPECT_TRUE(holds(read_npy(folder / "a"), uint8, {2, 2}, {1, 3, 2, 4}));
}

TEST_F(Npy, VersionsByteOrdersAndFortranOrder) {
  for (const int version : {1, 2, 3}) {
    const std::string content =
        npy_file("'>i4'", "(2L, 3L)", big(4, {1, 4, 2, 5, 3, -6}), "True", version);
    EXPECT_TRUE(holds(read(content).pixels, int32, {2, 3}, {1, 2, 3, 4, 5, -6}));
  }
  EXPECT_TRUE(
      holds(read(npy_file("'>f8'", "()", big(8, {0x3FF8LL << 48}))).pixels, float64, {}, {1.5}));
  EXPECT_TRUE(holds(read(npy_file("\"|b1\"", "(2,)", octets({1, 0}))).pixels, uint8, {2}, {1, 0}));
}

TEST_F(Npy, OtherTypesAreNamed) {
  const auto names = [&](const std::string& descr, std::string_view words) {
    return read_fails(npy_file(descr, "(1,)", "abcdefgh"), ErrorKind::unsupported_file, words);
  };
  EXPECT_TRUE(names("'|O'", "object arrays"));
  EXPECT_TRUE(names("[('x', '<f4')]", "structured"));
  EXPECT_TRUE(names("'<f2'", "float16"));
  EXPECT_TRUE(names("'<c8'", "complex"));
  EXPECT_TRUE(names("'<U2'", "'U2'"));
  EXPECT_TRUE(fails_with(ErrorKind::unsupported_file, "not a .npy",
                         [&] { read_npy(folder.put("a", "P2 1 1 1 1")); }));
}

TEST_F(Npy, BadShapesAreRefused) {
  const auto refuses = [&](const std::string& shape, std::string_view words) {
    return read_fails(npy_file("'|u1'", shape, "a"), ErrorKind::bad_file, words);
  };
  EXPECT_TRUE(refuses("(46341, 46341)", "promises more"));
  EXPECT_TRUE(refuses("(4294967296, 4294967296)", "limit"));
  EXPECT_TRUE(refuses("(1, 1, 1, 1, 1, 1, 1)", "7 axes"));
  EXPECT_TRUE(refuses("(-1,)", "damaged"));
}

TEST_F(Npy, AStackIsOneArrayAndOutlivesAMisfit) {
  const AnyArray all = noise(float32, {12, 2, 3});
  NpyStack stack(folder / "stack.npy");
  EXPECT_TRUE(is_refused("no arrays", [&] { stack.commit(); }));
  for (int index = 0; index < 12; ++index) {
    stack.append(all.select(0, index));
    EXPECT_TRUE(is_refused("(3, 2) on arrays of float32 (2, 3)",
                           [&] { stack.append(noise(float32, {3, 2})); }));
  }
  EXPECT_TRUE(
      fails_with(ErrorKind::wrong_type, "uint8", [&] { stack.append(noise(uint8, {2, 3})); }));
  EXPECT_FALSE(exists(folder / "stack.npy"));
  stack.commit();
  EXPECT_EQ(content_of(folder / "stack.npy"), written("whole.npy", {all}));
}

}  // namespace
}  // namespace twinbit::test
