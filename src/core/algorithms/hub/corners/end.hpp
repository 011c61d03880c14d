#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "algorithms/hub/corners/anchor.hpp"
#include "algorithms/hub/corners/scanner.hpp"
#include "algorithms/hub/corners/tables.hpp"
#include "algorithms/jps/quadrant_scan.hpp"
#include "algorithms/jps/straight_lines.hpp"
#include "support/platform.hpp"

namespace gridpath::hub {

/// What a cell sees without a jump.
struct Outlook {
  Point at;
  /// By quadrant.
  std::array<int, 4> diagonal_room{};

  /// Whether the route that goes diagonally and then straight is clear.
  [[nodiscard]] bool sees(Point target, const StraightLines& lines) const {
    return shorter_side(target - at) <= diagonal_room[quadrant_of(target - at)] &&
           lines.is_clear(bend_between(at, target), target);
  }
};

/// One end of a query, and what it reaches in one jump.
class End {
 public:
  End(Extent extent, const Scanner* scanner)
      : scanner_(scanner), scanned_(longest_jump_list(extent)), anchors_(4 * scanned_.size()) {}

  void attach(Point at, const Tables& tables) {
    outlook_.at = at;
    if (scanner_ != nullptr) [[unlikely]] {
      scan(tables);
      return;
    }
    const Metric metric = tables.metric;
    const Key* const labels = tables.labels.data();
    const JumpTable::Lists lists = tables.jumps.lists_of(at);
    Anchor* out = anchors_.data();
    for (std::size_t quadrant = 0; quadrant < lists.size(); ++quadrant) {
      const Jump* jump = tables.jumps.list(lists[quadrant]);
      for (; !jump->is_last(); ++jump) {
        prefetch(labels + jump->note);
        prefetch(labels + jump->note + 8);
        prefetch(labels + jump->note + 16);
        *out++ = {metric.octile(jump->at - at), jump->at, jump->note};
      }
      outlook_.diagonal_room[quadrant] = std::abs(jump->at.x - at.x);
    }
    count_ = attached_ = out - anchors_.data();
  }

  [[nodiscard]] std::span<const Anchor> anchors() const { return {anchors_.data(), count_}; }

  /// Uses only the anchors from which open ground would lead to `target` in less than `length`.
  void keep_promising(Point target, Length length, Metric metric) {
    const auto is_promising = [&](const Anchor& anchor) {
      return anchor.distance + metric.octile(target - anchor.jump_point) < length;
    };
    // The order of the anchors breaks ties, and that of `std::partition` differs between libraries.
    std::size_t end = attached_;
    for (count_ = 0; count_ < end; ++count_) {
      if (!is_promising(anchors_[count_])) {
        do {
          --end;
        } while (end > count_ && !is_promising(anchors_[end]));
        if (end == count_) {
          return;
        }
        std::swap(anchors_[count_], anchors_[end]);
      }
    }
  }

  [[nodiscard]] const Outlook& outlook() const { return outlook_; }

 private:
  void scan(const Tables& tables) {
    count_ = 0;
    for (const Quadrant quadrant : straight_directions) {
      const Jump* const last =
          quadrant_scan()(scanner_->stops, outlook_.at, quadrant, scanned_.data());
      for (const Jump& jump : std::span<const Jump>(scanned_.data(), last)) {
        anchors_[count_++] = {tables.metric.octile(jump.at - outlook_.at), jump.at,
                              tables.ranks[scanner_->corners.number_of(jump.at)]};
      }
      outlook_.diagonal_room[quadrant] = std::abs(last->at.x - outlook_.at.x);
    }
    attached_ = count_;
  }

  const Scanner* scanner_;
  std::vector<Jump> scanned_;
  Outlook outlook_;
  std::vector<Anchor> anchors_;
  std::size_t attached_ = 0;
  /// Of those, the ones in use.
  std::size_t count_ = 0;
};

}  // namespace gridpath::hub
