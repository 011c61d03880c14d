#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "algorithms/anyangle/corners.hpp"
#include "grid/area.hpp"
#include "support/job.hpp"

namespace gridpath::plane {

/// For each side of each corner, the corners that a taut path can go on to, least lean first. A
/// side that sees too much, or has been disturbed by an edit, has no list and is left to be
/// scanned.
class SightGraph {
 public:
  struct Limits {
    /// For one side.
    std::size_t rows;
    std::size_t sights;
    /// Past this, no more lists are stored.
    std::size_t bytes;
    bool takes_head_on;
  };

  SightGraph(const CornerTable& corners, Limits limits, const Job& job);

  /// After these cells have opened or closed, and with that these corners have changed.
  void disturb(Area cells, std::span<const CornerId> changed);
  /// Stores disturbed lists again, until it has read so many rows.
  void mend(std::size_t rows);

  [[nodiscard]] const CornerTable& corners() const { return *corners_; }
  [[nodiscard]] std::size_t bytes() const;

  /// False only if no path can go on from there.
  [[nodiscard]] bool leads_on(const Sight& sight) const {
    return sight.arrival.side != Bearing::head_on &&
           lists_[side_id(sight.corner, sight.arrival.side)].least_lean <= sight.arrival.lean;
  }

  /// Visits the sights that keep a path taut after it has come to a corner like this.
  template <class Visit>
  void for_each_after(CornerId corner, Bearing arrival, Scanner& scanner, Visit visit) const {
    const List list = lists_[side_id(corner, arrival.side)];
    if (list.first != List::missing) {
      for (std::uint32_t place = list.first;
           place < list.first + list.count && leans_[place] <= arrival.lean; ++place) {
        visit(sights_[place]);
      }
      return;
    }
    const Corner from = (*corners_)[corner];
    for (const Point spot : scan_side(from, arrival, scanner, Scanner::no_limit)) {
      if (from.bearing_of(spot - from.spot).lean <= arrival.lean) {
        visit(corners_->sight_of(from.spot, spot));
      }
    }
  }

 private:
  struct List {
    static constexpr std::uint32_t missing = ~std::uint32_t{0};

    std::uint32_t first = missing;
    std::uint16_t count = 0;
    Lean least_lean = 0;
  };
  /// The cells on which a list depends.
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

  static std::span<const PackedPoint> scan_side(Corner corner, Bearing arrival, Scanner& scanner,
                                                std::size_t most_rows);
  void make_room();
  void survey(std::uint32_t side, Scanner& scanner, Batch& batch) const;
  void store(const Batch& batch);
  void drop(std::uint32_t side);
  void compact();

  const CornerTable* corners_;
  Limits limits_;
  std::vector<List> lists_;
  std::vector<Sight> sights_;
  /// With which each of those leaves.
  std::vector<Lean> leans_;
  std::vector<Box> boxes_;
  /// Round those of a group of sides.
  std::vector<Box> group_boxes_;
  std::deque<std::uint32_t> disturbed_;
  std::vector<bool> is_disturbed_;
  std::size_t dropped_sights_ = 0;
};

}  // namespace gridpath::plane
