#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "grid/bit_matrix.hpp"

namespace gridpath::anyangle {

/// This holds the open cells and their mirror image, so that every scan can run to the right.
class MirroredMap {
 public:
  explicit MirroredMap(const BitMatrix& open);

  /// Updates the mirror image after the cells `flipped` have opened or closed.
  void update(std::span<const Point> flipped);

  [[nodiscard]] const BitMatrix& open() const { return *open_; }
  /// Returns the open cells if `x` is positive, and otherwise their mirror image.
  [[nodiscard]] const BitMatrix& facing(int x) const { return x > 0 ? *open_ : mirrored_; }
  [[nodiscard]] bool is_free(Point cell) const { return cell.x >= 0 && open_->test(cell); }
  [[nodiscard]] std::size_t bytes() const { return mirrored_.bytes(); }

 private:
  const BitMatrix* open_;
  BitMatrix mirrored_;
};

/// A wedge is the directions between two rays in a quadrant. Each ray is given as the columns and
/// rows that it advances.
struct Wedge {
  Point steep{0, 1};
  Point flat{1, 0};
};

/// This finds the corners of walls that are visible from a point, which is given in half cells. Of
/// the corners on one ray it finds only the first, since a path can go on from there. The edges of
/// shadows therefore need not be followed.
class VisibilityScanner {
 public:
  static constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

  /// A corner that is seen with its wall straight behind it is met head on. No path bends round
  /// such a corner, so scans leave it out unless `takes_head_on` is set.
  explicit VisibilityScanner(const MirroredMap& map, bool takes_head_on = false)
      : map_(&map), takes_head_on_(takes_head_on) {}

  /// Returns the corners that `point` sees in any direction. They are valid until the next scan.
  std::span<const PackedPoint> scan_around(Point point);
  /// Returns the corners that `point` sees within `wedge`, and perhaps some just outside it. The
  /// diagonal step `quadrant` names the wedge's quadrant, which includes both its edges. The scan
  /// is cut short after `most_rows` rows. The result is valid until the next scan.
  std::span<const PackedPoint> scan(Point point, Point quadrant, Wedge wedge,
                                    std::size_t most_rows = no_limit);

  /// These return the rows that the last scan read, and the columns and rows to the farthest cell
  /// that it met.
  [[nodiscard]] std::size_t rows_read() const { return rows_read_; }
  [[nodiscard]] Point reach() const { return reach_; }

 private:
  /// This is a number of cells, in fixed point with 36 binary places.
  using Fixed = std::int64_t;
  /// Holds the unblocked lines of sight strictly between two rays, as they enter a row of the map.
  struct Cone {
    Fixed low;
    Fixed low_slope;
    Fixed high;
    Fixed high_slope;
    const BitMatrix::Word* row;
    /// The depth is the vertical distance from the scan's origin, in half cells.
    int depth;
  };
  struct Frame;

  void clear();
  void scan_edge(Point point, Point ahead);
  void scan_inside(Point point, Point quadrant, Wedge wedge, std::size_t most_rows);
  void follow(Cone cone, Frame frame);

  const MirroredMap* map_;
  bool takes_head_on_;
  std::vector<Cone> cones_;
  std::vector<PackedPoint> found_;
  std::size_t rows_read_ = 0;
  Point reach_;
};

}  // namespace gridpath::anyangle
