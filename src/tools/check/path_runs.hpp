#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "grid/path.hpp"

namespace gridpath {

/// Returns a bit for each of the 64 points after `points[0]`, which is set if the move from that
/// point differs from the move to it. It reads 66 points. The compiler vectorises the first loop.
[[nodiscard]] inline std::uint64_t changes_of_move(const PackedPoint* points) {
  std::array<std::uint32_t, 66> words;
  std::memcpy(words.data(), points, sizeof words);
  std::array<std::uint8_t, 64> changes;
  for (std::size_t point = 0; point < changes.size(); ++point) {
    changes[point] = static_cast<std::uint8_t>(words[point + 1] - words[point] !=
                                               words[point + 2] - words[point + 1]);
  }
  std::uint64_t bits = 0;
  for (std::size_t first = 0; first < changes.size(); first += 8) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, &changes[first], sizeof bytes);
    // The product gathers the lowest bit of each of the eight bytes in its top byte.
    bits |= (bytes * 0x0102'0408'1020'4080 >> 56) << first;
  }
  return bits;
}

/// Calls `visit(first, last)` with the indexes of the ends of each run of equal moves, in order.
template <class Visit>
void for_each_run(PathView path, Visit visit) {
  std::size_t first = 0;
  for (std::size_t block = 0; block + 2 < path.size(); block += 64) {
    const std::size_t inner_points = path.size() - block - 2;
    std::uint64_t changes = 0;
    if (inner_points >= 64) {
      changes = changes_of_move(&path[block]);
    } else {
      std::array<PackedPoint, 66> padded{};
      std::ranges::copy(path.subspan(block), padded.begin());
      changes = changes_of_move(padded.data()) & ((std::uint64_t{1} << inner_points) - 1);
    }
    for (; changes != 0; changes &= changes - 1) {
      const std::size_t last = block + 1 + std::countr_zero(changes);
      visit(first, last);
      first = last;
    }
  }
  if (path.size() > 1) {
    visit(first, path.size() - 1);
  }
}

}  // namespace gridpath
