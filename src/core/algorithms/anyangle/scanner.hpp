#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "grid/bit_matrix.hpp"

namespace gridpath::plane {

/// The open cells, and their mirror image so that every scan can run to the right.
class Floor {
 public:
  explicit Floor(const BitMatrix& open);

  /// After `open` has changed at these cells.
  void update(std::span<const Point> flipped);

  [[nodiscard]] const BitMatrix& open() const { return *open_; }
  /// As one sees it who takes the sign of `x` for the right.
  [[nodiscard]] const BitMatrix& facing(int x) const { return x > 0 ? *open_ : mirrored_; }
  [[nodiscard]] bool is_free(Point cell) const { return cell.x >= 0 && open_->test(cell); }
  [[nodiscard]] std::size_t bytes() const { return mirrored_.bytes(); }

 private:
  const BitMatrix* open_;
  BitMatrix mirrored_;
};

/// The directions between two, each given as its columns and rows into a quadrant.
struct Wedge {
  Point steep{0, 1};
  Point flat{1, 0};
};

/// Finds the corners of walls that are in sight of a spot. Of those on one ray it finds only the
/// first, since a path can go on from there; so the edges of shadows need not be followed.
class Scanner {
 public:
  static constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

  /// No path bends round a corner that it meets head on, so those are left out unless asked for.
  explicit Scanner(const Floor& floor, bool takes_head_on = false)
      : floor_(&floor), takes_head_on_(takes_head_on) {}

  /// Both of these return spots, which are valid until the next scan.
  std::span<const PackedPoint> scan_around(Point spot);
  /// A quadrant is a diagonal step, and takes in its two edges. The scan is cut short after
  /// `most_rows`, and may find a little beyond the wedge.
  std::span<const PackedPoint> scan(Point spot, Point quadrant, Wedge wedge,
                                    std::size_t most_rows = no_limit);

  /// Of the last scan: the rows read, and the columns and rows to the farthest cell that it met.
  [[nodiscard]] std::size_t rows_read() const { return rows_read_; }
  [[nodiscard]] Point reach() const { return reach_; }

 private:
  /// Cells, to 36 binary places.
  using Fixed = std::int64_t;
  /// The rays strictly between two, as they enter a row.
  struct Cone {
    Fixed low;
    Fixed low_slope;
    Fixed high;
    Fixed high_slope;
    const BitMatrix::Word* row;
    /// In half cells from the spot.
    int depth;
  };
  struct Frame;

  void clear();
  void scan_edge(Point spot, Point ahead);
  void scan_inside(Point spot, Point quadrant, Wedge wedge, std::size_t most_rows);
  void follow(Cone cone, Frame frame);

  const Floor* floor_;
  bool takes_head_on_;
  std::vector<Cone> cones_;
  std::vector<PackedPoint> found_;
  std::size_t rows_read_ = 0;
  Point reach_;
};

}  // namespace gridpath::plane
