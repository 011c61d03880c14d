#include "algorithms/jps/cheap_routes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/jps/cheap_routes.cpp"
#include "support/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpath::HWY_NAMESPACE {
namespace hn = GRIDPATH_LANES;

constexpr hn::CappedTag<std::int32_t, CheapCellColumns::most_lanes> cost_tag;
using Costs = hn::Vec<decltype(cost_tag)>;

HWY_INLINE Costs load_costs(const CheapCellColumns::Column& column, std::size_t first) {
  return hn::LoadU(cost_tag, column.data() + first);
}

std::int32_t least_by_cheap_cells(const CheapCellColumns& cells,
                                  const CheapCellColumns::Column& to_goal, Point from) {
  const Costs zero = hn::Zero(cost_tag);
  Costs least = hn::Set(cost_tag, std::numeric_limits<std::int32_t>::max());
  for (std::size_t first = 0; first < cells.size; first += hn::Lanes(cost_tag)) {
    const Costs across = hn::Abs(hn::Sub(load_costs(cells.x, first), hn::Set(cost_tag, from.x)));
    const Costs down = hn::Abs(hn::Sub(load_costs(cells.y, first), hn::Set(cost_tag, from.y)));
    const Costs shorter = hn::Min(across, down);
    const Costs length =
        hn::Add(hn::Mul(hn::Max(across, down), hn::Set(cost_tag, CheapRoutes::straight)),
                hn::Mul(shorter, hn::Set(cost_tag, cells.sideways)));
    const Costs saving =
        hn::IfThenElse(hn::Eq(shorter, zero), load_costs(cells.straight_saving, first),
                       load_costs(cells.diagonal_saving, first));
    least =
        hn::Min(least, hn::Add(hn::Max(hn::Sub(length, saving), zero), load_costs(to_goal, first)));
  }
  return hn::GetLane(hn::MinOfLanes(cost_tag, least));
}

/// Lowers each of `size` costs to that of its route in `routes` plus `rest`, where that is less.
HWY_INLINE void offer_routes(const std::int32_t* routes, std::int32_t rest, std::size_t size,
                             std::int32_t* costs) {
  for (std::size_t first = 0; first < size; first += hn::Lanes(cost_tag)) {
    const Costs offers = hn::Add(hn::LoadU(cost_tag, routes + first), hn::Set(cost_tag, rest));
    hn::StoreU(hn::Min(offers, hn::LoadU(cost_tag, costs + first)), cost_tag, costs + first);
  }
}

/// Turns direct costs into those of the best routes, by the algorithm of Floyd and Warshall.
void close_routes(std::int32_t* routes, std::size_t size) {
  for (std::size_t via = 0; via < size; ++via) {
    for (std::int32_t* row = routes; row != routes + (size * size); row += size) {
      offer_routes(routes + (via * size), row[via], size, row);
    }
  }
}

/// Writes to `costs` each cell's least cost by a route to any cell, plus that cell's `last_legs`.
void extend_routes(const std::int32_t* routes, const std::int32_t* last_legs, std::size_t size,
                   std::int32_t* costs) {
  for (std::size_t first = 0; first < size; first += hn::Lanes(cost_tag)) {
    Costs least = hn::LoadU(cost_tag, last_legs + first);
    for (std::size_t last = 0; last < size; ++last) {
      least = hn::Min(least, hn::Add(hn::LoadU(cost_tag, routes + (last * size) + first),
                                     hn::Set(cost_tag, last_legs[last])));
    }
    hn::StoreU(least, cost_tag, costs + first);
  }
}

}  // namespace gridpath::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridpath {

CheapRoutes::CheapRoutes(const MoveGraph& graph, const OddCells& odd_cells)
    : graph_(&graph), odd_cells_(&odd_cells) {
  update();
}

void CheapRoutes::update() {
  const CheapCellColumns listed = list_cells();
  if (listed == cells_) {
    return;
  }
  cells_ = listed;
  routes_.clear();
  for (std::size_t to = 0; to < cells_.size; ++to) {
    const Point cell{cells_.x[to], cells_.y[to]};
    guesses_[hash_of(cell)] = static_cast<std::uint8_t>(to);
    for (std::size_t from = 0; from < cells_.size; ++from) {
      routes_.push_back(
          direct_cost(from, cell, cells_.straight_saving[to], cells_.diagonal_saving[to]));
    }
  }
  GRIDPATH_VECTORIZED(close_routes)(routes_.data(), cells_.size);
}

CheapCellColumns CheapRoutes::list_cells() const {
  CheapCellColumns cells;
  const std::span<const Point> cheap = odd_cells_->cheap_cells();
  if (cheap.empty() || pays_for_sides(*graph_)) {
    return cells;
  }
  const bool has_diagonals = graph_->has_diagonals();
  cells.sideways = has_diagonals ? diagonal - straight : straight;
  // Under the other rules, the step in and the step out share the saving.
  const double share = graph_->rules().step_cost == StepCost::enter ? 1 : 0.5;
  for (; cells.size < cheap.size() || cells.size % CheapCellColumns::most_lanes != 0;
       ++cells.size) {
    const Point cell = cheap[cells.size < cheap.size() ? cells.size : 0];
    const double ratio =
        graph_->cell_cost(graph_->extent().index_of(cell)) / odd_cells_->usual_cost();
    const auto saving = [&](int length) {
      return static_cast<std::int32_t>(std::ceil(share * (1 - ratio) * length));
    };
    cells.x[cells.size] = cell.x;
    cells.y[cells.size] = cell.y;
    cells.straight_saving[cells.size] = saving(straight);
    cells.diagonal_saving[cells.size] = saving(has_diagonals ? diagonal : straight);
  }
  return cells;
}

std::int32_t CheapRoutes::direct_cost(std::size_t from, Point to, std::int32_t straight_saving,
                                      std::int32_t diagonal_saving) const {
  const Point offset = to - Point{cells_.x[from], cells_.y[from]};
  const int on_leaving = graph_->rules().step_cost == StepCost::enter ? 0 : 1;
  const std::int32_t saving = shorter_side(offset) == 0
                                  ? straight_saving + (on_leaving * cells_.straight_saving[from])
                                  : diagonal_saving + (on_leaving * cells_.diagonal_saving[from]);
  return std::max(
      0, (straight * longer_side(offset)) + (cells_.sideways * shorter_side(offset)) - saving);
}

void CheapRoutes::find_costs_to(Point goal, CheapCellColumns::Column& costs) const {
  CheapCellColumns::Column last_legs;
  for (std::size_t from = 0; from < cells_.size; ++from) {
    last_legs[from] = direct_cost(from, goal, 0, 0);
  }
  GRIDPATH_VECTORIZED(extend_routes)(routes_.data(), last_legs.data(), cells_.size, costs.data());
}

CostByCheapCells* cost_by_cheap_cells() { return GRIDPATH_VECTORIZED(least_by_cheap_cells); }

}  // namespace gridpath
#endif
