#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "algorithms/anyangle/corners.hpp"
#include "grid/area.hpp"
#include "support/job.hpp"

namespace gridpath::anyangle {

/// Lists, for each corner and each face of its wall, the visible corners that a path can go on to
/// by bending tightly round it, sorted by their angle to the face. A list that would be too long,
/// or that an edit has invalidated, is not stored, and the search scans the map instead.
class VisibilityGraph {
 public:
  struct Limits {
    /// A corner's list is not stored if finding it reads more map rows, or more arcs, than these.
    std::size_t rows;
    std::size_t arcs;
    /// Once the graph takes this many bytes, no more lists of visible corners are stored.
    std::size_t bytes;
    bool takes_head_on;
  };

  VisibilityGraph(const CornerTable& corners, Limits limits, const Job& job);

  /// Drops the lists of visible corners that may be wrong after cells in the area `cells` have
  /// opened or closed, and the corners `changed` have changed with them.
  void invalidate(Area cells, std::span<const CornerId> changed);
  /// Recomputes the lists that `invalidate` dropped, until about `rows` map rows have been read.
  void repair(std::size_t rows);

  [[nodiscard]] const CornerTable& corners() const { return *corners_; }
  [[nodiscard]] std::size_t bytes() const;

  /// False only if no path can go on from the end of `arc` by bending tightly round that corner.
  [[nodiscard]] bool leads_on(const VisibilityArc& arc) const {
    return arc.arrival.side != Tangent::head_on &&
           lists_[side_id(arc.corner, arc.arrival.side)].least_angle <= arc.arrival.angle;
  }

  /// Visits the arcs that bend a path tightly round `corner` after it arrives along `arrival`.
  template <class Visit>
  void for_each_after(CornerId corner, Tangent arrival, VisibilityScanner& scanner,
                      Visit visit) const {
    const List list = lists_[side_id(corner, arrival.side)];
    if (list.first != List::missing) {
      for (std::uint32_t place = list.first;
           place < list.first + list.count && angles_[place] <= arrival.angle; ++place) {
        visit(arcs_[place]);
      }
      return;
    }
    const Corner from = (*corners_)[corner];
    for (const Point point : scan_side(from, arrival, scanner, VisibilityScanner::no_limit)) {
      if (from.tangent_of(point - from.point).angle <= arrival.angle) {
        visit(corners_->arc_to(from.point, point));
      }
    }
  }

 private:
  struct List {
    static constexpr std::uint32_t missing = ~std::uint32_t{0};

    std::uint32_t first = missing;
    std::uint16_t count = 0;
    WallAngle least_angle = 0;
  };
  /// Bounds the cells that were read to find one list of visible corners. An edit there drops it.
  struct Box {
    PackedPoint first{max_side, max_side};
    PackedPoint last{};

    [[nodiscard]] bool overlaps(Area cells) const {
      return first.x < cells.end.x && cells.first.x <= last.x && first.y < cells.end.y &&
             cells.first.y <= last.y;
    }
  };
  struct Batch;

  static constexpr std::uint32_t group_size = 64;
  static constexpr std::size_t bytes_per_arc = sizeof(VisibilityArc) + sizeof(WallAngle);

  static std::span<const PackedPoint> scan_side(Corner corner, Tangent arrival,
                                                VisibilityScanner& scanner, std::size_t most_rows);
  void make_room();
  void scan_list(std::uint32_t side, VisibilityScanner& scanner, Batch& batch) const;
  void store(const Batch& batch);
  void drop(std::uint32_t side);
  void compact();

  const CornerTable* corners_;
  Limits limits_;
  std::vector<List> lists_;
  std::vector<VisibilityArc> arcs_;
  /// This holds the wall angle at which each of `arcs_` leaves its corner.
  std::vector<WallAngle> angles_;
  std::vector<Box> boxes_;
  /// Each of these encloses `group_size` consecutive `boxes_`, so that edits can skip them at once.
  std::vector<Box> group_boxes_;
  std::deque<std::uint32_t> invalid_;
  std::vector<bool> is_invalid_;
  std::size_t dropped_arcs_ = 0;
};

}  // namespace gridpath::anyangle
