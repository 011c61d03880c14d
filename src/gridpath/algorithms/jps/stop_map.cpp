#include "gridpath/algorithms/jps/stop_map.hpp"

namespace gridpath {

namespace {

/// For each straight direction, turned to make that point east.
std::array<BitMatrix, 4> turn_all_ways(const BitMatrix& bits) {
  BitMatrix north_ahead = bits.rotated();
  BitMatrix west_ahead = north_ahead.rotated();
  BitMatrix south_ahead = west_ahead.rotated();
  return {std::move(north_ahead), bits, std::move(south_ahead), std::move(west_ahead)};
}

StopMap::Word word_of_strip(std::span<const StopMap::Word> row, std::size_t strip) {
  const std::size_t index = strip / 2;
  const StopMap::Word next = index + 1 < row.size() ? row[index + 1] : 0;
  return strip % 2 == 0 ? row[index]
                        : (row[index] >> StopMap::half_word) | (next << StopMap::half_word);
}

BitMatrix jump_points_heading_east(const BitMatrix& open) {
  BitMatrix marks(open.extent());
  for (int y = 0; y < open.extent().height; ++y) {
    for (std::size_t index = 0; index < open.words_per_row(); ++index) {
      marks.row(y)[index] = run_starts(open.row(y - 1), index) | run_starts(open.row(y + 1), index);
    }
  }
  return marks;
}

}  // namespace

StopMaps StopMap::for_all_directions(const BitMatrix& open) {
  const std::array<BitMatrix, 4> turned = turn_all_ways(open);
  const auto make = [&](Direction ahead) {
    return StopMap(turned[ahead], jump_points_heading_east(turned[ahead]), ahead);
  };
  return {make(north), make(east), make(south), make(west)};
}

StopMaps StopMap::stopping_at(const BitMatrix& open, const BitMatrix& marks) {
  const std::array<BitMatrix, 4> turned = turn_all_ways(open);
  const std::array<BitMatrix, 4> turned_marks = turn_all_ways(marks);
  const auto make = [&](Direction ahead) {
    return StopMap(turned[ahead], turned_marks[ahead], ahead);
  };
  return {make(north), make(east), make(south), make(west)};
}

StopMap::StopMap(const BitMatrix& turned, const BitMatrix& marks, Direction direction)
    : ahead_(step(direction)), strip_size_(turned.extent().height + (2 * margin)) {
  const auto [length, lines] = turned.extent();
  origin_ = {margin + (ahead_.x < ahead_.y ? lines - 1 : 0),
             ahead_.x + ahead_.y < 0 ? length - 1 : 0};
  const std::size_t strips = (length / half_word) + 3;
  walls_ = PageArray<Word>(strips * strip_size_);
  jump_points_ = PageArray<Word>(walls_.size());
  std::fill_n(walls_.data(), walls_.size(), ~Word{0});
  for (int y = 0; y < lines; ++y) {
    for (std::size_t strip = 0; strip < 2 * turned.words_per_row(); ++strip) {
      walls_[(strip * strip_size_) + margin + y] = ~word_of_strip(turned.row(y), strip);
      jump_points_[(strip * strip_size_) + margin + y] = word_of_strip(marks.row(y), strip);
    }
  }
}

}  // namespace gridpath
