// This header works out the costs of the steps in a tile, a vector at a time.
// tile_sweep.cpp includes it once for each instruction set, so it has no include guard.

#include <functional>

#include "tiles/tile_terrain.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpath::HWY_NAMESPACE::tiles {

/// Says which cells' costs a step of the search pays. `leave` is `StepCost::enter` run backwards,
/// and under `table` the whole cost of each step is in `Terrain::step_costs`.
enum class Pays : std::uint8_t { enter, leave, mean, touched, table };

/// Says which steps a tile has: all eight from every cell, only some, or only some straight ones.
enum class Steps : std::uint8_t { all, some, straight };

/// Returns what `MoveGraph::terrain_cost` does, for the steps into the cells at `to` from those
/// in the row at `from` that lie `Offset` columns to the right.
template <Pays Rule, Steps Legal, int Offset>
HWY_INLINE Vector cost_per_length(const double* from, const double* to) {
  if constexpr (Rule == Pays::enter || Rule == Pays::leave) {
    return hn::LoadU(doubles, Rule == Pays::enter ? to : from + Offset);
  }
  const Vector ends = hn::Add(hn::LoadU(doubles, from + Offset), hn::Load(doubles, to));
  if constexpr (Rule == Pays::mean || Offset == 0) {
    return hn::Mul(ends, hn::Set(doubles, 0.5));
  }
  const Vector side = hn::Load(doubles, from);
  const Vector other_side = hn::LoadU(doubles, to + Offset);
  const Vector sum = hn::Add(ends, hn::Add(side, other_side));
  if constexpr (Legal == Steps::all) {
    return hn::Mul(sum, hn::Set(doubles, 0.25));
  }
  const auto one_if_free = [](Vector cost) {
    return hn::IfThenZeroElse(hn::Eq(cost, hn::Zero(doubles)), hn::Set(doubles, 1));
  };
  return hn::Div(sum,
                 hn::Add(hn::Set(doubles, 2), hn::Add(one_if_free(side), one_if_free(other_side))));
}

/// True if sweeps take the costs of steps from `Terrain::step_costs`. Only such sweeps keep a step
/// from being lost in rounding.
inline bool needs_step_table(const MoveGraph& graph) {
  return graph.surface() != nullptr || graph.has_wide_costs();
}

/// Returns which cells' costs a search on this graph pays, before any slope counts.
inline Pays pays_on(const MoveGraph& graph, Flow flow) {
  const StepCost rule = graph.has_costs() ? graph.pays() : StepCost::enter;
  if (rule == StepCost::enter) {
    return flow == Flow::from ? Pays::enter : Pays::leave;
  }
  return rule == StepCost::mean ? Pays::mean : Pays::touched;
}

/// Returns the cost of the steps into the cells at `place` from the row before, `Offset` columns to
/// the right. `Down` is 1 in a sweep down, and -1 in a sweep up.
template <Pays Rule, Steps Legal, int Down, int Offset>
HWY_INLINE Vector step_cost(const Terrain& terrain, int place, Vector diagonal) {
  if constexpr (Rule == Pays::table) {
    return hn::Load(doubles, &terrain.step_costs[Down > 0 ? 0 : 1][Offset + 1][place]);
  } else {
    const double* const to = terrain.costs() + place;
    const Vector cost = cost_per_length<Rule, Legal, Offset>(to - (Down * tile_side), to);
    return Offset == 0 ? cost : hn::Mul(cost, diagonal);
  }
}

/// Writes what the cells of the steps from one direction cost, for all rows but the sweep's first.
template <Pays Rule, int Offset>
void write_terrain_costs(const Terrain& terrain, int down, double* table) {
  const int first = down > 0 ? tile_side : 0;
  for (int place = first; place < first + tile_cells - tile_side; place += lanes) {
    const double* const to = terrain.costs() + place;
    hn::Store(cost_per_length<Rule, Steps::some, Offset>(to - (down * tile_side), to), doubles,
              table + place);
  }
}

template <Pays Rule>
constexpr std::array terrain_writers{write_terrain_costs<Rule, -1>, write_terrain_costs<Rule, 0>,
                                     write_terrain_costs<Rule, 1>};

/// Turns the terrain's costs in `table` into those of the steps, which lead from the heights at
/// `from` to those at `to`.
template <Walk Formula, int Count>
void add_slopes(SlopedStep step, const double* __restrict from, const double* __restrict to,
                double* __restrict table) {
  for (int place = 0; place < Count; ++place) {
    table[place] = step.cost<Formula>(table[place], to[place] - from[place]);
  }
}

template <int Count>
constexpr std::array slope_adders{add_slopes<Walk::none, Count>, add_slopes<Walk::tobler, Count>,
                                  add_slopes<Walk::langmuir, Count>};

/// Describes the steps of one sweep that come from one side.
struct StepsOfSweep {
  /// This is a direction of the map in which such steps have the same length.
  Direction kind;
  /// This is the upper of the two rows of the map that the step into the tile's first cell joins.
  int row;
  bool is_transposed;
  /// The steps lead into the cells from this place on, from the heights at `from` to those at `to`.
  int first;
  const double* from;
  const double* to;
};

/// Works as `add_slopes` does, where each row of the map has steps of its own length.
inline void add_slopes_by_row(const MoveGraph& graph, const StepsOfSweep& steps, double* table) {
  static constexpr double level[tile_side]{};
  alignas(64) double rises[2][tile_cells];
  alignas(64) double turned_table[tile_cells];
  const int unused = steps.first == 0 ? tile_cells - tile_side : 0;
  std::fill_n(table + unused, tile_side, 1);
  std::fill_n(rises[0] + unused, tile_side, 0);
  std::transform(steps.to, steps.to + tile_cells - tile_side, steps.from, rises[0] + steps.first,
                 std::minus());
  if (steps.is_transposed) {
    transpose(rises[0], rises[1]);
    transpose(table, turned_table);
  }
  for (int y = 0; y < tile_side; ++y) {
    slope_adders<tile_side>[static_cast<std::size_t>(graph.rules().walk)](
        graph.surface()->step_for(steps.kind, steps.row + y), level,
        rises[steps.is_transposed ? 1 : 0] + (y * tile_side),
        (steps.is_transposed ? turned_table : table) + (y * tile_side));
  }
  if (steps.is_transposed) {
    transpose(turned_table, table);
  }
}

/// Turns the terrain's costs in `table` into the whole costs of the steps.
inline void add_lengths(const MoveGraph& graph, const StepsOfSweep& steps, double* table) {
  constexpr int count = tile_cells - tile_side;
  double* const used = table + steps.first;
  if (graph.surface() == nullptr) {
    std::transform(used, used + count, used,
                   [length = graph.length_of(steps.kind)](double cost) { return cost * length; });
  } else if (graph.surface()->varies_by_row()) {
    add_slopes_by_row(graph, steps, table);
  } else {
    slope_adders<count>[static_cast<std::size_t>(graph.rules().walk)](
        graph.surface()->step_for(steps.kind, 0), steps.from, steps.to, used);
  }
}

/// Fills in `Terrain::step_costs` for a tile and its transpose.
inline void write_step_table(const MoveGraph& graph, Flow flow, Point corner,
                             Terrain (&terrain)[2]) {
  constexpr std::array by_rule{terrain_writers<Pays::enter>, terrain_writers<Pays::leave>,
                               terrain_writers<Pays::mean>, terrain_writers<Pays::touched>};
  const auto& by_offset = by_rule[static_cast<std::size_t>(pays_on(graph, flow))];
  Heights heights[2];
  if (graph.surface() != nullptr) {
    load_heights(graph, corner, heights);
  }
  const int most_aside = graph.has_diagonals() ? 1 : 0;
  const auto write_sweep = [&](int turn, int down) {
    const int first = down > 0 ? tile_side : 0;
    auto& tables = terrain[turn].step_costs[down > 0 ? 0 : 1];
    const Direction straight = turn == 0 ? north : east;
    const double* const entered = heights[turn].cells() + first;
    for (int aside = -most_aside; aside <= most_aside; ++aside) {
      double* const table = tables[aside + 1];
      by_offset[aside + 1](terrain[turn], down, table);
      const double* const left = entered - (down * tile_side) + aside;
      const auto [from, to] =
          flow == Flow::from ? std::pair(left, entered) : std::pair(entered, left);
      add_lengths(graph,
                  {.kind = aside == 0 ? straight : north_east,
                   .row = corner.y + std::min(0, turn == 0 ? -down : aside),
                   .is_transposed = turn == 1,
                   .first = first,
                   .from = from,
                   .to = to},
                  table);
    }
  };
  for (const int turn : {0, 1}) {
    write_sweep(turn, 1);
    write_sweep(turn, -1);
  }
}

}  // namespace gridpath::HWY_NAMESPACE::tiles
HWY_AFTER_NAMESPACE();
