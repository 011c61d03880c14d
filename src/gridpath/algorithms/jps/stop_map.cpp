#include "gridpath/algorithms/jps/stop_map.hpp"

namespace gridpath {

std::array<StopMap, 4> StopMap::for_all_directions(const BitMatrix& open) {
  const BitMatrix north_ahead = open.rotated();
  const BitMatrix west_ahead = north_ahead.rotated();
  return {StopMap(north_ahead, north), StopMap(open, east), StopMap(west_ahead.rotated(), south),
          StopMap(west_ahead, west)};
}

StopMap::StopMap(const BitMatrix& turned, Direction direction) {
  const auto [length, lines] = turned.extent();
  for (int y = 0; y < lines; ++y) {
    for (std::size_t index = 0; index < turned.words_per_row(); ++index) {
      const BitMatrix::Word open = turned.row(y)[index];
      open_.push_back(open);
      stops_.push_back(~open | run_starts(turned.row(y - 1), index) |
                       run_starts(turned.row(y + 1), index));
    }
  }
  // A load may start in the last word.
  open_.push_back(0);
  stops_.push_back(0);

  const auto line_bits = static_cast<Address>(turned.words_per_row() * BitMatrix::word_bits);
  const Point along = step(direction);
  const Point across = step(gridpath::turned(direction, 1));
  per_x_ = along.x + (across.x * line_bits);
  per_y_ = along.y + (across.y * line_bits);
  origin_ = (along.x + along.y < 0 ? length - 1 : 0) +
            (across.x + across.y < 0 ? (lines - 1) * line_bits : 0);
}

}  // namespace gridpath
