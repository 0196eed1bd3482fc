#include <cmath>
#include <limits>

#include "io/file_test.h"
#include "twinbit/csv.h"

namespace twinbit::test {
namespace {

using CsvWriterTest = FileTest;

TEST_F(CsvWriterTest, WritesShortNumbersAndQuotesTextThatNeedsIt) {
  CsvWriter writer(folder / "out.csv", {"ship", "a,b", "c"});
  writer.row({"barge", 0.1, 0.1f});
  writer.row({"the \"Zoë\"\nII", 7, -1e-300});
  writer.row({"", " padded", std::string("a;b")});
  writer.commit();
  EXPECT_EQ(content_of(folder / "out.csv"),
            "ship,\"a,b\",c\nbarge,0.1,0.1\n\"the \"\"Zoë\"\"\nII\",7,-1e-300\n"
            "\"\",\" padded\",\"a;b\"\n");
}

TEST_F(CsvWriterTest, AnyFiniteNumberReadsBackToTheSameBits) {
  const Array<double> numbers = noise(Type::float64, {5000, 2});
  numbers(0, 0) = -0.0;
  numbers(0, 1) = std::numeric_limits<double>::denorm_min();
  numbers(1, 0) = 1.234;
  for (double& number : numbers.elements()) number = std::isfinite(number) ? number : 1;
  CsvWriter writer(folder / "out.csv", {"a", "name", "b"});
  for (int row = 0; row < 5000; ++row) writer.row({numbers(row, 0), "x,\"", numbers(row, 1)});
  writer.commit();
  EXPECT_EQ(hash(read_csv(folder / "out.csv", {"a", "b"})), hash(numbers));
}

TEST_F(CsvWriterTest, TextNeverBecomesAFormulaAndReadsBackTheSame) {
  const std::vector<std::string> names = {"=1+1", "@a", "-b", " +c", "'=d", "'e", "f=g"};
  CsvWriter writer(folder / "out.csv", {"x", "name"});
  for (const std::string& name : names) writer.row({-1.0, name});
  writer.commit();
  EXPECT_EQ(content_of(folder / "out.csv"),
            "x,name\n-1,'=1+1\n-1,'@a\n-1,'-b\n-1,' +c\n-1,''=d\n-1,'e\n-1,f=g\n");
  EXPECT_EQ(read_csv_table(folder / "out.csv", {{"x"}, {}, {"name"}}).texts.at("name"), names);
}

TEST_F(CsvWriterTest, StaysUsableAfterABadRow) {
  CsvWriter writer(folder / "out.csv", {"a", "b"});
  EXPECT_TRUE(is_refused("a row has 1 cells, for 2 columns", [&] { writer.row({1.0}); }));
  EXPECT_TRUE(is_refused("cell 2 of a row is NaN", [&] { writer.row({1.0, std::nanf("")}); }));
  writer.row({1.0, 2.0});
  writer.commit();
  EXPECT_EQ(content_of(folder / "out.csv"), "a,b\n1,2\n");
}

TEST_F(CsvWriterTest, LeavesTheOldFileUnlessCommitted) {
  folder.put("out.csv", "old");
  {
    CsvWriter writer(folder / "out.csv", {"a"});
    for (int row = 0; row < 50'000; ++row) writer.row({row});
  }
  EXPECT_EQ(content_of(folder / "out.csv"), "old");
  EXPECT_EQ(folder.names(), Names{"out.csv"});
}

}  // namespace
}  // namespace twinbit::test
