// The midpoint algorithm divides and conquers: it takes the middle of the line, or the free cell
// nearest to it, and repeats with both halves. It is quick among scattered obstacles, and soon
// gives up at long walls.

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "algorithms/common/algorithm.hpp"
#include "algorithms/common/entries.hpp"
#include "grid/direction.hpp"
#include "grid/move_graph.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "grid/point.hpp"
#include "grid/rules.hpp"
#include "search/length.hpp"
#include "search/loop_cutter.hpp"
#include "search/node_table.hpp"
#include "search/online_index.hpp"
#include "search/solver.hpp"

namespace gridpath {
namespace {

/// These limit how far from a midpoint a free cell is sought, and how often the line is split, so
/// that the work stays in proportion to the distance from start to goal.
constexpr int widest_spiral = 16;
constexpr std::uint64_t splits_per_step = 8;
constexpr std::uint64_t spare_splits = 64;

class MidpointSolver final : public Solver {
 public:
  explicit MidpointSolver(const MoveGraph& graph)
      : Solver(graph, nullptr), used_(graph.extent().cell_count()), cutter_(graph) {}

 private:
  void begin() override {
    used_.start_query();
    visited_.assign(1, use(query().start));
    ahead_.assign(1, use(query().goal));
  }

  Status search(std::uint64_t) override {
    const std::uint64_t most_splits =
        spare_splits + (splits_per_step * manhattan(query().goal - query().start));
    while (!ahead_.empty()) {
      const Point from = visited_.back();
      const Point to = ahead_.back();
      if (longer_side(to - from) == 1 && graph().moves(from).has(direction_of(to - from))) {
        visited_.push_back(pack(to));
        ahead_.pop_back();
        continue;
      }
      const std::optional<Point> middle = free_cell_between(from, to);
      if (!middle || ++mutable_counters().expanded > most_splits) {
        return Status::gave_up;
      }
      ahead_.push_back(use(*middle));
    }
    return Status::found;
  }

  /// Marks a cell as a point of the path. None is used twice, or a split could recur for ever.
  PackedPoint use(Point cell) {
    used_.reach(graph().extent().index_of(cell), 0, north);
    ++mutable_counters().generated;
    return pack(cell);
  }

  [[nodiscard]] bool is_available(Point cell) const {
    return graph().extent().contains(cell) && !graph().moves(cell).empty() &&
           !used_.is_reached(graph().extent().index_of(cell));
  }

  /// Returns an unused open cell in the smallest ring round the midpoint of `from` and `to` that
  /// has one. Of several it takes the one with the least detour.
  [[nodiscard]] std::optional<Point> free_cell_between(Point from, Point to) const {
    const Point middle = from + Point{(to.x - from.x) / 2, (to.y - from.y) / 2};
    const auto detour = [&](Point cell) {
      return euclidean_length(cell - from) + euclidean_length(to - cell);
    };
    std::optional<Point> best = is_available(middle) ? std::optional(middle) : std::nullopt;
    for (int radius = 1; !best && radius <= widest_spiral; ++radius) {
      Point cell = middle + Point{-radius, radius};
      for (int taken = 0; taken < 8 * radius; ++taken) {
        cell = cell + step(turned(north, taken / (2 * radius)));
        if (is_available(cell) && (!best || detour(cell) < detour(*best))) {
          best = cell;
        }
      }
    }
    return best;
  }

  void write_turns(Path& turns) override {
    for (const Point cell : visited_) {
      cutter_.visit(cell);
    }
    cutter_.cut(query(), turns);
  }

  NodeTable<Length> used_;
  LoopCutter cutter_;
  std::vector<PackedPoint> visited_;
  /// This stack holds the points that the path has yet to reach, with the goal at the bottom.
  std::vector<PackedPoint> ahead_;
};

void configure_midpoint(const Arguments&, Rules, AlgorithmSetup& setup) {
  search_online(setup, [](const OnlineIndex& index) {
    return std::make_unique<MidpointSolver>(index.graph());
  });
}

}  // namespace

Algorithm midpoint_algorithm() {
  return {.name = "midpoint",
          .summary = "halves the line, dodging walls; may give up",
          .promise = {.quality = Quality::none, .complete = false},
          .support = on_plain_maps(),
          .configure = configure_midpoint};
}

}  // namespace gridpath
