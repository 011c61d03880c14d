#include "algorithms/anyangle/visibility_scanner.hpp"

#include <bit>

#include "grid/path.hpp"

namespace gridpath::anyangle {
namespace {

using Word = BitMatrix::Word;

constexpr int places = 36;
/// The rays that bound a cone of sight are moved inward by this fixed-point amount, so they always
/// lie in the right cell: a ray hits a corner or misses it by 2^-16 or more, and drifts by 2^-22.
constexpr std::int64_t inset = std::int64_t{1} << (places - 19);

constexpr int column_of(std::int64_t x) { return static_cast<int>(x >> places); }
constexpr std::int64_t edge_of(int column) { return std::int64_t{column} << places; }

/// Returns the columns that a ray advances in each row. A horizontal ray gets a slope that takes it
/// off the map within one row.
constexpr std::int64_t slope_of(Point direction) {
  return direction.y == 0 ? edge_of(2 * max_side) : edge_of(direction.x) / direction.y;
}

bool is_set(const Word* row, unsigned x) { return ((row[x / 64] >> (x % 64)) & 1) != 0; }

/// Returns the first column from `first` on whose bit is `Value`, or some column beyond `last` if
/// there is none up to there.
template <bool Value>
int find_bit(const Word* row, unsigned first, unsigned last) {
  const auto word = [&](unsigned index) { return Value ? row[index] : ~row[index]; };
  unsigned index = first / 64;
  Word bits = word(index) & (~Word{0} << (first % 64));
  while (bits == 0) {
    if (++index > last / 64) {
      return static_cast<int>(last + 1);
    }
    bits = word(index);
  }
  return static_cast<int>(64 * index) + std::countr_zero(bits);
}

Word reversed(Word word) {
  Word mask = ~Word{0};
  for (int shift = 32; shift > 0; shift /= 2) {
    mask ^= mask << shift;
    word = ((word >> shift) & mask) | ((word << shift) & ~mask);
  }
  return word;
}

}  // namespace

MirroredMap::MirroredMap(const BitMatrix& open) : open_(&open), mirrored_(open.extent()) {
  const std::size_t words = open.words_per_row();
  const std::size_t spare = (64 * words) - open.extent().width;
  std::vector<Word> turned(words + 2);
  for (int y = 0; y < open.extent().height; ++y) {
    std::ranges::transform(open.row(y), turned.rend() - static_cast<std::ptrdiff_t>(words),
                           reversed);
    const Word* const from = turned.data() + (spare / 64);
    for (std::size_t word = 0; word < words; ++word) {
      mirrored_.row(y)[word] =
          (from[word] >> (spare % 64)) | (from[word + 1] << 1 << (63 - (spare % 64)));
    }
  }
}

void MirroredMap::update(std::span<const Point> flipped) {
  for (const Point cell : flipped) {
    mirrored_.set({open_->extent().width - 1 - cell.x, cell.y}, open_->test(cell));
  }
}

/// Holds the coordinates of one scan, mirrored if need be so that its quadrant lies to the right.
struct VisibilityScanner::Frame {
  Point point;
  Point quadrant;
  /// This is the x of the scan's origin in the frame, in half cells.
  int origin;
  std::ptrdiff_t stride;

  [[nodiscard]] Fixed slope_to(int column, int depth) const {
    return edge_of((2 * column) - origin) / depth;
  }
  [[nodiscard]] PackedPoint point_at(int column, int depth) const {
    return pack(point + Point{((2 * column) - origin) * quadrant.x, depth * quadrant.y});
  }
};

void VisibilityScanner::clear() {
  found_.clear();
  rows_read_ = 0;
  reach_ = {};
}

std::span<const PackedPoint> VisibilityScanner::scan_around(Point point) {
  clear();
  const Point cell = cell_at(point);
  const bool is_lattice = point.x % 2 == 0;
  const bool is_pinched =
      is_lattice && !map_->is_free(cell - Point{1, 0}) && !map_->is_free(cell - Point{0, 1});
  for (const Point quadrant : {Point{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
    scan_inside(point, quadrant, {}, no_limit);
    if (is_lattice && quadrant.x == quadrant.y) {
      scan_edge(point, {quadrant.x, 0});
      scan_edge(point, {0, quadrant.y});
    }
    if (is_pinched) {
      break;
    }
  }
  return found_;
}

std::span<const PackedPoint> VisibilityScanner::scan(Point point, Point quadrant, Wedge wedge,
                                                     std::size_t most_rows) {
  clear();
  scan_inside(point, quadrant, wedge, most_rows);
  if (wedge.flat.y == 0) {
    scan_edge(point, {quadrant.x, 0});
  }
  if (wedge.steep.x == 0) {
    scan_edge(point, {0, quadrant.y});
  }
  return found_;
}

/// Looks for a corner along the grid line from `point` in the direction `ahead`, up to the first
/// point at which the cells beside the line change between open and blocked.
void VisibilityScanner::scan_edge(Point point, Point ahead) {
  const Point aside{std::abs(ahead.y), std::abs(ahead.x)};
  const auto beside = [&](Point cell) {
    return std::pair(map_->is_free(cell), map_->is_free(cell - aside));
  };
  const Point first = cell_at(point) + Point{std::min(ahead.x, 0), std::min(ahead.y, 0)};
  const std::pair before = beside(first);
  if (!before.first && !before.second) {
    return;
  }
  int steps = 1;
  while (beside(first + (ahead * steps)) == before) {
    ++steps;
  }
  const std::pair after = beside(first + (ahead * steps));
  if ((before.first && before.second && (after.first || after.second)) ||
      (after.first && after.second)) {
    found_.push_back(pack(point + (ahead * (2 * steps))));
  }
  rows_read_ += steps;
  reach_ = {std::max(reach_.x, steps * aside.y), std::max(reach_.y, steps * aside.x)};
}

void VisibilityScanner::scan_inside(Point point, Point quadrant, Wedge wedge,
                                    std::size_t most_rows) {
  const BitMatrix& open = map_->facing(quadrant.x);
  const int width = open.extent().width;
  const Frame frame{point, quadrant, quadrant.x > 0 ? point.x : (2 * width) - point.x,
                    static_cast<std::ptrdiff_t>(open.words_per_row()) * quadrant.y};
  const Word* const row = open.row(quadrant.y > 0 ? point.y / 2 : ((point.y + 1) / 2) - 1).data();
  const int wall_column = find_bit<false>(row, frame.origin / 2, width);
  reach_.x = std::max(reach_.x, wall_column - (frame.origin / 2));
  const int depth = 2 - (point.y % 2);
  const Fixed to_wall = frame.slope_to(wall_column, depth);
  const Fixed low_slope = slope_of(wedge.steep);
  const Fixed high_slope = std::min(to_wall, slope_of(wedge.flat));
  if (low_slope >= high_slope) {
    return;
  }
  const Word* const next = row + frame.stride;
  if (is_set(next, wall_column - 1) && is_set(next, wall_column)) {
    found_.push_back(frame.point_at(wall_column, depth));
  }
  const auto position = [&](Fixed slope) { return (edge_of(frame.origin) + (slope * depth)) / 2; };
  cones_.assign(1, {position(low_slope) + inset, low_slope, position(high_slope) - inset,
                    high_slope, next, depth});
  while (!cones_.empty() && rows_read_ <= most_rows) {
    const Cone cone = cones_.back();
    cones_.pop_back();
    follow(cone, frame);
  }
}

/// Advances a cone of sight row by row, recording the corners that it meets, until walls block it.
/// Any part that a wall splits off to the right is pushed on `cones_` for later.
void VisibilityScanner::follow(Cone cone, const Frame frame) {
  const int first_depth = cone.depth;
  int farthest = 0;
  for (;; cone.row += frame.stride) {
    const int first = column_of(cone.low);
    const int last_entered = column_of(cone.high);
    cone.low += cone.low_slope;
    cone.high += cone.high_slope;
    const int wall_column = find_bit<false>(cone.row, first, column_of(cone.high));
    if (wall_column > column_of(cone.high)) {
      cone.depth += 2;
      continue;
    }
    farthest = std::max({farthest, wall_column, last_entered});
    if (wall_column <= last_entered) {
      if (takes_head_on_ && wall_column > first) {
        found_.push_back(frame.point_at(wall_column, cone.depth));
      }
      if (const int gap = find_bit<true>(cone.row, wall_column, last_entered);
          gap <= last_entered) {
        found_.push_back(frame.point_at(gap, cone.depth));
        cones_.push_back({edge_of(gap) + inset, frame.slope_to(gap, cone.depth),
                          cone.high - cone.high_slope, cone.high_slope, cone.row, cone.depth});
      }
    }
    if (column_of(cone.low) >= wall_column) {
      break;
    }
    cone.depth += 2;
    cone.high = edge_of(wall_column) - inset;
    cone.high_slope = frame.slope_to(wall_column, cone.depth);
    if (const Word* const next = cone.row + frame.stride;
        is_set(next, wall_column - 1) && is_set(next, wall_column)) {
      found_.push_back(frame.point_at(wall_column, cone.depth));
    }
  }
  rows_read_ += ((cone.depth - first_depth) / 2) + 1;
  reach_ = {std::max(reach_.x, farthest - (frame.origin / 2)), std::max(reach_.y, cone.depth / 2)};
}

}  // namespace gridpath::anyangle
