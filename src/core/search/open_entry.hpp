#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "grid/point.hpp"

namespace gridpath {

/// A node on an open list. The least key leaves first. An improved node is pushed again, and its
/// older entry is passed over when it comes up.
struct OpenEntry {
  std::uint64_t key;
  PackedPoint at;
  /// Whatever the search wants back with the node.
  std::uint32_t note;
};

}  // namespace gridpath
