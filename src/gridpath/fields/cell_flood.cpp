#include "gridpath/fields/cell_flood.hpp"

#include <algorithm>
#include <array>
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

  /// Cells that have lost their way lose their cost. Then they, and the cells of the change, take
  /// what their neighbours offer, and the flood goes on from there.
  void mend(std::span<const Area> changed) override {
    loose_.clear();
    for (const Area area : changed) {
      for_each_point(graph().stirred_by(area),
                     [&](Point cell) { loose_.push_back(graph().extent().index_of(cell)); });
    }
    drop_unsupported();
    const std::vector<FloodEntry>& waiting = take_waiting();
    for (const FloodEntry& entry : waiting) {
      if (costs()[entry.cell] == entry.cost) {
        queue().push(entry);
      }
    }
    for (const CellIndex cell : loose_) {
      if (const double cost = due_cost(cell); cost < costs()[cell] && cost <= max_cost()) {
        cost_table()[cell] = cost;
        note_used(cell);
        queue().push({cost, cell, 0});
      }
    }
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

  [[nodiscard]] double due_cost(CellIndex cell) const {
    return source_at(cell) && graph().open().test(graph().extent().point_at(cell))
               ? 0
               : best_offer(cell).cost;
  }

  /// In any order, since a cell is looked at again whenever one that may have led to it drops out.
  void drop_unsupported() {
    suspects_ = loose_;
    while (!suspects_.empty()) {
      const CellIndex cell = suspects_.back();
      suspects_.pop_back();
      const double old_cost = costs()[cell];
      if (old_cost == wall || due_cost(cell) <= old_cost) {
        continue;
      }
      cost_table()[cell] = wall;
      loose_.push_back(cell);
      for (const Direction direction : graph().moves(cell)) {
        const CellIndex next = graph().neighbour(cell, direction);
        const double cost = costs()[next];
        if (cost < wall && cost > old_cost &&
            cost * (1 + 1e-15) >= old_cost + price_of(cell, direction)) {
          suspects_.push_back(next);
        }
      }
    }
  }

  std::size_t expand(std::span<FloodEntry> entries) override {
    double* const costs = cost_table();
    std::size_t live = 0;
    for (const FloodEntry entry : entries) {
      entries[live] = entry;
      live += costs[entry.cell] == entry.cost ? 1 : 0;
    }
    const std::size_t count = graph().rules().moves == Moves::four
                                  ? offer_steps<4>(entries.first(live))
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

  /// Each way of pricing a step gets a loop of its own.
  template <std::size_t Ways>
  std::size_t offer_steps(std::span<const FloodEntry> entries) {
    const CellCosts& prices = graph().cell_costs();
    if (!graph().has_costs()) {
      return offer<Ways>(entries, [](CellIndex, CellIndex, Direction) { return 1.0; });
    }
    if (const double* const doubles = prices.doubles().data(); !prices.doubles().empty()) {
      return offer_priced<Ways>(entries, [=](CellIndex cell) { return doubles[cell]; });
    }
    const std::uint8_t* const classes = prices.classes().data();
    const double* const table = prices.cost_of_class().data();
    return offer_priced<Ways>(entries, [=](CellIndex cell) { return table[classes[cell]]; });
  }

  template <std::size_t Ways, class Price>
  std::size_t offer_priced(std::span<const FloodEntry> entries, Price price) {
    const StepCost rule = graph().rules().step_cost;
    if (rule == StepCost::enter) {
      return offer<Ways>(entries, [=, is_forward = flow() == Flow::from](
                                      CellIndex cell, CellIndex next, Direction) {
        return price(is_forward ? next : cell);
      });
    }
    if (rule == StepCost::mean || Ways == 4) {
      return offer<Ways>(entries, [=](CellIndex cell, CellIndex next, Direction) {
        return (price(cell) + price(next)) / 2;
      });
    }
    return offer<Ways>(entries, [this](CellIndex cell, CellIndex next, Direction direction) {
      return cell == next ? 1 : graph().rate(cell, direction);
    });
  }

  /// Lowers the neighbours' costs, lists those that it has lowered in `improved_`, and counts them.
  /// Nothing here can be predicted, so there is no branch: an illegal move leads to the cell
  /// itself.
  template <std::size_t Ways, class Rate>
  std::size_t offer(std::span<const FloodEntry> entries, Rate rate) {
    double* const costs = cost_table();
    const double diagonal = graph().length_of(north_east);
    FloodEntry* out = improved_.data();
    for (const FloodEntry entry : entries) {
      const std::array<CellIndex, 8>& offsets = offsets_[graph().moves(entry.cell).bits];
      const auto try_step = [&](Direction direction) {
        const CellIndex next = entry.cell + offsets[direction];
        const double cost = entry.cost + (rate(entry.cell, next, direction) *
                                          (is_diagonal(direction) ? diagonal : 1));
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
  std::vector<CellIndex> loose_;
  std::vector<CellIndex> suspects_;
};

}  // namespace

std::unique_ptr<Flood> make_cell_flood(const MoveGraph& graph) {
  return std::make_unique<CellFlood>(graph);
}

}  // namespace gridpath
