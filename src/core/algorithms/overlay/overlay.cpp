#include "algorithms/overlay/overlay.hpp"

#include <algorithm>
#include <cmath>

#include "support/sort.hpp"

namespace gridpath {
namespace {

/// A typical straight step costs at least this many units. Rounding then loses about a thousandth
/// of a path's cost, and a matrix can still hold the cost of 64 such steps or more.
constexpr double units_per_step = 256;
/// Where a tile's costs differ widely, the steps on its cheaper cells still get this many units,
/// since the cheapest paths mostly keep to those.
constexpr double units_per_cheap_step = 32;

/// Returns the directions in which a step from this cell of a tile stays in the tile.
DirectionSet directions_inside(Point offset) {
  DirectionSet inside;
  for (const Direction direction : all_directions) {
    if (Extent{tile_side, tile_side}.contains(offset + step(direction))) {
      inside.add(direction);
    }
  }
  return inside;
}

const std::array<DirectionSet, tile_cells>& directions_inside_tile() {
  static const std::array<DirectionSet, tile_cells> table = [] {
    std::array<DirectionSet, tile_cells> all;
    for_each_point(Extent{tile_side, tile_side},
                   [&](Point offset) { all[place_in_tile(offset)] = directions_inside(offset); });
    return all;
  }();
  return table;
}

SmallCost in_units(double units) {
  return static_cast<SmallCost>(std::min<double>(units, most_small_cost));
}

/// Returns about what a straight step from this open cell of a tile costs.
double typical_cost(const MoveGraph& graph, Area tile, Point cell) {
  const CellIndex index = graph.extent().index_of(cell);
  if (graph.surface() == nullptr) {
    return graph.has_costs() ? graph.cell_cost(index) : 1;
  }
  // Taking the directions by turns samples steps both uphill and downhill.
  const Direction direction = turned(north, cell.x + cell.y);
  return graph.moves(index).has(direction) && tile.contains(cell + step(direction))
             ? graph.step_cost(index, direction)
             : graph.surface()->step_for(direction, cell.y).cost(graph.cell_cost(index), 0);
}

/// Returns the unit for the steps between these cells. Unless they all cost the same, a step may
/// round down to 0. The unit is then a power of two, so that a cost which goes round and round such
/// steps stops sinking once it is a multiple of the largest unit.
double unit_for(const MoveGraph& graph, Area cells) {
  std::array<double, tile_cells> costs;
  std::size_t count = 0;
  for_each_point(cells, [&](Point cell) {
    if (graph.open().test(cell)) {
      costs[count++] = typical_cost(graph, cells, cell);
    }
  });
  if ((count == 0 || graph.surface() == nullptr) &&
      std::all_of(costs.begin(), costs.begin() + count,
                  [&](double cost) { return cost == costs[0]; })) {
    return (count == 0 ? 1 : costs[0]) / units_per_step;
  }
  constexpr std::size_t samples = 12;
  std::array<double, samples> sample;
  for (std::size_t number = 0; number < samples; ++number) {
    sample[number] = costs[number * count / samples];
  }
  sort_range(sample);
  const double unit =
      std::min(sample[samples / 2] / units_per_step, sample[1] / units_per_cheap_step);
  return std::ldexp(1.0, std::ilogb(unit));
}

void write_steps(const MoveGraph& graph, Area cells, double unit, TileSteps& steps) {
  for (std::array<SmallCost, 8>& into : steps) {
    into.fill(no_way);
  }
  const std::array<DirectionSet, tile_cells>& inside = directions_inside_tile();
  graph.with_step_costs([&](auto step_cost) {
    for_each_point(cells, [&](Point at) {
      const int place = place_in_tile(at - cells.first);
      const CellIndex cell = graph.extent().index_of(at);
      for (const Direction back : graph.moves_for(Flow::to)[cell] & inside[place]) {
        steps[place][back] =
            in_units(step_cost(graph.neighbour(cell, back), cell, opposite(back)) / unit);
      }
    });
  });
}

TileSteps steps_on_even_ground(const MoveGraph& graph) {
  TileSteps steps;
  for (int place = 0; place < tile_cells; ++place) {
    steps[place].fill(no_way);
    for (const Direction back :
         directions_inside_tile()[place] &
             (graph.has_diagonals() ? all_directions : straight_directions)) {
      steps[place][back] = in_units(units_per_step * graph.length_of(back));
    }
  }
  return steps;
}

}  // namespace

Overlay::Overlay(const MoveGraph& graph, const Job& job)
    : graph_(&graph),
      tiling_(graph.extent()),
      even_steps_(steps_on_even_ground(graph)),
      scales_(tiling_.tiles().cell_count()),
      matrices_(scales_.size() + 1) {
  write_matrix(even_steps_, matrices_[0]);
  constexpr std::size_t tiles_between_reports = 1024;
  for (std::size_t first = 0; first < scales_.size(); first += tiles_between_reports) {
    job.parallel_for(std::min(tiles_between_reports, scales_.size() - first),
                     [&](std::size_t item, std::size_t) {
                       build(tiling_.tiles().point_at(static_cast<CellIndex>(first + item)));
                     });
    job.report(static_cast<double>(first) / static_cast<double>(scales_.size()));
  }
}

Overlay::Overlay(const MoveGraph& graph, IndexReader& reader)
    : graph_(&graph),
      tiling_(graph.extent()),
      even_steps_(steps_on_even_ground(graph)),
      scales_(reader.read<Scale>()),
      matrices_(reader.read<TileMatrix>()) {}

void Overlay::store(IndexWriter& writer) const {
  writer.write(scales_);
  writer.write(matrices_);
}

void Overlay::rebuild(std::span<const Area> areas, const Workers& workers) {
  outdated_.clear();
  for (const Area area : areas) {
    for_each_point(tiling_.tiles_over(area),
                   [&](Point tile) { outdated_.push_back(tiling_.tiles().index_of(tile)); });
  }
  sort_range(outdated_);
  outdated_.erase(std::unique(outdated_.begin(), outdated_.end()), outdated_.end());
  const auto build_one = [this](std::size_t item, std::size_t) {
    build(tiling_.tiles().point_at(outdated_[item]));
  };
  constexpr std::size_t tiles_worth_threads = 64;
  if (outdated_.size() >= tiles_worth_threads) {
    Job(workers).parallel_for(outdated_.size(), build_one);
    return;
  }
  for (std::size_t item = 0; item < outdated_.size(); ++item) {
    build_one(item, 0);
  }
}

void Overlay::build(Point tile) {
  const Area cells = tiling_.cells_of(tile);
  const double unit = unit_for(*graph_, cells);
  TileSteps steps;
  write_steps(*graph_, cells, unit, steps);
  const bool is_even = steps == even_steps_;
  scales_[number_of(tile)] = {std::bit_cast<std::uint64_t>(unit), is_even ? 1U : 0U};
  if (!is_even) {
    write_matrix(steps, matrices_[number_of(tile) + 1]);
  }
}

}  // namespace gridpath
