#include "render/solids/batch.h"

#include "core/fail.h"

namespace twinbit::detail::render {
namespace {

// What one dispatch reaches on every device.
constexpr int64_t kMostItems = int64_t{65535} * kGroupThreads - 1;
constexpr int kCommandWords = sizeof(VkDrawIndexedIndirectCommand) / 4;

/// With room for one more, where the last shape's items end.
uint groups_for(int64_t items) {
  return static_cast<uint>(items / kGroupThreads + 1);
}

uint words_for(int64_t items) {
  return groups_for(items) * (kGroupThreads / 32);
}

std::vector<DrawRecord> moved_by(std::vector<DrawRecord> draws, uint indices) {
  for (DrawRecord& draw : draws) draw.first_index += indices;
  return draws;
}

}  // namespace

Batch::Batch(const Card& card, const ShapeTable& table, const BatchPipelines& pipelines)
    : card_(card),
      pipelines_(pipelines),
      listed_words_(table.influences.empty() ? sizeof(PartRecord) / 4 : 1),
      vertices_(card.upload(table.vertices)),
      influences_(card.upload(table.influences)),
      indices_(card.upload(table.indices)),
      shapes_(card.upload(table.shapes)),
      draws_(card.upload(moved_by(table.draws, first_index_of(indices_)))),
      commands_({kViews, std::max<int64_t>(std::ssize(table.draws), 1), kCommandWords},
                card.device()),
      record_{.vertices = address_of(vertices_),
              .influences = address_of(influences_),
              .shapes = address_of(shapes_),
              .draws = address_of(draws_),
              .commands = address_of(commands_),
              .draw_count = static_cast<uint>(table.draws.size())} {}

void Batch::reserve(int64_t items) {
  if (items <= room_) return;
  if (items > kMostItems)
    refuse("Renderer: {} parts or characters are too many to draw; the most is {}", items,
           kMostItems);
  const Shape words{kViews, kDetails, words_for(items)};
  std::tie(marks_, starts_, lists_) =
      std::tuple(Array<uint32_t>(words, card_.device()), Array<uint32_t>(words, card_.device()),
                 Array<uint32_t>({kViews, items, listed_words_}, card_.device()));
  record_.marks = address_of(marks_);
  record_.starts = address_of(starts_);
  record_.lists = address_of(lists_);
  room_ = items;
}

void Batch::set_items(int64_t count, uint64_t items, uint64_t boxes) {
  record_.count = static_cast<uint>(count);
  record_.words = words_for(count);
  record_.items = items;
  record_.boxes = boxes;
}

void Batch::set_character_tables(uint entries, const std::vector<uint>& choices) {
  choices_ = card_.upload(choices);
  record_.choices = address_of(choices_);
  record_.entries = entries;
}

void Batch::cull(const Recorder& recorder, Step step) const {
  if (is_empty()) return;
  recorder.push(record_);
  switch (step) {
    case Step::mark:
      return recorder.dispatch(pipelines_.mark, groups_for(record_.count));
    case Step::count:
      return recorder.dispatch(recorder.pipelines().count, kViews);
    case Step::list:
      return recorder.dispatch(pipelines_.list,
                               groups_for(std::max(record_.count, record_.draw_count)), kViews);
  }
}

void Batch::draw(const Recorder& recorder, int view) const {
  if (is_empty()) return;
  BatchRecord record = record_;
  record.view = view;
  recorder.push(record);
  recorder.use(view == 0 ? pipelines_.solid : pipelines_.shadow, indices_);
  recorder.draw_indirect(commands_.select(0, view));
}

int64_t Batch::count_triangles() const {
  if (is_empty()) return 0;
  const Array<uint32_t> commands = commands_.to(Device::cpu());
  int64_t triangles = 0;
  for (int64_t at = 0; at < commands.count(); at += kCommandWords)
    triangles += int64_t{commands.data()[at]} / 3 * commands.data()[at + 1];
  return triangles;
}

}  // namespace twinbit::detail::render
