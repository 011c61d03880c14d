#include "algorithms/astar/landmarks.hpp"

#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "grid/regions.hpp"
#include "search/heap_queue.hpp"
#include "search/step_costs.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

/// Stands for anything further too, and for no way at all.
constexpr double most_units = 1 << 30;
constexpr double most_landmark_bytes = 4e9;

/// Dijkstra's algorithm over values that are already there: from the open cells, it lowers each
/// neighbour to what a step from or toward them allows.
template <class Get, class Set, class Price>
void lower_all(const MoveGraph& graph, HeapQueue& open, Get get, Set set, Price price) {
  while (!open.empty()) {
    const OpenEntry entry = open.pop();
    const CellIndex cell = entry.note;
    const double here = get(cell);
    for (const Direction direction :
         entry.key == key_of(here) ? graph.moves(cell) : DirectionSet()) {
      const CellIndex next = graph.neighbour(cell, direction);
      if (const double value = here + price(cell, direction); value < get(next)) {
        set(next, value);
        open.push({key_of(value), {}, next});
      }
    }
  }
}

template <class Price>
std::vector<double> flood(const MoveGraph& graph, CellIndex source, double most, Price price,
                          const Job& job) {
  std::vector<double> values(graph.extent().cell_count(), most);
  values[source] = 0;
  HeapQueue open;
  open.reset({0, {}, source});
  std::size_t lowered = 0;
  lower_all(
      graph, open, [&](CellIndex cell) { return values[cell]; },
      [&](CellIndex cell, double value) {
        values[cell] = value;
        job.poll_at_times(++lowered);
      },
      price);
  return values;
}

/// The whole units of a step as a column's flood sees it. Even columns lead toward their landmark.
struct UnitsOfStep {
  const MoveGraph* graph;
  double unit;
  std::size_t column;

  double operator()(CellIndex cell, Direction direction) const {
    const double cost =
        column % 2 == 0
            ? TerrainCosts::of_step(*graph, graph->neighbour(cell, direction), opposite(direction))
            : TerrainCosts::of_step(*graph, cell, direction);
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

/// Of the cells whose value is below `limit`, the one with the highest.
CellIndex furthest(std::span<const double> values, double limit) {
  const auto below_limit = [limit](double value) { return value < limit ? value : -1; };
  return static_cast<CellIndex>(std::ranges::max_element(values, {}, below_limit) - values.begin());
}

}  // namespace

/// Each landmark is the cell that is furthest from those before it.
Landmarks::Landmarks(const MoveGraph& graph, int count, const Job& job)
    : graph_(&graph),
      columns_(2 * count),
      stride_((columns_ + gap_block - 1) / gap_block * gap_block) {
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
    return TerrainCosts::of_step(graph, cell, direction);
  };
  std::vector<double> nearest = flood(graph, *seed, wall, cost_of_step, job);
  CellIndex landmark = furthest(nearest, wall);
  // A power of two, which divides exactly, and with room for three times as far.
  unit_ = std::ldexp(8 / most_units, std::ilogb(std::max(nearest[landmark], min_cell_cost)));
  std::ranges::fill(nearest, most_units);
  for (std::size_t column = 0; column < columns_; column += 2) {
    std::array<std::vector<double>, 2> units;
    job.share_out(units.size(), [&](std::size_t way, std::size_t) {
      units[way] = flood(graph, landmark, most_units, UnitsOfStep{&graph, unit_, way}, job);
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
    table_[(cell * stride_) + column] =
        static_cast<std::int32_t>(column % 2 == 0 ? units[cell] : -units[cell]);
  }
}

void Landmarks::mend(Area changed) {
  HeapQueue open;
  for (std::size_t column = 0; column < columns_; ++column) {
    const auto get = [&](CellIndex cell) -> double {
      return std::abs(table_[(cell * stride_) + column]);
    };
    const auto set = [&](CellIndex cell, double value) {
      table_[(cell * stride_) + column] =
          static_cast<std::int32_t>(column % 2 == 0 ? value : -value);
    };
    for_each_point(changed, [&](Point at) {
      const CellIndex cell = graph_->extent().index_of(at);
      open.push({key_of(get(cell)), {}, cell});
    });
    lower_all(*graph_, open, get, set, UnitsOfStep{graph_, unit_, column});
  }
}

}  // namespace gridpath
