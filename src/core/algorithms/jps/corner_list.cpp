#include "algorithms/jps/corner_list.hpp"

#include <bit>

namespace gridpath {
namespace {

using Word = BitMatrix::Word;

/// Sets in `marks` the cells of `row` that lie diagonally off a wall's corner in the row `other`.
void mark_corners(std::span<const Word> row, std::span<const Word> other, std::span<Word> marks) {
  const auto beside_wall = [&](std::size_t index) {
    return index < row.size() ? row[index] & ~other[index] : 0;
  };
  for (std::size_t index = 0; index < row.size(); ++index) {
    const Word to_the_west = (beside_wall(index) << 1) | (beside_wall(index - 1) >> 63);
    const Word to_the_east = (beside_wall(index) >> 1) | (beside_wall(index + 1) << 63);
    marks[index] |= row[index] & other[index] & (to_the_west | to_the_east);
  }
}

}  // namespace

CornerList::CornerList(const BitMatrix& open) : bits_(open.extent()) {
  for (int y = 0; y < open.extent().height; ++y) {
    mark_corners(open.row(y), open.row(y - 1), bits_.row(y));
    mark_corners(open.row(y), open.row(y + 1), bits_.row(y));
    int first_column = 0;
    for (Word word : bits_.row(y)) {
      corners_before_.push_back(static_cast<std::uint32_t>(points_.size()));
      for (; word != 0; word &= word - 1) {
        points_.push_back(pack({first_column + std::countr_zero(word), y}));
      }
      first_column += BitMatrix::word_bits;
    }
  }
}

std::uint32_t CornerList::number_of(Point corner) const {
  const int index = corner.x / BitMatrix::word_bits;
  const Word before = (Word{1} << (corner.x % BitMatrix::word_bits)) - 1;
  return corners_before_[(corner.y * bits_.words_per_row()) + index] +
         std::popcount(bits_.row(corner.y)[index] & before);
}

}  // namespace gridpath
