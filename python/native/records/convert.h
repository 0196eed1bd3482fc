// Copies the library's plain structs from and to the package's dataclasses.
//
// A struct takes part by an overload of `describe`, which names its dataclass and lists its members
// in the order of that class's fields. Enums are strings, and lists of floats or indices are NumPy
// arrays. All of it needs the GIL.
#pragma once

#include <nanobind/nanobind.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "twinbit/mesh.h"

namespace twinbit::python::records {

namespace nb = nanobind;

/// A Python value, and the field that it was given for, as in "Wave.amplitude".
struct Given {
  nb::handle value;
  const char* record;
  const char* field;

  std::string name() const;
  Given with(nb::handle part) const { return {part, record, field}; }
  /// Raises TypeError.
  [[noreturn]] void refuse(const char* expected) const;
  /// Raises ValueError if there are not `count`.
  nb::list items(std::optional<size_t> count = {}) const;
};

void read(Given given, bool& value);
void read(Given given, int& value);
void read(Given given, int64_t& value);
void read(Given given, uint64_t& value);
void read(Given given, float& value);
void read(Given given, double& value);
void read(Given given, std::string& value);
size_t read_choice(Given given, std::span<const std::string_view> names);
/// As (N, row...), or with no `row` from any shape. None is no rows.
nb::bytes read_rows(Given given, Type type, const Shape& row);

nb::object write_text(std::string_view text);
/// A read-only copy.
nb::object write_array(const void* first, Type type, const Shape& shape);

/// Takes a dataclass's values, one field after another.
class FieldReader {
 public:
  explicit FieldReader(Given given) : given_(given) {}
  template <class... Members>
  void operator()(const char* type, Members&&... members);

 private:
  void begin(const char* type, size_t count);
  Given next();

  Given given_;
  const char* type_ = nullptr;
  nb::tuple names_;
  nb::object value_;
  size_t index_ = 0;
};

class FieldWriter {
 public:
  template <class... Members>
  void operator()(const char* type, const Members&... members);

  nb::object record;

 private:
  void make(const char* type, std::initializer_list<nb::object> values);
};

/// Specialise it with `kNames`, in the order of the values.
template <class Enum>
struct Choices;

/// The type and the shape of an element that lies in NumPy arrays.
template <class T>
struct Element {
  using Scalar = T;
  static Shape shape() { return {}; }
};
template <class T, size_t kSize>
struct Element<std::array<T, kSize>> {
  using Scalar = typename Element<T>::Scalar;
  static Shape shape() { return Element<T>::shape().with_axis(0, kSize); }
};
template <class T, class Scalar = typename Element<T>::Scalar>
concept InArrays = std::is_same_v<Scalar, float> || std::is_same_v<Scalar, uint32_t> ||
                   std::is_same_v<Scalar, uint8_t>;

/// Each has `read(Given, T&)` and `write(const T&)`. This one is for numbers, enums and records.
template <class T>
struct Convert {
  static void read(Given given, T& value) {
    if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(read_choice(given, Choices<T>::kNames));
    } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
      records::read(given, value);
    } else {
      FieldReader reader(given);
      describe(reader, value);
    }
  }

  static nb::object write(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      return write_text(Choices<T>::kNames[static_cast<size_t>(value)]);
    } else if constexpr (std::is_arithmetic_v<T>) {
      return nb::cast(value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      return write_text(value);
    } else {
      FieldWriter writer;
      describe(writer, const_cast<T&>(value));  // A writer changes nothing.
      return writer.record;
    }
  }
};

template <class T>
T from_python(nb::handle value, const char* name) {
  T result{};
  Convert<T>::read({value, nullptr, name}, result);
  return result;
}

template <class T>
nb::object to_python(const T& value) {
  return Convert<T>::write(value);
}

template <class Range>
nb::object to_tuple(const Range& values) {
  nb::list items;
  for (const auto& value : values) items.append(to_python(value));
  return nb::tuple(items);
}

template <class T>
struct Convert<std::optional<T>> {
  static void read(Given given, std::optional<T>& value) {
    if (!given.value.is_none()) Convert<T>::read(given, value.emplace());
  }
  static nb::object write(const std::optional<T>& value) {
    return value ? to_python(*value) : nb::none();
  }
};

template <class T, size_t kSize>
struct Convert<std::array<T, kSize>> {
  static void read(Given given, std::array<T, kSize>& values) {
    T* next = values.data();
    for (const nb::handle item : given.items(kSize)) Convert<T>::read(given.with(item), *next++);
  }
  static nb::object write(const std::array<T, kSize>& values) { return to_tuple(values); }
};

template <class T>
struct Convert<std::vector<T>> {
  static void read(Given given, std::vector<T>& values) {
    for (const nb::handle item : given.items())
      Convert<T>::read(given.with(item), values.emplace_back());
  }
  static nb::object write(const std::vector<T>& values) { return to_tuple(values); }
};

template <InArrays T>
struct Convert<std::vector<T>> {
  static constexpr Type kType = type_of<typename Element<T>::Scalar>();

  static void read(Given given, std::vector<T>& values) {
    const nb::bytes bytes = read_rows(given, kType, Element<T>::shape());
    const T* first = static_cast<const T*>(bytes.data());
    values.assign(first, first + bytes.size() / sizeof(T));
  }
  static nb::object write(const std::vector<T>& values) {
    if (values.empty()) return nb::none();
    return write_array(values.data(), kType, Element<T>::shape().with_axis(0, std::ssize(values)));
  }
};

/// A flat list that Python sees as a table with a row for each of `rows` things.
template <class T>
struct Table {
  std::vector<T>& values;
  int64_t rows;
};

template <class T>
struct Convert<Table<T>> {
  static void read(Given given, Table<T>& table) {
    Convert<std::vector<T>>::read(given, table.values);
  }
  static nb::object write(const Table<T>& table) {
    if (table.values.empty() || table.rows == 0) return nb::none();
    return write_array(table.values.data(), type_of<T>(),
                       {table.rows, std::ssize(table.values) / table.rows});
  }
};

template <>
struct Convert<Mesh> {
  static void read(Given given, Mesh& mesh);
  static nb::object write(const Mesh& mesh);
};

template <class... Members>
void FieldReader::operator()(const char* type, Members&&... members) {
  begin(type, sizeof...(members));
  (Convert<std::remove_reference_t<Members>>::read(next(), members), ...);
}

template <class... Members>
void FieldWriter::operator()(const char* type, const Members&... members) {
  make(type, {to_python(members)...});
}

}  // namespace twinbit::python::records
