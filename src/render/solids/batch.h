#pragma once

#include "render/gpu/recorder.h"
#include "render/solids/shape_table.h"

namespace twinbit::detail::render {

/// Items that the GPU culls, and then draws in one call for each view.
class Batch {
 public:
  enum class Step { mark, count, list };

  Batch(const Card& card, const ShapeTable& table, const BatchPipelines& pipelines);

  /// No frame that is under way may use the batch.
  void reserve(int64_t items);
  /// `count` is within the room. The rest is as in `BatchRecord`.
  void set_items(int64_t count, uint64_t items, uint64_t boxes = 0);
  void set_character_tables(uint entries, const std::vector<uint>& choices);

  /// The steps come in order, with barriers between.
  void cull(const Recorder& recorder, Step step) const;
  void draw(const Recorder& recorder, int view) const;
  /// Of all views, in the last frame, which must have ended.
  int64_t count_triangles() const;

 private:
  bool is_empty() const { return record_.count == 0 || record_.draw_count == 0; }

  const Card& card_;
  const BatchPipelines& pipelines_;
  int listed_words_;  // For each item of a list.
  AnyArray vertices_, influences_, indices_, shapes_, draws_, choices_;
  Array<uint32_t> marks_, starts_, lists_, commands_;
  int64_t room_ = 0;
  BatchRecord record_{};
};

}  // namespace twinbit::detail::render
