#include "io/gltf/draco_mesh.h"

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>

#include <stdexcept>
#include <type_traits>

#include "io/file_errors.h"
#include "io/gltf/accessor.h"

namespace twinbit::detail {
namespace {

/// Of all attributes together, read or not.
constexpr int64_t kMaxNumbersForVertex = 256;

struct Counts {
  int64_t vertices = 0;
  int64_t triangles = 0;
};

/// Of version 2, the one that glTF has. `buffer` is at the connectivity.
Counts claimed_counts(draco::DecoderBuffer buffer, bool is_edgebreaker) {
  const bool is_old = buffer.bitstream_version() < DRACO_BITSTREAM_VERSION(2, 2);
  const auto next = [&] {
    uint32_t count = 0;
    const bool is_fixed = is_old && !is_edgebreaker;
    if (!(is_fixed ? buffer.Decode(&count) : draco::DecodeVarint(&count, &buffer))) {
      bad_file("the data is truncated");
    }
    return count;
  };
  if (is_edgebreaker && is_old) next();  // The vertices that splitting added.
  const int64_t first = next();
  const int64_t second = next();
  return is_edgebreaker ? Counts{first, second} : Counts{second, first};
}

/// Draco allocates whatever a stream claims. This checks the claims of each stage before it runs.
template <class Decoder>
class CheckedDecoder : public Decoder {
 public:
  explicit CheckedDecoder(Counts declared) : declared_(declared) {}

 protected:
  bool DecodeConnectivity() override {
    draco::DecoderBuffer ahead = *this->buffer();
    ahead.set_bitstream_version(this->bitstream_version());
    const Counts claimed =
        claimed_counts(ahead, std::is_same_v<Decoder, draco::MeshEdgebreakerDecoder>);
    if (claimed.vertices > declared_.vertices || claimed.triangles > declared_.triangles) {
      bad_file("the data claims {} vertices and {} triangles, but the accessors have {} and {}",
               claimed.vertices, claimed.triangles, declared_.vertices, declared_.triangles);
    }
    return Decoder::DecodeConnectivity();
  }

  bool DecodeAllAttributes() override {
    const draco::Mesh& mesh = *this->mesh();
    if (mesh.num_points() != declared_.vertices) {
      bad_file("the data has {} vertices, but the accessors have {}", mesh.num_points(),
               declared_.vertices);
    }
    int64_t numbers = 0;
    for (int index = 0; index < mesh.num_attributes(); ++index) {
      numbers += mesh.attribute(index)->num_components();
    }
    if (numbers > kMaxNumbersForVertex || numbers * declared_.vertices > kMaxAccessorNumbers) {
      bad_file("the data claims {} numbers a vertex, past the limit of {}, or of {} in all",
               numbers, kMaxNumbersForVertex, kMaxAccessorNumbers);
    }
    return Decoder::DecodeAllAttributes();
  }

 private:
  Counts declared_;
};

std::unique_ptr<draco::MeshDecoder> decoder_for(draco::DecoderBuffer buffer, Counts declared) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) {
    bad_file("the data is not Draco's");
  }
  if (header.version_major != 2 || header.version_minor > 2) {
    unsupported("version {}.{} of Draco's format is not read; glTF has 2.2", header.version_major,
                header.version_minor);
  }
  if (header.encoder_type != draco::TRIANGULAR_MESH) {
    unsupported("the data is not a mesh; Draco's point clouds are not part of glTF");
  }
  if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) {
    return std::make_unique<CheckedDecoder<draco::MeshEdgebreakerDecoder>>(declared);
  }
  if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
    return std::make_unique<CheckedDecoder<draco::MeshSequentialDecoder>>(declared);
  }
  bad_file("the data is damaged: Draco has no method {}", header.encoder_method);
}

std::shared_ptr<const draco::Mesh> decode(std::string_view packed, Counts declared) {
  draco::DecoderBuffer buffer;
  buffer.Init(packed.data(), packed.size());
  auto mesh = std::make_shared<draco::Mesh>();
  try {
    const draco::Status status = decoder_for(buffer, declared)->Decode({}, &buffer, mesh.get());
    if (!status.ok()) bad_file("the data is damaged: {}", status.error_msg_string());
  } catch (const std::length_error&) {
    bad_file("the data is damaged: it claims a list longer than memory");
  }
  // It is the accessor that says whether integers are fractions.
  for (int index = 0; index < mesh->num_attributes(); ++index) {
    mesh->attribute(index)->set_normalized(false);
  }
  return mesh;
}

}  // namespace

DracoMesh::DracoMesh(const JsonValue& extension, std::string_view packed, int64_t vertices,
                     int64_t triangles)
    : mesh_(naming_file(extension.place(), [&] { return decode(packed, {vertices, triangles}); })) {
}

std::vector<double> DracoMesh::attribute(const JsonValue& reference, int components) const {
  const int64_t id = reference.whole();
  const draco::PointAttribute* found =
      id <= UINT32_MAX ? mesh_->GetAttributeByUniqueId(id) : nullptr;
  if (found == nullptr) {
    bad_file("{} is {}, but the data has no such attribute", reference.place(), id);
  }
  if (found->num_components() != components) {
    bad_file("{} has {} numbers a vertex, but must have {}", reference.place(),
             found->num_components(), components);
  }
  std::vector<double> numbers(size_t{mesh_->num_points()} * components);
  for (uint32_t vertex = 0; vertex < mesh_->num_points(); ++vertex) {
    const draco::AttributeValueIndex value = found->mapped_index(draco::PointIndex(vertex));
    if (value.value() >= found->size() ||
        !found->ConvertValue(value, &numbers[size_t{vertex} * components])) {
      bad_file("{} is damaged: it has no value for vertex {}", reference.place(), vertex);
    }
  }
  return numbers;
}

std::vector<uint32_t> DracoMesh::corners() const {
  std::vector<uint32_t> corners;
  corners.reserve(size_t{3} * mesh_->num_faces());
  for (uint32_t face = 0; face < mesh_->num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh_->face(draco::FaceIndex(face))) {
      corners.push_back(corner.value());
    }
  }
  return corners;
}

}  // namespace twinbit::detail
