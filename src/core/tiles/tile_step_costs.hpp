// This header works out the costs of the steps in a tile, a vector at a time.
// tile_sweep.cpp includes it once for each instruction set, so it has no include guard.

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
template <Walk Formula>
void add_slopes(SlopedStep step, const double* __restrict from, const double* __restrict to,
                double* __restrict table) {
  for (int place = 0; place < tile_cells - tile_side; ++place) {
    table[place] = step.cost<Formula>(table[place], to[place] - from[place]);
  }
}

/// Fills in `Terrain::step_costs` for one sweep, whose `down` is 1 or -1.
inline void write_steps_of_sweep(const MoveGraph& graph, Flow flow, const double* heights, int down,
                                 Terrain& terrain) {
  constexpr std::array by_formula{add_slopes<Walk::none>, add_slopes<Walk::tobler>,
                                  add_slopes<Walk::langmuir>};
  constexpr std::array by_rule{terrain_writers<Pays::enter>, terrain_writers<Pays::leave>,
                               terrain_writers<Pays::mean>, terrain_writers<Pays::touched>};
  const auto& by_offset = by_rule[static_cast<std::size_t>(pays_on(graph, flow))];
  const int first = down > 0 ? tile_side : 0;
  const int most_aside = graph.has_diagonals() ? 1 : 0;
  for (int aside = -most_aside; aside <= most_aside; ++aside) {
    double* const table = terrain.step_costs[down > 0 ? 0 : 1][aside + 1];
    by_offset[aside + 1](terrain, down, table);
    const double* from = heights + first - (down * tile_side) + aside;
    const double* to = heights + first;
    if (flow == Flow::to) {
      std::swap(from, to);
    }
    by_formula[static_cast<std::size_t>(graph.rules().walk)](
        graph.slopes()->step_for(aside == 0 ? north : north_east), from, to, table + first);
  }
}

/// Fills in `Terrain::step_costs` for a tile and its transpose.
inline void write_sloped_steps(const MoveGraph& graph, Flow flow, Point corner,
                               Terrain (&terrain)[2]) {
  Heights heights[2];
  load_heights(graph, corner, heights);
  for (const int turn : {0, 1}) {
    for (const int down : {1, -1}) {
      write_steps_of_sweep(graph, flow, heights[turn].cells(), down, terrain[turn]);
    }
  }
}

}  // namespace gridpath::HWY_NAMESPACE::tiles
HWY_AFTER_NAMESPACE();
