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

  [[nodiscard]] std::optional<Step> next_step(Point cell, std::optional<Direction>) const override {
    if (costs()[graph().extent().index_of(cell)] == wall) {
      return std::nullopt;
    }
    const BestStep best = best_step(graph().extent().index_of(cell));
    return best.direction ? Step{cell + step(*best.direction), 0, std::nullopt} : best.extra;
  }

  void note_change(Area changed) override {
    note_costs_edited();
    changed_area_ = graph().affected_by(changed);
    cells_to_review_ = changed_area_.extent().cell_count();
  }

 private:
  struct BestStep {
    double cost = wall;
    /// At most one of these two is set.
    std::optional<Direction> direction;
    std::optional<Step> extra;
  };

  /// Returns the direction of the cheaper neighbour through which the cell's path costs least, and
  /// the cost of that path.
  [[nodiscard]] BestStep best_step(CellIndex cell) const {
    BestStep best;
    for (const Direction direction : moves_back(cell)) {
      const CellIndex next = graph().neighbour(cell, direction);
      if (costs()[next] < costs()[cell]) {
        if (const double cost = after_step(costs()[next], cost_of_step(next, opposite(direction)));
            cost < best.cost) {
          best = {cost, direction};
        }
      }
    }
    if (graph().has_extra_steps(cell)) [[unlikely]] {
      try_extra_steps(cell, best);
    }
    return best;
  }

  /// Of the cells that cost as much as this one, only that which gave it its cost counts, so that
  /// links which cost nothing form no loop.
  void try_extra_steps(CellIndex cell, BestStep& best) const {
    graph().for_each_extra_step(
        graph().extent().point_at(cell), reversed(flow()), [&](const Step& extra) {
          const double before = costs()[graph().extent().index_of(extra.to)];
          const bool is_parent = before == costs()[cell] && extra_arrivals().cost(cell) == before &&
                                 extra_arrivals().from(cell) == extra.to;
          if ((before < costs()[cell] || is_parent) && before + extra.cost < best.cost) {
            best = {before + extra.cost, std::nullopt, extra};
          }
        });
  }

  void note_support(CellIndex cell) override {
    if (graph().has_extra_steps(cell) && !source_at(cell)) {
      if (const BestStep best = best_step(cell); best.extra) {
        extra_arrivals().set(cell, best.extra->to, best.cost);
      }
    }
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
      const auto review = [&](Point at) {
        if (const CellIndex cell = graph().extent().index_of(at); !drop_if_unsupported(cell)) {
          lowerable_.push_back(cell);
        }
      };
      review(changed_area_.first + offset);
      graph().for_each_extra_neighbour(changed_area_.first + offset, [&](Point other) {
        review(other);
        overhead.spend(1);
      });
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
    if (graph().has_extra_steps()) {
      extra_arrivals().erase(cell);
      graph().for_each_extra_step(graph().extent().point_at(cell), flow(), [&](const Step& extra) {
        to_recheck_.push_back(graph().extent().index_of(extra.to));
      });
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
    for (const FieldEntry entry : entries.first(graph().has_extra_steps() ? live : 0)) {
      if (graph().has_extra_steps(entry.cell)) {
        take_extra_steps(entry);
      }
    }
    return live;
  }

  void take_extra_steps(FieldEntry entry) {
    const Point from = graph().extent().point_at(entry.cell);
    graph().for_each_extra_step(from, flow(), [&](const Step& extra) {
      const CellIndex next = graph().extent().index_of(extra.to);
      if (const double cost = entry.cost + extra.cost; cost < costs()[next] && cost <= max_cost()) {
        cost_table()[next] = cost;
        extra_arrivals().set(next, from, cost);
        note_used(next);
        queue().push({cost, next, 0});
      }
    });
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
        const double cost = after_step(entry.cost, step_cost(entry.cell, next, direction));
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
/// enter a cell, and the cell's own cost is the least of those. A link has no direction, and its
/// cost is kept in `extra_arrivals`.
class HeadingDijkstra final : public FieldDijkstra {
 public:
  explicit HeadingDijkstra(const MoveGraph& graph)
      : FieldDijkstra(graph),
        headings_(std::bit_width(graph.lattice().headings().bits)),
        heading_costs_(graph.extent().cell_count() * headings_) {}

  [[nodiscard]] std::optional<Step> next_step(Point at,
                                              std::optional<Direction> heading) const override {
    const CellIndex cell = graph().extent().index_of(at);
    const double least = costs()[cell];
    const double by_link = cost_by_link(cell);
    if (least == wall || (least == 0 && by_link > 0)) {
      return std::nullopt;
    }
    // A step's rank is 0 if it goes straight on, or else 1 for a turn and 2 for a link. Of two that
    // cost the same, the lower rank wins.
    std::optional<Step> best;
    std::pair<double, int> best_cost(wall, 0);
    graph().for_each_step(at, reversed(flow()), [&](const Step& back) {
      std::pair<double, int> cost(wall, 2);
      if (!back.heading) {
        cost.first = by_link < wall && extra_arrivals().from(cell) == back.to ? by_link : wall;
      } else if (const double arrival = cost_of(cell, opposite(*back.heading));
                 back.heading == heading) {
        cost = {arrival, 0};
      } else if (arrival == least) {
        cost = {least + (heading ? graph().rules().turn_cost : 0), 1};
      }
      if (cost < best_cost) {
        best_cost = cost;
        best = back;
      }
    });
    return best;
  }

 private:
  /// This stands for the heading of an entry that has come by a link.
  static constexpr std::uint32_t any_heading = 8;

  [[nodiscard]] double cost_by_link(CellIndex cell) const {
    return graph().has_extra_steps() ? extra_arrivals().cost(cell) : wall;
  }

  [[nodiscard]] double cost_of(CellIndex cell, std::size_t heading) const {
    const double cost = heading_costs_[(cell * headings_) + heading];
    return cost == 0 ? wall : cost;
  }

  void clear_cells(CellIndex first, CellIndex end) override {
    std::fill(heading_costs_.data() + (first * headings_),
              heading_costs_.data() + (end * headings_), 0);
  }

  /// Expands the entries that are not outdated, and returns their number.
  std::size_t expand(std::span<FieldEntry> entries) override {
    std::size_t live = 0;
    for (const auto [cost, cell, heading] : entries) {
      if (cost == 0 ||
          cost == (heading == any_heading ? cost_by_link(cell) : cost_of(cell, heading))) {
        ++live;
        expand_arrival(cost, cell, heading);
      }
    }
    return live;
  }

  /// Turns are tried only from a cell's cheapest arrival, and the first step from a source pays no
  /// turn cost.
  void expand_arrival(double so_far, CellIndex cell, std::uint32_t heading) {
    const bool turns_freely = so_far == 0 || heading == any_heading;
    const bool is_cheapest = so_far == costs()[cell];
    const DirectionSet allowed =
        is_cheapest || turns_freely ? all_directions : DirectionSet::of(heading);
    const auto after_turn = [&](Direction next) {
      return so_far + (turns_freely || next == heading ? 0 : graph().rules().turn_cost);
    };
    if (graph().is_regular()) [[likely]] {
      for (const Direction direction : moves_onward(cell) & allowed) {
        reach(graph().neighbour(cell, direction), direction,
              after_step(after_turn(direction), cost_of_step(cell, direction)));
      }
      return;
    }
    const Point at = graph().extent().point_at(cell);
    graph().for_each_step(at, flow(), [&](const Step& next) {
      if (next.heading && allowed.has(*next.heading)) {
        reach(graph().extent().index_of(next.to), *next.heading,
              after_step(after_turn(*next.heading), next.cost));
      } else if (!next.heading && is_cheapest) {
        reach_by_link(graph().extent().index_of(next.to), at, so_far + next.cost);
      }
    });
  }

  void reach_by_link(CellIndex cell, Point from, double cost) {
    const bool may_help = costs()[cell] > 0 && cost < costs()[cell] + graph().rules().turn_cost;
    if (may_help && cost < cost_by_link(cell) && cost <= max_cost()) {
      extra_arrivals().set(cell, from, cost);
      cost_table()[cell] = std::min(costs()[cell], cost);
      note_used(cell);
      queue().push({cost, cell, any_heading});
    }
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
