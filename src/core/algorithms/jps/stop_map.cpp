#include "algorithms/jps/stop_map.hpp"

#include <cstddef>

namespace gridpath {

namespace {

StopMap::Word word_of_strip(std::span<const StopMap::Word> row, std::size_t strip) {
  const std::size_t index = strip / 2;
  const StopMap::Word next = index + 1 < row.size() ? row[index + 1] : 0;
  return strip % 2 == 0 ? row[index]
                        : (row[index] >> StopMap::half_word) | (next << StopMap::half_word);
}

}  // namespace

StopMaps StopMap::for_all_directions(const BitMatrix& open) {
  const BitMatrix north_ahead = open.rotated();
  const BitMatrix west_ahead = north_ahead.rotated();
  return {StopMap(north_ahead, north), StopMap(open, east), StopMap(west_ahead.rotated(), south),
          StopMap(west_ahead, west)};
}

StopMap::StopMap(const BitMatrix& turned, Direction direction)
    : ahead_(step(direction)), strip_size_(turned.extent().height + (2 * margin)) {
  const auto [length, lines] = turned.extent();
  origin_ = {margin + (ahead_.x < ahead_.y ? lines - 1 : 0),
             ahead_.x + ahead_.y < 0 ? length - 1 : 0};
  const std::size_t strips = (length / half_word) + 3;
  walls_ = PageArray<Word>(strips * strip_size_);
  std::fill_n(walls_.data(), walls_.size(), ~Word{0});
  for (int y = 0; y < lines; ++y) {
    for (std::size_t strip = 0; strip < 2 * turned.words_per_row(); ++strip) {
      walls_[(strip * strip_size_) + margin + y] = ~word_of_strip(turned.row(y), strip);
    }
  }
}

void StopMap::set_wall(Point cell, bool is_wall) {
  const Position position = position_of(cell);
  const std::size_t lower = word_of(position) - walls_.data();
  BitMatrix::set_bit(walls_[lower], position.along % half_word, is_wall);
  if (position.along >= half_word) {
    BitMatrix::set_bit(walls_[lower - strip_size_], half_word + (position.along % half_word),
                       is_wall);
  }
}

}  // namespace gridpath
