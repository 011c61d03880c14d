#include "fields/cell_flood.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

namespace gridpath {
namespace {

class CellFlood final : public Flood {
 public:
  explicit CellFlood(const MoveGraph& graph) : Flood(graph) {
    for (std::size_t bits = 0; bits < offsets_.size(); ++bits) {
      for (const Direction direction : DirectionSet{static_cast<std::uint8_t>(bits)}) {
        offsets_[bits][direction] = graph.neighbour(0, direction);
      }
    }
  }

  [[nodiscard]] std::optional<Direction> way_back(CellIndex cell,
                                                  std::optional<Direction>) const override {
    return costs()[cell] < wall ? best_offer(cell).way : std::nullopt;
  }

  void note_change(Area changed) override {
    leave_wave();
    stirred_ = graph().affected_by(changed);
    cells_to_review_ = stirred_.extent().cell_count();
  }

 private:
  struct Offer {
    double cost = wall;
    std::optional<Direction> way;
  };

  /// Of the neighbours that are cheaper than the cell.
  [[nodiscard]] Offer best_offer(CellIndex cell) const {
    Offer best;
    for (const Direction direction : graph().moves(cell)) {
      const CellIndex next = graph().neighbour(cell, direction);
      if (costs()[next] < costs()[cell]) {
        if (const double cost = costs()[next] + price_of(next, opposite(direction));
            cost < best.cost) {
          best = {cost, direction};
        }
      }
    }
    return best;
  }

  [[nodiscard]] double due_cost(CellIndex cell) const override {
    return source_at(cell) && graph().open().test(graph().extent().point_at(cell))
               ? 0
               : best_offer(cell).cost;
  }

  bool review_change(Upkeep& upkeep) override {
    for (; cells_to_review_ > 0 && !upkeep.is_spent(); upkeep.spend(1)) {
      const Point offset = stirred_.extent().point_at(static_cast<CellIndex>(--cells_to_review_));
      const CellIndex cell = graph().extent().index_of(stirred_.first + offset);
      if (!drop_if_unsupported(cell)) {
        loose_.push_back(cell);
      }
    }
    return cells_to_review_ == 0;
  }

  /// Cells that have lost their way lose their cost. Then they, and the cells of the change, take
  /// what their neighbours offer, and the flood goes on from there. The order does not matter,
  /// since a cell is looked at again whenever one that may have led to it drops out.
  bool mend(Upkeep& upkeep) override {
    for (; !suspects_.empty(); upkeep.spend(1)) {
      if (upkeep.is_spent()) {
        return false;
      }
      const CellIndex cell = suspects_.back();
      suspects_.pop_back();
      drop_if_unsupported(cell);
    }
    least_dropped_ = wall;
    for (; !loose_.empty() && !upkeep.is_spent(); upkeep.spend(1)) {
      if (due_cost(loose_.back()) < costs()[loose_.back()]) {
        lower_later(loose_.back());
      }
      loose_.pop_back();
    }
    return loose_.empty();
  }

  void stop_mending() override {
    cells_to_review_ = 0;
    loose_.clear();
    suspects_.clear();
    least_dropped_ = wall;
  }

  /// A way leads only through cheaper cells, so one that is cheaper than all dropped cells is
  /// whole.
  [[nodiscard]] double least_doubtful_cost() const override {
    return cells_to_review_ > 0 ? 0 : least_dropped_;
  }

  bool drop_if_unsupported(CellIndex cell) {
    const double old_cost = costs()[cell];
    if (old_cost == wall || due_cost(cell) <= old_cost) {
      return false;
    }
    cost_table()[cell] = wall;
    least_dropped_ = std::min(least_dropped_, old_cost);
    loose_.push_back(cell);
    for (const Direction direction : graph().moves(cell)) {
      const CellIndex next = graph().neighbour(cell, direction);
      const double cost = costs()[next];
      if (cost < wall && cost > old_cost &&
          cost * (1 + 1e-15) >= old_cost + price_of(cell, direction)) {
        suspects_.push_back(next);
      }
    }
    return true;
  }

  std::size_t expand(std::span<FloodEntry> entries) override {
    double* const costs = cost_table();
    std::size_t live = 0;
    for (const FloodEntry entry : entries) {
      entries[live] = entry;
      live += costs[entry.cell] == entry.cost ? 1 : 0;
    }
    const std::size_t count = !graph().has_diagonals() ? offer_steps<4>(entries.first(live))
                                                       : offer_steps<8>(entries.first(live));
    const double most = max_cost();
    for (const FloodEntry& entry : std::span(improved_).first(count)) {
      if (entry.cost <= most) [[likely]] {
        note_used(entry.cell);
        queue().push(entry);
      } else if (costs[entry.cell] > most) {
        costs[entry.cell] = wall;
      }
    }
    return live;
  }

  /// Under `Flow::to` a unit takes each step in the other direction than the search does.
  template <std::size_t Ways>
  std::size_t offer_steps(std::span<const FloodEntry> entries) {
    const bool is_forward = flow() == Flow::from;
    return graph().with_step_costs([&](auto step_cost) {
      return offer<Ways>(entries, [=](CellIndex cell, CellIndex next, Direction direction) {
        return is_forward ? step_cost(cell, next, direction)
                          : step_cost(next, cell, opposite(direction));
      });
    });
  }

  /// Lowers the neighbours' costs, lists those that it has lowered in `improved_`, and counts them.
  /// Nothing here can be predicted, so there is no branch: an illegal move leads to the cell
  /// itself.
  template <std::size_t Ways, class CostOfStep>
  std::size_t offer(std::span<const FloodEntry> entries, CostOfStep step_cost) {
    double* const costs = cost_table();
    FloodEntry* out = improved_.data();
    for (const FloodEntry entry : entries) {
      const std::array<CellIndex, 8>& offsets = offsets_[graph().moves(entry.cell).bits];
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
      }(std::make_index_sequence<Ways>());
    }
    return out - improved_.data();
  }

  /// By a cell's legal moves.
  std::array<std::array<CellIndex, 8>, 256> offsets_{};
  std::array<FloodEntry, (8 * batch) + 1> improved_{};
  /// For mending: the cells that may get a lower cost than they have, and those to look at.
  /// A deque grows without copying, which would take long.
  std::deque<CellIndex> loose_;
  std::deque<CellIndex> suspects_;
  /// The cells around the last change, of which the first so many have yet to be looked at.
  Area stirred_;
  std::size_t cells_to_review_ = 0;
  double least_dropped_ = wall;
};

}  // namespace

std::unique_ptr<Flood> make_cell_flood(const MoveGraph& graph) {
  return std::make_unique<CellFlood>(graph);
}

}  // namespace gridpath
