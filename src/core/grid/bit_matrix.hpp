#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/extent.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// Holds one bit a cell, with column x at bit x % 64 of word x / 64. Every row ends in at least one
/// spare bit, which is 0, so a scan along a row always meets a wall.
class BitMatrix {
 public:
  using Word = std::uint64_t;
  static constexpr int word_bits = 64;

  explicit BitMatrix(Extent extent);
  /// Takes the bits from `flags`, which holds a byte of 0 or 1 for each cell, row by row.
  BitMatrix(Extent extent, std::span<const std::uint8_t> flags);

  [[nodiscard]] Extent extent() const { return extent_; }
  [[nodiscard]] std::size_t words_per_row() const { return words_per_row_; }
  [[nodiscard]] std::size_t bytes() const { return words_.size() * sizeof(Word); }

  /// Returns the words of a row. Rows -1 and `height` exist too, and are all zeros.
  [[nodiscard]] std::span<const Word> row(int y) const {
    return {&words_[(y + 1) * words_per_row_], words_per_row_};
  }
  [[nodiscard]] std::span<Word> row(int y) {
    return {&words_[(y + 1) * words_per_row_], words_per_row_};
  }
  [[nodiscard]] bool test(Point point) const {
    const auto x = static_cast<unsigned>(point.x);
    return ((row(point.y)[x / word_bits] >> (x % word_bits)) & 1) != 0;
  }

  void set(Point point, bool value) {
    set_bit(row(point.y)[point.x / word_bits], point.x % word_bits, value);
  }

  static void set_bit(Word& word, int bit, bool value) {
    word = (word & ~(Word{1} << bit)) | (static_cast<Word>(value) << bit);
  }

  /// Returns a copy that is turned a quarter clockwise: cell x,y moves to height - 1 - y, x.
  [[nodiscard]] BitMatrix rotated() const;

 private:
  Extent extent_;
  std::size_t words_per_row_;
  std::vector<Word> words_;
};

/// True if all bits of a row are set from one column to another, both included.
inline bool all_set(std::span<const BitMatrix::Word> row, unsigned one, unsigned other) {
  const unsigned first = std::min(one, other);
  const unsigned last = std::max(one, other);
  unsigned index = first / BitMatrix::word_bits;
  BitMatrix::Word gaps = ~row[index] & (~BitMatrix::Word{0} << (first % BitMatrix::word_bits));
  while (index < last / BitMatrix::word_bits) {
    if (gaps != 0) {
      return false;
    }
    gaps = ~row[++index];
  }
  return gaps << (63 - (last % BitMatrix::word_bits)) == 0;
}

/// Returns the bits of `row[index]` that start a run: they are set, and the bit before is clear.
[[nodiscard]] inline BitMatrix::Word run_starts(std::span<const BitMatrix::Word> row,
                                                std::size_t index) {
  const BitMatrix::Word carried = index == 0 ? 0 : row[index - 1] >> 63;
  return row[index] & ~((row[index] << 1) | carried);
}

}  // namespace gridpath
