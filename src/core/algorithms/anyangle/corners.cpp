#include "algorithms/anyangle/corners.hpp"

#include <bit>

namespace gridpath::anyangle {
namespace {

/// Returns a bit for each cell in word number `word` of row `y`. The bit is set if the cell's top
/// left corner touches exactly three open cells.
BitMatrix::Word corner_bits(const BitMatrix& open, int y, std::size_t word) {
  const auto shifted = [&](std::span<const BitMatrix::Word> row) {
    return (row[word] << 1) | (word == 0 ? 0 : row[word - 1] >> 63);
  };
  const std::span above = open.row(y - 1);
  const std::span below = open.row(y);
  return (above[word] & shifted(above) & (below[word] ^ shifted(below))) |
         (below[word] & shifted(below) & (above[word] ^ shifted(above)));
}

PackedPoint step_to_wall(const MirroredMap& map, Point cell) {
  int walls = 0;
  Point step;
  for (const Point back : {Point{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
    if (!map.is_free(cell - back)) {
      ++walls;
      step = Point{1, 1} - (back * 2);
    }
  }
  return pack(walls == 1 ? step : Point{});
}

}  // namespace

/// Numbers the corners block by block, so that corners near each other get nearby numbers.
CornerTable::CornerTable(const MirroredMap& map)
    : map_(&map), extent_(map.open().extent()), numbers_(extent_.cell_count()) {
  constexpr int band = 32;
  for (int top = 0; top < extent_.height; top += band) {
    for (std::size_t word = 0; word < map.open().words_per_row(); ++word) {
      for (int y = top; y < std::min(top + band, extent_.height); ++y) {
        for (auto bits = corner_bits(map.open(), y, word); bits != 0; bits &= bits - 1) {
          update({static_cast<int>(64 * word) + std::countr_zero(bits), y});
        }
      }
    }
  }
}

CornerId CornerTable::update(Point cell) {
  const PackedPoint to_wall = step_to_wall(*map_, cell);
  CornerId& number = numbers_[extent_.index_of(cell)];
  if (to_wall == (number == 0 ? PackedPoint{} : corners_[number - 1].to_wall)) {
    return no_corner;
  }
  if (number == 0) {
    corners_.push_back({pack(cell * 2), {}});
    number = size();
  }
  corners_[number - 1].to_wall = to_wall;
  return number - 1;
}

void add_point(Path& path, Point point) {
  if (const PathView points = path.view(); points.size() >= 2) {
    const Point before = Point(points.back()) - points[points.size() - 2];
    const Point after = point - points.back();
    if (before.x * after.y == before.y * after.x) {
      path.set_size(points.size() - 1);
    }
  }
  path.push_back(point);
}

}  // namespace gridpath::anyangle
