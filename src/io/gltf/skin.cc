#include "io/gltf/skin.h"

#include "io/file_errors.h"
#include "io/gltf/accessor.h"
#include "io/gltf/transform.h"

namespace twinbit::detail {

void spend_on_skin(const GltfDocument& document, const JsonValue& skin, NumberBudget& budget) {
  const JsonValue matrices = skin["inverseBindMatrices"];
  budget.spend_on_list(skin, matrices.exists() ? element_count(document, matrices) : 0,
                       kMat4.components);
}

Skin read_skin(GltfDocument& document, const JsonValue& skin) {
  Skin result;
  result.name = skin["name"].text_or("");
  const JsonValue joints = skin["joints"];
  if (joints.size() == 0) bad_file("{} has no joints", skin.place());
  for (int64_t joint = 0; joint < joints.size(); ++joint) {
    result.joints.push_back(static_cast<int>(document.index_in("nodes", joints.at(joint))));
  }
  const JsonValue reference = skin["inverseBindMatrices"];
  if (!reference.exists()) return result;
  if (element_count(document, reference) < joints.size()) {
    bad_file("{} has fewer matrices than the skin's {} joints", reference.place(), joints.size());
  }
  const std::vector<float> matrices = read_floats(document, reference, kMat4);
  for (int64_t joint = 0; joint < joints.size(); ++joint) {
    result.inverse_binds.push_back(top_rows_of(&matrices[kMat4.components * joint]));
  }
  return result;
}

}  // namespace twinbit::detail
