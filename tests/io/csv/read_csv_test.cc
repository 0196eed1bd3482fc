#include "io/file_test.h"
#include "twinbit/csv.h"

namespace twinbit::test {
namespace {

const Values kTable = {1.5, -2, 0, 4, 0.25, 3600};

class CsvTest : public FileTest {
 protected:
  Array<double> table_of(std::string_view content,
                         const Names& columns = {"x", "z", "time"}) const {
    return read_csv(folder.put("points.csv", content), columns);
  }
  void expect_table(std::initializer_list<std::string_view> contents,
                    const Values& values = kTable) const {
    for (const std::string_view content : contents) {
      SCOPED_TRACE(content);
      EXPECT_NO_THROW(EXPECT_TRUE(
          holds(table_of(content), Type::float64, {std::ssize(values) / 3, 3}, values)));
    }
  }
  testing::AssertionResult fails(std::string_view content, std::string_view words,
                                 ErrorKind kind = ErrorKind::bad_file) const {
    return fails_with(kind, "points.csv: " + std::string(words), [&] { table_of(content); });
  }
};

TEST_F(CsvTest, ReadsEachSeparatorAndLineEnding) {
  expect_table({"1.5,-2,0\n4,.25,3600", "1.5;-2;0\r\n4;0.25;3.6E+03\r\n",
                "1.5\t-2\t0\r4\t0.25\t+3600\r", "1.5, -2, 0\n4, 0.25, 3600\n",
                "  1.5  -2 0 \n4 0.25 3600\n", "1.5|-2|0\n4|0.25|3600",
                "sep=:\r\n1.5:-2:0\r\n4:0.25:3600", "\"sep=;\"\n1,5;-2;0\n4;0,25;3600"});
}

TEST_F(CsvTest, ReadsOptionalColumnsAndText) {
  const auto path = folder.put("parts.csv", "Name;x;Mass (kg);note;y\n1,5;1,5;7;a;2\n\n;3;8;b;4\n");
  CsvColumns columns{{"x", "y"}, {"mass", "size"}, {"name", "color"}};
  const CsvTable table = read_csv_table(path, columns);
  EXPECT_EQ(table.numbers,
            (decltype(table.numbers){{"x", {1.5, 3}}, {"y", {2, 4}}, {"mass", {7, 8}}}));
  EXPECT_EQ(table.texts, (decltype(table.texts){{"name", Names{"1,5", ""}}}));
  EXPECT_EQ(table.lines, (std::vector<int64_t>{2, 4}));
  EXPECT_EQ(table.other_headings, Names{"note"});
  columns.max_rows = 1;
  EXPECT_TRUE(fails_with(ErrorKind::bad_file, "line 4: the table is past the limit of 1 rows",
                         [&] { read_csv_table(path, columns); }));
}

TEST_F(CsvTest, ReadsEachEncoding) {
  std::string little_endian = "\xFF\xFE";
  std::string big_endian = "\xFE\xFF";
  for (const char16_t letter : std::u16string(u"Zoë\r\n1.5\t\u22122\t0\r\n4\t0.25\t3600\r\n")) {
    little_endian += little(2, {letter});
    big_endian += big(2, {letter});
  }
  expect_table(
      {little_endian, big_endian, "\uFEFF1.5,-2,0\n4,0.25,3600", "Zo\xEB\n1.5,-2,0\n4,0.25,3600"});
}

TEST_F(CsvTest, ReadsDecimalCommasAndGroupedThousands) {
  expect_table({"1,5;-2;0\n4;0,25;3600", "1,500;-2;0\n4;0,250;3600", "1,5\t-2\t0\n4\t0,25\t3600",
                "\"1,5\",-2,0\n4,\"0,25\",3600", "1,5;-2;0\n4;0,25;3.600",
                "1,5;-2;0\n4;0,25;3.600,0", "1.5,-2,0\n4,0.25,\"3,600\"",
                "1,5;-2;0\n4;0,25;3\u202F600,0", "1.5;-2;0\n4;0.25;3'600",
                "1.500,-2,0\n4,.250,3600"});
  expect_table({"\"-1,234,567\",\"2,592,000.5\",0"}, {-1234567, 2592000.5, 0});
  EXPECT_EQ(values_of(table_of("1,5\n2,25\n", {"time"})), (Values{1.5, 2.25}));
}

TEST_F(CsvTest, DoesNotGuessBetweenDecimalsAndThousands) {
  EXPECT_TRUE(fails("1;2;3.600", R"(line 1, cell 3 (time): "3.600" could be 3.6 or 3600)"));
  EXPECT_TRUE(fails("1\t2\t3,600", R"(line 1, cell 3 (time): "3,600" could be 3.6 or 3600)"));
  EXPECT_TRUE(fails("1.5;2,5;3,600", R"(line 1, cell 3 (time): "3,600" could be)"));
  for (const std::string cell : {"1.2.3", "12,34.5", "1,234,56", "1 2", "1e400", "0x10", "5%"}) {
    EXPECT_TRUE(fails("1;2;3\n1;2;" + cell, "line 2, cell 3 (time): \"" + cell + "\" is not"));
  }
}

TEST_F(CsvTest, PassesOverTitlesBlankRowsAndEmptyCells) {
  expect_table({"Survey; north, run 3\n\n1.5,-2,0,,\n,,,,\n4,0.25,3600,,\n\n",
                "2024,,\nExported,12,5\nx,z,time\n1.5,-2,0\n4,0.25,3600",
                "### Points ###\neast,south,when\n1.5,-2,0\n4,0.25,3600",
                ",,,\n,x,z,secs\n,1.5,-2,0\n,4,0.25,3600",
                "x,z,time\nm,[m],(s)\n1.5,-2,0\n4,0.25,3600",
                "x,z,time,name\nm,m,s,-\n1.5,-2,0\n4,0.25,3600"});
  EXPECT_EQ(table_of("x,z,time\n").shape(), (Shape{0, 3}));
}

TEST_F(CsvTest, TakesColumnsByTheirNames) {
  expect_table({"Time (s);X [m];z/m\n0;1,5;-2\n3600;4;0,25", "t,z_m,x m\n0,-2,1.5\n3600,.25,4",
                "# time x z\n0 1.5 -2\n3600 4 .25",
                "# Do not edit!\ntime (s) x [m] z\n0 1.5 -2\n3600 4 .25",
                ",name,z,x,x speed,t,time\n0,\"a, \"\"b\"\"\nc\",-2,1.5,9,9,0\n1,,.25,4,,9,3600"});
}

TEST_F(CsvTest, RefusesAHeaderThatSaysSomethingElse) {
  EXPECT_TRUE(
      fails("x,y,z\n1,2,3",
            R"(line 1: the header has "x", "y", "z", but the columns must be "x", "z", "time")"));
  EXPECT_TRUE(fails("x,z\n1,2", "line 1: the header has"));
  EXPECT_TRUE(fails("x,z,X,time\n1,2,3,4", R"(line 1: cells 1 and 3 both name the column "x")"));
  EXPECT_TRUE(fails("x,z,time (h)\n1,2,3", "line 1, cell 3: \"time (h)\" is not in metres or"));
  EXPECT_TRUE(fails("x,z,time\nkm,km,s\n1,2,3", R"(line 2, cell 1: "km" is not in metres or)"));
  EXPECT_TRUE(fails("east_ft,south_ft,when\n1,2,3", R"(line 1, cell 1: "east_ft" is not in)"));
}

TEST_F(CsvTest, NeverTakesABadFirstRowForATitle) {
  EXPECT_TRUE(fails("1,two,three\n1,2,3", R"(line 1, cell 2 (z): "two" is not a finite number)"));
  EXPECT_TRUE(fails("O,O,3\n1,2,3", R"(line 1, cell 1 (x): "O" is not)"));
  EXPECT_TRUE(fails("NaN,NaN,NaN\n1,2,3", R"(line 1, cell 1 (x): "NaN" is not)"));
  EXPECT_TRUE(fails("#N/A,#REF!,####\n1,2,3", R"(line 1, cell 1 (x): "#N/A" is not)"));
}

TEST_F(CsvTest, GivesTheLineAndTheCellOfAFault) {
  EXPECT_TRUE(fails("\"a\r\ntitle\"\r\n\r\n1,2,3\r\n1,-inf,3", R"(line 5, cell 2 (z): "-inf")"));
  EXPECT_TRUE(fails("1,2,3\n1,,3", "line 2, cell 2 (z) is empty"));
  EXPECT_TRUE(fails("1,2,3\n1,2", "line 2, cell 3 (time) is empty"));
  EXPECT_TRUE(fails("x,z,time\n1,5,2,3", R"(line 2, cell 4: "3" lies outside the table's 3)"));
  EXPECT_TRUE(fails("1,2,3\n1,\"2,3\n", "line 2: the quote that opens cell 2 is never closed"));
  EXPECT_TRUE(fails("Dear all\n", R"(line 1 has "Dear all", and no numbers follow)"));
  EXPECT_TRUE(fails(" \n", "the file is empty"));
  EXPECT_TRUE(fails("PK\x03\x04", "it is a workbook", ErrorKind::unsupported_file));
  EXPECT_TRUE(fails(octets({1, 0, 2}), "it is not text", ErrorKind::unsupported_file));
}

TEST_F(CsvTest, RefusesWhatIsPastTheLimits) {
  EXPECT_TRUE(fails("1,2,3\n" + std::string(20'000, ','), "line 2: the row is past the limit"));
  const std::filesystem::path path = folder.put("huge.csv", "1,2,3\n");
  resize_file(path, (1 << 30) + 1);
  EXPECT_TRUE(fails_with(ErrorKind::bad_file, "limit of 1024 MiB", [&] { read_csv(path, {"x"}); }));
}

}  // namespace
}  // namespace twinbit::test
