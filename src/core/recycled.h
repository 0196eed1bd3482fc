#pragma once

#include <utility>
#include <vector>

#include "core/per_thread.h"

namespace twinbit::detail {

/// A temporary vector whose storage goes back to its thread, so a steady loop allocates nothing.
template <class T>
class Recycled : public std::vector<T> {
 public:
  Recycled() {
    if (spares().empty()) return;
    this->swap(spares().back());
    spares().pop_back();
  }
  ~Recycled() {
    this->clear();
    spares().push_back(std::move(*this));
  }
  Recycled(const Recycled&) = delete;
  Recycled& operator=(const Recycled&) = delete;

 private:
  static std::vector<std::vector<T>>& spares() { return per_thread<std::vector<std::vector<T>>>(); }
};

}  // namespace twinbit::detail
