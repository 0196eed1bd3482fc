#include <algorithm>
#include <cstring>
#include <utility>

#include "core/float_mode.h"
#include "ocean/checks.h"
#include "ocean/shader/layout.h"
#include "ocean/wake/ring_table.h"
#include "twinbit/sea_shader.h"

namespace twinbit {
namespace {

using namespace detail;
using ocean::shader::Constants;
using ocean::shader::kRowsOf;
using ocean::shader::kWordsOf;

/// One of the kernels' own tables.
struct Table {
  int row_count() const { return count * record_rows; }

  const int32_t* words = nullptr;
  int count = 0;
  int record_words = 0;
  int record_rows = 0;
};

template <class Record>
Table table_of(const SharedTable& shared) {
  const AnyView& records = shared.on_host();
  return {static_cast<const int32_t*>(records.address()), static_cast<int>(records.shape()[0]),
          kWordsOf<Record>, kRowsOf<Record>};
}

/// The waves, the trains and the ripples.
std::array<Table, 3> tables_of(const SeaPlan& plan) {
  const Table waves = table_of<ocean::WaveTerms>(*plan.table);
  if (!plan.rings) return {waves};
  return {waves, table_of<ring::Train>(plan.rings->trains),
          table_of<ring::Ripples>(plan.rings->ripples)};
}

void write_table(const Table& table, std::span<SeaShaderRow> rows) {
  std::ranges::fill(rows.first(table.row_count()), SeaShaderRow{});
  for (int record = 0; record < table.count; ++record) {
    std::memcpy(&rows[record * table.record_rows], table.words + record * table.record_words,
                table.record_words * sizeof(int32_t));
  }
}

void write_constants(const Constants& constants, std::span<SeaShaderRow> rows) {
  std::array<int32_t, kWordsOf<Constants>> words{};
  std::ranges::transform(ocean::to_bits(constants), words.begin(),
                         [](const formula::Int& word) { return word.read().bits; });
  write_table({words.data(), 1, kWordsOf<Constants>, kRowsOf<Constants>}, rows);
}

}  // namespace

int64_t sea_shader_row_count(const Sea& sea) {
  int64_t count = kRowsOf<Constants>;
  for (const Table& table : tables_of(sea.plan())) count += table.row_count();
  return count;
}

void write_sea_shader_rows(const Sea& sea, const Origin& origin, double time,
                           std::span<SeaShaderRow> rows) {
  constexpr const char* kName = "write_sea_shader_rows";
  const StandardFloatMode mode;
  require_coordinate(kName, "the origin's x", origin.x);
  require_coordinate(kName, "the origin's z", origin.z);
  require_coordinate(kName, "time", time);
  if (const int64_t needed = sea_shader_row_count(sea); std::ssize(rows) < needed)
    refuse("{}: there is room for {} rows, but this sea takes {}", kName, rows.size(), needed);

  const SeaPlan& plan = sea.plan();
  const std::array<Table, 3> tables = tables_of(plan);
  int next_row = kRowsOf<Constants>;
  const auto append = [&](const Table& table) {
    write_table(table, rows.subspan(next_row));
    return ocean::shader::Extent{std::exchange(next_row, next_row + table.row_count()),
                                 table.count};
  };
  write_constants({.layout = ocean::shader::kLayout,
                   .waves = append(tables[0]),
                   .trains = append(tables[1]),
                   .ripples = append(tables[2]),
                   .ring_current = plan.rings ? plan.rings->current : formula::Vec2{},
                   .origin = {ocean::fixed(origin.x), ocean::fixed(origin.z), ocean::fixed(time)},
                   .sea = plan.terms},
                  rows);
}

}  // namespace twinbit
