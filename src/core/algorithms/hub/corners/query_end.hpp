#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "algorithms/hub/corners/tables.hpp"
#include "algorithms/jps/corner_list.hpp"
#include "algorithms/jps/quadrant_scan.hpp"
#include "algorithms/jps/stop_map.hpp"
#include "algorithms/jps/straight_lines.hpp"
#include "grid/move_graph.hpp"
#include "search/length.hpp"
#include "support/platform.hpp"

namespace gridpath::hub::corners {

/// An access node is a corner that a query's start or goal reaches, and whose hub label is read.
struct AccessNode {
  Length distance;
  /// The path from the query's end to the corner goes first to this jump point.
  PackedPoint jump_point;
  /// This is the index of the corner's hub label in `Tables::labels`. In an index that needs an
  /// `UpwardSearch`, it is the corner's rank until that search has run.
  std::uint32_t label_or_rank;
};

/// This holds what a query needs to scan for the jump points of its ends, in an index that has no
/// room for a jump table.
struct JumpScanner {
  explicit JumpScanner(const MoveGraph& graph)
      : stops(StopMap::for_all_directions(graph.open())), corners(graph.open()) {}

  [[nodiscard]] std::size_t bytes() const {
    return (2 * (stops[north].bytes() + stops[east].bytes())) + corners.bytes();
  }

  StopMaps stops;
  CornerList corners;
};

/// Tells which cells can be reached from the cell `at` by going diagonally and then straight.
struct DirectReach {
  Point at;
  /// This holds, for each quadrant, how many diagonal steps can be taken from the cell.
  std::array<int, 4> diagonal_room{};

  /// True if the path to `target` that goes diagonally and then straight is clear.
  [[nodiscard]] bool reaches(Point target, const StraightLines& lines) const {
    return shorter_side(target - at) <= diagonal_room[quadrant_of(target - at)] &&
           lines.is_clear(bend_between(at, target), target);
  }
};

/// This holds the start or the goal of a query, and the corners that it reaches in one jump.
class QueryEnd {
 public:
  QueryEnd(Extent extent, const JumpScanner* scanner)
      : scanner_(scanner),
        scanned_(longest_jump_list(extent)),
        access_nodes_(4 * scanned_.size()) {}

  /// Makes the cell `at` this end of the query, and finds the corners that it reaches in one jump.
  void attach(Point at, const Tables& tables) {
    direct_reach_.at = at;
    if (scanner_ != nullptr) [[unlikely]] {
      scan(tables);
      return;
    }
    const Metric metric = tables.metric;
    const Key* const labels = tables.labels.data();
    const JumpTable::Lists lists = tables.jumps.lists_of(at);
    AccessNode* out = access_nodes_.data();
    for (std::size_t quadrant = 0; quadrant < lists.size(); ++quadrant) {
      const Jump* jump = tables.jumps.list(lists[quadrant]);
      for (; !jump->is_last(); ++jump) {
        prefetch(labels + jump->note);
        prefetch(labels + jump->note + 8);
        prefetch(labels + jump->note + 16);
        *out++ = {metric.octile(jump->at - at), jump->at, jump->note};
      }
      direct_reach_.diagonal_room[quadrant] = std::abs(jump->at.x - at.x);
    }
    count_ = attached_ = out - access_nodes_.data();
  }

  [[nodiscard]] std::span<const AccessNode> access_nodes() const {
    return {access_nodes_.data(), count_};
  }

  /// Narrows `access_nodes()` to the corners through which a path to `target` could be shorter than
  /// `length`, if no wall were in the way. A later call chooses from all of them again.
  void keep_promising(Point target, Length length, Metric metric) {
    const auto is_promising = [&](const AccessNode& access) {
      return access.distance + metric.octile(target - access.jump_point) < length;
    };
    // The order of the access nodes breaks ties, and the order that `std::partition` leaves differs
    // between libraries.
    std::size_t end = attached_;
    for (count_ = 0; count_ < end; ++count_) {
      if (!is_promising(access_nodes_[count_])) {
        do {
          --end;
        } while (end > count_ && !is_promising(access_nodes_[end]));
        if (end == count_) {
          return;
        }
        std::swap(access_nodes_[count_], access_nodes_[end]);
      }
    }
  }

  [[nodiscard]] const DirectReach& direct_reach() const { return direct_reach_; }

 private:
  void scan(const Tables& tables) {
    count_ = 0;
    for (const Quadrant quadrant : straight_directions) {
      const Jump* const last =
          quadrant_scan()(scanner_->stops, direct_reach_.at, quadrant, scanned_.data());
      for (const Jump& jump : std::span<const Jump>(scanned_.data(), last)) {
        access_nodes_[count_++] = {tables.metric.octile(jump.at - direct_reach_.at), jump.at,
                                   tables.ranks[scanner_->corners.number_of(jump.at)]};
      }
      direct_reach_.diagonal_room[quadrant] = std::abs(last->at.x - direct_reach_.at.x);
    }
    attached_ = count_;
  }

  const JumpScanner* scanner_;
  std::vector<Jump> scanned_;
  DirectReach direct_reach_;
  std::vector<AccessNode> access_nodes_;
  std::size_t attached_ = 0;
  /// This counts the leading `access_nodes_` that are in use, out of the `attached_` ones found.
  std::size_t count_ = 0;
};

}  // namespace gridpath::hub::corners
