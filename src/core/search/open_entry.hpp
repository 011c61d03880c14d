#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "grid/point.hpp"

namespace gridpath {

/// Holds a node on an open list, from which the entry with the least key is taken first. A node
/// that gets cheaper is pushed again, and the search skips its older entry when that comes up.
struct OpenEntry {
  std::uint64_t key;
  PackedPoint at;
  /// The search may keep any number here, and gets it back with the node.
  std::uint32_t note;
};

/// Returns a cost as the key of an open list. Doubles that are not negative sort as their bits do.
template <class Cost>
std::uint64_t key_of(Cost cost) {
  return std::bit_cast<std::uint64_t>(cost);
}

}  // namespace gridpath
