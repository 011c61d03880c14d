#include "fields/turn_flood.hpp"

#include <algorithm>

namespace gridpath {
namespace {

/// A cell has a cost for each direction in which the flood can arrive, and its own is the least.
class TurnFlood final : public Flood {
 public:
  explicit TurnFlood(const MoveGraph& graph)
      : Flood(graph),
        headings_(count_of(graph.rules().moves)),
        headed_(graph.extent().cell_count() * headings_) {}

  [[nodiscard]] std::optional<Direction> way_back(CellIndex cell,
                                                  std::optional<Direction> heading) const override {
    const double least = costs()[cell];
    if (least == 0 || least == wall) {
      return std::nullopt;
    }
    const DirectionSet moves = graph().moves(cell);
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
    const double cost = headed_[(cell * headings_) + heading];
    return cost == 0 ? wall : cost;
  }

  void forget(CellIndex first, CellIndex end) override {
    std::fill(headed_.data() + (first * headings_), headed_.data() + (end * headings_), 0);
  }

  /// Only a cell's cheapest arrival needs to turn, and a source's first step is free.
  std::size_t expand(std::span<FloodEntry> entries) override {
    std::size_t live = 0;
    for (const auto [cost, cell, heading] : entries) {
      if (cost > 0 && cost != cost_of(cell, heading)) {
        continue;
      }
      ++live;
      const DirectionSet ways = cost == costs()[cell] ? all_directions : DirectionSet::of(heading);
      for (const Direction direction : graph().moves(cell) & ways) {
        const double turning = cost == 0 || direction == heading ? 0 : graph().rules().turn_cost;
        reach(graph().neighbour(cell, direction), direction,
              cost + turning + price_of(cell, direction));
      }
    }
    return live;
  }

  void reach(CellIndex cell, Direction heading, double cost) {
    const bool may_pay = cost < costs()[cell] + graph().rules().turn_cost;
    if (may_pay && cost < cost_of(cell, heading) && cost <= max_cost()) {
      headed_[(cell * headings_) + heading] = cost;
      cost_table()[cell] = std::min(costs()[cell], cost);
      note_used(cell);
      queue().push({cost, cell, heading});
    }
  }

  std::size_t headings_;
  /// 0 where the flood has not arrived.
  PageArray<double> headed_;
};

}  // namespace

std::unique_ptr<Flood> make_turn_flood(const MoveGraph& graph) {
  return std::make_unique<TurnFlood>(graph);
}

}  // namespace gridpath
