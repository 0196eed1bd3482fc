#include "records/convert.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "twinbit/names.h"

namespace twinbit::python::records {
namespace {

nb::object helper(const char* name) {
  return nb::module_::import_("twinbit._records").attr(name);
}

nb::object tuple_of(const Shape& shape) {
  return to_tuple(shape);
}

[[noreturn]] void refuse_value(const Given& given, const std::string& complaint) {
  throw Error(ErrorKind::invalid_argument, given.name() + complaint);
}

template <class T>
void read_integer(Given given, T& value) {
  if (PyIndex_Check(given.value.ptr()) == 0) given.refuse("an integer");
  const nb::object index = nb::steal(PyNumber_Index(given.value.ptr()));
  if (!index) throw nb::python_error();
  if (nb::try_cast(index, value)) return;
  refuse_value(given, " must be from " + std::to_string(std::numeric_limits<T>::min()) + " to " +
                          std::to_string(std::numeric_limits<T>::max()) + ", not " +
                          nb::repr(index).c_str());
}

/// A record's class, and the names of its fields.
std::pair<nb::object, nb::tuple> look_up(const char* type, size_t count) {
  static nb::handle find;  // A guarded initialiser could wait for the GIL with its lock held.
  if (!find) find = helper("record_named").release();
  const nb::object found = find(type);
  const auto names = nb::borrow<nb::tuple>(found[1]);
  if (names.size() != count) throw std::logic_error(type + std::string(" has other fields in C++"));
  return {found[0], names};
}

template <class T>
View<T> triples_of(Given given) {
  const nb::bytes bytes = read_rows(given, type_of<T>(), {3});
  Array<T> array({static_cast<int64_t>(bytes.size() / sizeof(T) / 3), 3});
  if (!array.empty()) std::memcpy(array.data(), bytes.data(), bytes.size());
  return array;
}

/// One of a mesh's arrays.
template <class T>
struct Triples {
  View<T>& view;
};

void describe(auto& record, Mesh& mesh) {
  record("mesh.Mesh", Triples<float>{mesh.positions}, Triples<uint32_t>{mesh.triangles},
         Triples<float>{mesh.normals});
}

}  // namespace

template <class T>
struct Convert<Triples<T>> {
  static void read(Given given, Triples<T>& triples) {
    if (!given.value.is_none()) triples.view = triples_of<T>(given);
  }
  static nb::object write(const Triples<T>& triples) {
    if (triples.view.empty()) return nb::none();
    const AnyArray packed = triples.view.to(Device::cpu());
    return write_array(packed.address(), packed.type(), packed.shape());
  }
};

void Convert<Mesh>::read(Given given, Mesh& mesh) {
  FieldReader reader(given);
  describe(reader, mesh);
}

nb::object Convert<Mesh>::write(const Mesh& mesh) {
  Mesh handles = mesh;
  FieldWriter writer;
  describe(writer, handles);
  return writer.record;
}

std::string Given::name() const {
  return record != nullptr ? std::string(record) + "." + field : field;
}

void Given::refuse(const char* expected) const {
  throw Error(ErrorKind::wrong_type,
              name() + " takes " + expected + ", not " + Py_TYPE(value.ptr())->tp_name);
}

nb::list Given::items(std::optional<size_t> count) const {
  if (nb::isinstance<nb::str>(value) || PySequence_Check(value.ptr()) == 0) refuse("a sequence");
  nb::list items(value);
  if (count && items.size() != *count) {
    refuse_value(*this, " takes " + std::to_string(*count) + " values together, not " +
                            std::to_string(items.size()));
  }
  return items;
}

void read(Given given, bool& value) {
  value = static_cast<bool>(nb::bool_(given.value));
}

void read(Given given, int& value) {
  read_integer(given, value);
}

void read(Given given, int64_t& value) {
  read_integer(given, value);
}

void read(Given given, uint64_t& value) {
  read_integer(given, value);
}

void read(Given given, double& value) {
  if (!nb::try_cast(given.value, value)) given.refuse("a number");
}

void read(Given given, float& value) {
  double wide = 0;
  read(given, wide);
  value = static_cast<float>(wide);
}

// Names in files need not be UTF-8, and must come back as they went.
void read(Given given, std::string& value) {
  if (!nb::isinstance<nb::str>(given.value)) given.refuse("a string");
  const nb::bytes bytes(given.value.attr("encode")("utf-8", "surrogateescape"));
  value.assign(bytes.c_str(), bytes.size());
}

nb::object write_text(std::string_view text) {
  PyObject* decoded =
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "surrogateescape");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal(decoded);
}

size_t read_choice(Given given, std::span<const std::string_view> names) {
  std::string name;
  read(given, name);
  try {
    return detail::index_of_name(names, name);
  } catch (const Error& error) {
    refuse_value(given, std::string(": ") + error.what());
  }
}

nb::bytes read_rows(Given given, Type type, const Shape& row) {
  return nb::bytes(helper("rows_as_bytes")(given.value, write_text(name_of(type)), tuple_of(row),
                                           write_text(given.name())));
}

nb::object write_array(const void* first, Type type, const Shape& shape) {
  return helper("array_of_bytes")(nb::bytes(first, shape.count() * size_of(type)),
                                  write_text(name_of(type)), tuple_of(shape));
}

void FieldReader::begin(const char* type, size_t count) {
  auto [record_class, names] = look_up(type, count);
  if (!nb::isinstance(given_.value, record_class))
    given_.refuse((std::string("a twinbit.") + type).c_str());
  type_ = std::strrchr(type, '.') + 1;
  names_ = std::move(names);
}

Given FieldReader::next() {
  const nb::str name(names_[index_++]);
  value_ = given_.value.attr(name);
  return {value_, type_, name.c_str()};
}

void FieldWriter::make(const char* type, std::initializer_list<nb::object> values) {
  const auto [record_class, names] = look_up(type, values.size());
  const nb::dict fields;
  size_t index = 0;
  for (const nb::object& value : values) fields[names[index++]] = value;
  record = record_class(**fields);
}

}  // namespace twinbit::python::records
