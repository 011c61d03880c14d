#include "multiagent/crowd/state/map_state.hpp"

#include <algorithm>

namespace gridpath::multiagent {

void SizedGraphs::set_cost(Point cell, double cost) {
  grid_.set_cost(cell, cost);
  for (auto& [size, graph] : graphs_) {
    if (grid_.has_costs() && !graph.has_costs()) {
      graph = MoveGraph(grid_, graph.rules());
    } else {
      graph.update(grid_, square_at(cell, 1));
    }
  }
}

void MapState::set_cost(UnitKind kind, Point cell, double cost) {
  changes_.add(cell);
  openings_ += cost < wall && !grid(kind).is_free(cell) ? 1 : 0;
  kinds_[kind].set_cost(cell, cost);
}

void MapState::note_links(Point cell) {
  changes_.add(cell);
  ++openings_;
  for (SizedGraphs& kind : kinds_) {
    kind.set_cost(cell, kind.grid().cost(cell));
  }
}

void MapState::set_barred(Point cell, bool is_barred) {
  const int count = is_barred ? 1 : -1;
  changes_.add(cell);
  bars_[extent_.index_of(cell)] += count;
  bar_count_ += count;
  openings_ += is_barred ? 0 : 1;
}

void MapState::set_closing(Point cell, bool is_closing) {
  constexpr std::size_t usual_room = 64;
  closing_.reserve(usual_room);
  if (const bool was_closing = std::ranges::count(closing_, cell) > 0; was_closing != is_closing) {
    set_barred(cell, is_closing);
    is_closing ? closing_.push_back(cell) : void(std::erase(closing_, cell));
  }
}

void MapState::archive(Archive& archive, const MapState& base) {
  archive(changes_, closing_, bar_count_, openings_);
  changes_.for_each_since(0, [&](Point cell) {
    archive(bars_[extent_.index_of(cell)]);
    for (UnitKind kind = 0; kind < kinds_.size(); ++kind) {
      if (archive.copy(grid(kind).cost(cell) != base.grid(kind).cost(cell))) {
        if (const double cost = archive.copy(grid(kind).cost(cell)); archive.is_reading()) {
          kinds_[kind].set_cost(cell, cost);
        }
      }
    }
  });
}

}  // namespace gridpath::multiagent
