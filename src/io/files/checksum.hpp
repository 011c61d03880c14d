#pragma once

#include <cstdint>
#include <memory>

#include "grid/grid.hpp"

struct XXH3_state_s;  // NOLINT(readability-identifier-naming): xxHash's name.

namespace gridpath {

/// Computes the XXH3 hash of bytes that are added piece by piece.
class Checksum {
 public:
  explicit Checksum(std::uint64_t seed = 0);
  void add(const void* data, std::size_t size);
  [[nodiscard]] std::uint64_t value() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

/// Returns a hash of the grid's size, walls and costs, whatever file they came from.
[[nodiscard]] std::uint64_t hash_of(const Grid& grid);

}  // namespace gridpath
