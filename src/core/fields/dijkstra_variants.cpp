#include "fields/dijkstra_variants.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "support/platform.hpp"

namespace gridpath {
namespace {

/// This search keeps one cost for each cell, for rules without a turn cost. After a map change it
/// recomputes only the affected costs, as in Ramalingam and Reps's dynamic shortest paths (1996).
class CellDijkstra final : public FieldDijkstra {
 public:
  explicit CellDijkstra(const MoveGraph& graph) : FieldDijkstra(graph) {
    for (std::size_t bits = 0; bits < offsets_.size(); ++bits) {
      for (const Direction direction : DirectionSet{static_cast<std::uint8_t>(bits)}) {
        offsets_[bits][direction] = graph.neighbour(0, direction);
      }
    }
  }

  [[nodiscard]] std::optional<Direction> next_direction(CellIndex cell,
                                                        std::optional<Direction>) const override {
    return costs()[cell] < wall ? best_step(cell).direction : std::nullopt;
  }

  void note_change(Area changed) override {
    note_costs_edited();
    changed_area_ = graph().affected_by(changed);
    cells_to_review_ = changed_area_.extent().cell_count();
  }

 private:
  struct BestStep {
    double cost = wall;
    std::optional<Direction> direction;
  };

  /// Returns the direction of the cheaper neighbour through which the cell's path costs least, and
  /// the cost of that path.
  [[nodiscard]] BestStep best_step(CellIndex cell) const {
    BestStep best;
    for (const Direction direction : moves_back(cell)) {
      const CellIndex next = graph().neighbour(cell, direction);
      if (costs()[next] < costs()[cell]) {
        if (const double cost = costs()[next] + cost_of_step(next, opposite(direction));
            cost < best.cost) {
          best = {cost, direction};
        }
      }
    }
    return best;
  }

  [[nodiscard]] double supported_cost(CellIndex cell) const override {
    return source_at(cell) && graph().open().test(graph().extent().point_at(cell))
               ? 0
               : best_step(cell).cost;
  }

  bool review_change(OverheadBudget& overhead) override {
    for (; cells_to_review_ > 0 && !overhead.is_spent(); overhead.spend(1)) {
      const Point offset =
          changed_area_.extent().point_at(static_cast<CellIndex>(--cells_to_review_));
      const CellIndex cell = graph().extent().index_of(changed_area_.first + offset);
      if (!drop_if_unsupported(cell)) {
        lowerable_.push_back(cell);
      }
    }
    return cells_to_review_ == 0;
  }

  /// Repairs the costs after a map change, and returns false if the budget runs out first. It
  /// erases the cost of each cell that has lost its path, in any order, since erasing one rechecks
  /// its neighbours. Then it schedules the erased and changed cells to get costs from their
  /// neighbours.
  bool mend(OverheadBudget& overhead) override {
    for (; !to_recheck_.empty(); overhead.spend(1)) {
      if (overhead.is_spent()) {
        return false;
      }
      const CellIndex cell = to_recheck_.back();
      to_recheck_.pop_back();
      drop_if_unsupported(cell);
    }
    least_dropped_ = wall;
    for (; !lowerable_.empty() && !overhead.is_spent(); overhead.spend(1)) {
      if (supported_cost(lowerable_.back()) < costs()[lowerable_.back()]) {
        lower_later(lowerable_.back());
      }
      lowerable_.pop_back();
    }
    return lowerable_.empty();
  }

  void stop_mending() override {
    cells_to_review_ = 0;
    lowerable_.clear();
    to_recheck_.clear();
    least_dropped_ = wall;
  }

  /// Returns the lowest cost that a map change may have made wrong. Paths lead only through cheaper
  /// cells, so a cell that is cheaper than every erased cost still has its path.
  [[nodiscard]] double least_stale_cost() const override {
    return cells_to_review_ > 0 ? 0 : least_dropped_;
  }

  /// Erases the cell's cost, and returns true, if no neighbour still offers a path that cheap.
  bool drop_if_unsupported(CellIndex cell) {
    const double old_cost = costs()[cell];
    if (old_cost == wall || supported_cost(cell) <= old_cost) {
      return false;
    }
    cost_table()[cell] = wall;
    least_dropped_ = std::min(least_dropped_, old_cost);
    lowerable_.push_back(cell);
    for (const Direction direction : moves_onward(cell)) {
      const CellIndex next = graph().neighbour(cell, direction);
      const double cost = costs()[next];
      if (cost < wall && cost > old_cost &&
          cost * (1 + 1e-15) >= old_cost + cost_of_step(cell, direction)) {
        to_recheck_.push_back(next);
      }
    }
    return true;
  }

  std::size_t expand(std::span<FieldEntry> entries) override {
    double* const costs = cost_table();
    std::size_t live = 0;
    for (const FieldEntry entry : entries) {
      entries[live] = entry;
      live += costs[entry.cell] == entry.cost ? 1 : 0;
    }
    const std::size_t count = !graph().has_diagonals() ? relax_batch<4>(entries.first(live))
                                                       : relax_batch<8>(entries.first(live));
    const double most = max_cost();
    for (const FieldEntry& entry : std::span(improved_).first(count)) {
      if (entry.cost <= most) [[likely]] {
        note_used(entry.cell);
        queue().push(entry);
      } else if (costs[entry.cell] > most) {
        costs[entry.cell] = wall;
      }
    }
    return live;
  }

  /// Relaxes the steps from the entries' cells, and returns how many costs it lowered. For paths
  /// towards the sources (`Flow::to`), each step is priced in the opposite direction.
  template <std::size_t MoveCount>
  std::size_t relax_batch(std::span<const FieldEntry> entries) {
    return graph().with_step_costs([&](auto step_cost) {
      const auto backwards = [=](CellIndex cell, CellIndex next, Direction direction) {
        return step_cost(next, cell, opposite(direction));
      };
      return flow() == Flow::from ? relax<MoveCount>(entries, step_cost)
                                  : relax<MoveCount>(entries, backwards);
    });
  }

  /// Lowers the costs of the entries' neighbours, lists the lowered ones in `improved_`, and
  /// returns their number. Branches would be mispredicted here, so there are none: an illegal move
  /// leads to the cell itself.
  template <std::size_t MoveCount, class CostOfStep>
  GRIDPATH_FLATTEN std::size_t relax(std::span<const FieldEntry> entries, CostOfStep step_cost) {
    double* const costs = cost_table();
    const DirectionSet* const moves = graph().moves_for(flow()).data();
    FieldEntry* out = improved_.data();
    for (const FieldEntry entry : entries) {
      const std::array<CellIndex, 8>& offsets = offsets_[moves[entry.cell].bits];
      const auto try_step = [&](Direction direction) {
        const CellIndex next = entry.cell + offsets[direction];
        const double cost = entry.cost + step_cost(entry.cell, next, direction);
        const double known = costs[next];
        costs[next] = std::min(known, cost);
        out->cost = cost;
        out->cell = next;
        out += static_cast<std::ptrdiff_t>(std::bit_cast<std::uint64_t>(cost) <
                                           std::bit_cast<std::uint64_t>(known));
      };
      [&]<std::size_t... Each>(std::index_sequence<Each...>) {
        (try_step(static_cast<Direction>(Each)), ...);
      }(std::make_index_sequence<MoveCount>());
    }
    return out - improved_.data();
  }

  /// By bit mask of legal moves and direction, this is the neighbour's index offset (0 if illegal).
  std::array<std::array<CellIndex, 8>, 256> offsets_{};
  std::array<FieldEntry, (8 * batch) + 1> improved_{};
  /// A map change may have made these cells cheaper. A deque grows without a long pause to copy.
  std::deque<CellIndex> lowerable_;
  /// A map change may have cut these cells' paths, so their costs must be checked again.
  std::deque<CellIndex> to_recheck_;
  /// The last map change affected these cells. The first `cells_to_review_` are still unchecked.
  Area changed_area_;
  std::size_t cells_to_review_ = 0;
  double least_dropped_ = wall;
};

/// This search is for rules with a turn cost. It keeps a cost for each direction in which it can
/// enter a cell, and the cell's own cost is the least of those.
class HeadingDijkstra final : public FieldDijkstra {
 public:
  explicit HeadingDijkstra(const MoveGraph& graph)
      : FieldDijkstra(graph),
        headings_(count_of(graph.rules().moves)),
        heading_costs_(graph.extent().cell_count() * headings_) {}

  [[nodiscard]] std::optional<Direction> next_direction(
      CellIndex cell, std::optional<Direction> heading) const override {
    const double least = costs()[cell];
    if (least == 0 || least == wall) {
      return std::nullopt;
    }
    const DirectionSet moves = moves_back(cell);
    if (heading && moves.has(*heading) &&
        cost_of(cell, opposite(*heading)) <= least + graph().rules().turn_cost) {
      return heading;
    }
    for (const Direction direction : moves) {
      if (cost_of(cell, opposite(direction)) == least) {
        return direction;
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] double cost_of(CellIndex cell, std::size_t heading) const {
    const double cost = heading_costs_[(cell * headings_) + heading];
    return cost == 0 ? wall : cost;
  }

  void clear_cells(CellIndex first, CellIndex end) override {
    std::fill(heading_costs_.data() + (first * headings_),
              heading_costs_.data() + (end * headings_), 0);
  }

  /// Expands the entries that are not outdated, and returns their number. Turns are tried only from
  /// a cell's cheapest arrival, and the first step from a source pays no turn cost.
  std::size_t expand(std::span<FieldEntry> entries) override {
    std::size_t live = 0;
    for (const auto [cost, cell, heading] : entries) {
      if (cost > 0 && cost != cost_of(cell, heading)) {
        continue;
      }
      ++live;
      const DirectionSet allowed =
          cost == costs()[cell] ? all_directions : DirectionSet::of(heading);
      for (const Direction direction : moves_onward(cell) & allowed) {
        const double turning = cost == 0 || direction == heading ? 0 : graph().rules().turn_cost;
        reach(graph().neighbour(cell, direction), direction,
              cost + turning + cost_of_step(cell, direction));
      }
    }
    return live;
  }

  void reach(CellIndex cell, Direction heading, double cost) {
    const bool may_help = cost < costs()[cell] + graph().rules().turn_cost;
    if (may_help && cost < cost_of(cell, heading) && cost <= max_cost()) {
      heading_costs_[(cell * headings_) + heading] = cost;
      cost_table()[cell] = std::min(costs()[cell], cost);
      note_used(cell);
      queue().push({cost, cell, heading});
    }
  }

  std::size_t headings_;
  /// This holds the path cost for each cell and direction of entry, or 0 if it is not yet reached.
  PageArray<double> heading_costs_;
};

}  // namespace

std::unique_ptr<FieldDijkstra> make_field_dijkstra(const MoveGraph& graph) {
  if (graph.rules().turn_cost > 0) {
    return std::make_unique<HeadingDijkstra>(graph);
  }
  return std::make_unique<CellDijkstra>(graph);
}

}  // namespace gridpath
