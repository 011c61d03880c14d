#include "algorithms/astar/landmarks.hpp"

#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "grid/regions.hpp"
#include "search/dijkstra.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

/// Stored costs stop at this many units, which also stands for a cell that cannot be reached.
constexpr double most_units = 1 << 30;
constexpr double most_landmark_bytes = 4e9;

/// Runs Dijkstra's algorithm from the cells in `open`, lowering `cost_of(cell)` where it can.
template <class CostOf, class CostOfStep>
void lower_costs(const MoveGraph& graph, HeapQueue& open, CostOf cost_of, CostOfStep cost_of_step,
                 const Job* job) {
  std::size_t expanded = 0;
  run_dijkstra(open, cost_of, [&](CellIndex cell, auto relax) {
    if (job != nullptr) {
      job->poll_at_times(++expanded);
    }
    for (const Direction direction : graph.moves(cell)) {
      relax(graph.neighbour(cell, direction), cost_of_step(cell, direction));
    }
  });
}

/// Returns each cell's cost from `source`, or `most` if that is less.
template <class CostOfStep>
std::vector<double> flood(const MoveGraph& graph, CellIndex source, double most,
                          CostOfStep cost_of_step, const Job& job) {
  std::vector<double> costs(graph.extent().cell_count(), most);
  costs[source] = 0;
  HeapQueue open;
  open.reset({0, {}, source});
  lower_costs(
      graph, open, [&](CellIndex cell) -> double& { return costs[cell]; }, cost_of_step, &job);
  return costs;
}

/// Reads and writes one stored cost as a double. Costs to a landmark and costs from it are stored
/// with opposite signs, so that one subtraction gives the lower bound of either kind.
struct LandmarkCost {
  std::int32_t* stored;
  std::size_t column;

  operator double() const { return std::abs(*stored); }
  LandmarkCost& operator=(double units) {
    *stored = static_cast<std::int32_t>(column % 2 == 0 ? units : -units);
    return *this;
  }
};

/// Gives a step's cost in whole units, rounded down. An even column of the table holds costs to its
/// landmark, so its search takes each step backward.
struct QuantisedStepCost {
  const MoveGraph* graph;
  double unit;
  std::size_t column;

  double operator()(CellIndex cell, Direction direction) const {
    const double cost =
        column % 2 == 0 ? graph->step_cost(graph->neighbour(cell, direction), opposite(direction))
                        : graph->step_cost(cell, direction);
    return static_cast<std::int32_t>(std::min(cost / unit, most_units));
  }
};

std::optional<CellIndex> cell_of_largest_region(const MoveGraph& graph) {
  const Regions regions(graph);
  const std::vector<std::size_t> sizes = regions.sizes(graph);
  const auto largest = static_cast<std::size_t>(std::ranges::max_element(sizes) - sizes.begin());
  std::optional<CellIndex> found;
  for_each_point(graph.extent(), [&](Point at) {
    if (!found && graph.open().test(at) && regions.of(at) == largest) {
      found = graph.extent().index_of(at);
    }
  });
  return found;
}

/// Returns the index of the highest of `values`, one for each cell, that is below `limit`.
CellIndex furthest(std::span<const double> values, double limit) {
  const auto below_limit = [limit](double value) { return value < limit ? value : -1; };
  return static_cast<CellIndex>(std::ranges::max_element(values, {}, below_limit) - values.begin());
}

}  // namespace

/// Picks as each landmark the cell that is furthest from the earlier landmarks.
Landmarks::Landmarks(const MoveGraph& graph, int count, const Job& job)
    : graph_(&graph),
      columns_(2 * count),
      stride_((columns_ + difference_block - 1) / difference_block * difference_block) {
  const std::size_t cells = graph.extent().cell_count();
  const double bytes =
      static_cast<double>(cells) * static_cast<double>(stride_ * sizeof(std::int32_t));
  if (bytes > most_landmark_bytes) {
    throw Error(
        concat(count, " landmarks would take ", std::ceil(bytes / 1e6),
               " MB on this map, and may take ", most_landmark_bytes / 1e6, "; use fewer, or hpa"),
        ErrorKind::too_large);
  }
  table_ = PageArray<std::int32_t>(cells * stride_);
  const std::optional<CellIndex> seed = cell_of_largest_region(graph);
  if (!seed) {
    return;
  }
  const auto cost_of_step = [&](CellIndex cell, Direction direction) {
    return graph.step_cost(cell, direction);
  };
  std::vector<double> nearest = flood(graph, *seed, wall, cost_of_step, job);
  CellIndex landmark = furthest(nearest, wall);
  // The unit is a power of two, so it divides exactly. Three times this landmark's cost still fits.
  unit_ = std::ldexp(8 / most_units, std::ilogb(std::max(nearest[landmark], min_cell_cost)));
  std::ranges::fill(nearest, most_units);
  for (std::size_t column = 0; column < columns_; column += 2) {
    std::array<std::vector<double>, 2> units;
    job.parallel_for(units.size(), [&](std::size_t side, std::size_t) {
      units[side] = flood(graph, landmark, most_units, QuantisedStepCost{&graph, unit_, side}, job);
    });
    store(column, units[0]);
    store(column + 1, units[1]);
    std::ranges::transform(nearest, units[0], nearest.begin(), std::ranges::min);
    landmark = furthest(nearest, most_units);
    job.report(static_cast<double>(column + 2) / static_cast<double>(columns_));
  }
}

void Landmarks::store(std::size_t column, std::span<const double> units) {
  for (std::size_t cell = 0; cell < units.size(); ++cell) {
    LandmarkCost{&table_[(cell * stride_) + column], column} = units[cell];
  }
}

void Landmarks::repair(Area changed) {
  HeapQueue open;
  for (std::size_t column = 0; column < columns_; ++column) {
    const auto cost_of = [&](CellIndex cell) {
      return LandmarkCost{&table_[(cell * stride_) + column], column};
    };
    for_each_point(changed, [&](Point at) {
      const CellIndex cell = graph_->extent().index_of(at);
      open.push({key_of<double>(cost_of(cell)), {}, cell});
    });
    lower_costs(*graph_, open, cost_of, QuantisedStepCost{graph_, unit_, column}, nullptr);
  }
}

}  // namespace gridpath
