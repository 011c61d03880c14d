// This is the fast sweeping method (Zhao, 2005) on one tile. A sweep relaxes the three steps from
// each row into the next, for a whole row at once. Sweeps go down and up, and then do the same on
// the transposed tile, until none changes a cost. Each cost is then the very sum that Dijkstra's
// algorithm finds.

#include "tiles/tile_sweep.hpp"

#include <bit>
#include <utility>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tiles/tile_sweep.cpp"
#include "support/vectors.hpp"

#if !HWY_HAVE_SCALABLE
#include "tiles/tile_step_costs.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpath::HWY_NAMESPACE {
namespace {
using namespace tiles;

/// These sets of bits say which rows and which columns hold a cost that has been lowered.
struct Lowered {
  unsigned rows = 0;
  unsigned columns = 0;
};

using Row = Vector[row_vectors];

/// Adds the costs of steps to those of paths. Under `Pays::table` it does what `after_step` does.
template <Pays Rule>
HWY_INLINE Vector after_steps(Vector so_far, Vector steps) {
  if constexpr (Rule == Pays::table) {
    steps = hn::Max(steps, hn::Mul(so_far, hn::Set(doubles, least_step_share)));
  }
  return hn::Add(so_far, steps);
}

/// Relaxes the steps into row `y` from the row before it, whose costs are in `row`, and leaves the
/// new costs in `row`. Returns the columns that it has lowered. `Down` is 1 or -1, and `back` names
/// the three steps from a cell to the row before.
template <Pays Rule, Steps Legal, int Down>
HWY_INLINE unsigned relax_row(Row& row, int y, double* costs, const Terrain& terrain,
                              const Direction* back, Vector diagonal) {
  const Vector none = hn::Set(doubles, wall);
  Row before;
  unrolled<row_vectors>([&](int part) { before[part] = row[part]; });
  unsigned columns = 0;
  unrolled<row_vectors>([&](int part) {
    const int place = (y * tile_side) + (part * lanes);
    const auto lower = [&](Vector best, Direction step, Vector offer) {
      return Legal == Steps::all
                 ? hn::Min(best, offer)
                 : min_where(terrain.steps[place / 8][step] >> (place % 8), best, offer);
    };
    const Vector left = shifted_right(part > 0 ? before[part - 1] : none, before[part]);
    const Vector right =
        shifted_left(before[part], part + 1 < row_vectors ? before[part + 1] : none);
    const Vector known = hn::Load(doubles, costs + place);
    Vector best = lower(
        known, back[1],
        after_steps<Rule>(before[part], step_cost<Rule, Legal, Down, 0>(terrain, place, diagonal)));
    if constexpr (Rule == Pays::enter && Legal == Steps::all) {
      best = hn::Min(best, hn::Add(hn::Min(left, right),
                                   step_cost<Rule, Legal, Down, -1>(terrain, place, diagonal)));
    } else if constexpr (Legal != Steps::straight) {
      best = lower(
          lower(
              best, back[0],
              after_steps<Rule>(left, step_cost<Rule, Legal, Down, -1>(terrain, place, diagonal))),
          back[2],
          after_steps<Rule>(right, step_cost<Rule, Legal, Down, 1>(terrain, place, diagonal)));
    }
    columns |= bits_of(hn::Lt(best, known)) << (part * lanes);
    row[part] = best;
  });
  return columns;
}

/// Relaxes the steps from each of the `rows` into the next row, and goes on from there for as long
/// as that lowers a cost. Rows in which nothing changes do not wait for each other's results.
template <Pays Rule, Steps Legal, int Down>
Lowered sweep(double* costs, const Terrain& terrain, const Direction* back, double diagonal,
              unsigned rows) {
  constexpr int last = Down > 0 ? tile_pitch : 0;
  const Vector length = hn::Set(doubles, diagonal);
  Lowered lowered;
  for (int y = tile_pitch - last; y != last;) {
    if (((rows >> y) & 1) == 0) {
      y += Down;
      continue;
    }
    Row row;
    unrolled<row_vectors>(
        [&](int part) { row[part] = hn::Load(doubles, costs + (y * tile_side) + (part * lanes)); });
    do {
      y += Down;
      const unsigned columns = relax_row<Rule, Legal, Down>(row, y, costs, terrain, back, length);
      if (columns == 0) {
        break;
      }
      unrolled<row_vectors>([&](int part) {
        hn::Store(row[part], doubles, costs + (y * tile_side) + (part * lanes));
      });
      lowered.rows |= 1U << y;
      lowered.columns |= columns;
    } while (y != last);
  }
  return lowered;
}

/// Holds the sweep down and the sweep up for one kind of tile.
using Sweeps = std::array<decltype(&sweep<Pays::enter, Steps::all, 1>), 2>;

template <Pays Rule, Steps Legal>
constexpr Sweeps sweeps{sweep<Rule, Legal, 1>, sweep<Rule, Legal, -1>};

template <Steps Legal>
Sweeps sweeps_for(const MoveGraph& graph, Flow flow) {
  constexpr std::array by_rule{sweeps<Pays::enter, Legal>, sweeps<Pays::leave, Legal>,
                               sweeps<Pays::mean, Legal>, sweeps<Pays::touched, Legal>};
  return needs_step_table(graph) ? sweeps<Pays::table, Legal>
                                 : by_rule[static_cast<std::size_t>(pays_on(graph, flow))];
}

/// For the tile and its transpose, and for sweeps down and up, these steps lead to the row before.
constexpr Direction steps_back[2][2][3]{
    {{north_west, north, north_east}, {south_west, south, south_east}},
    {{north_west, west, south_west}, {north_east, east, south_east}}};

/// Lowers the first and the last row of a tile, or of its transpose, to the costs known for the
/// opposite sides `first` and `last`. Returns what the visit says is new on those sides.
HWY_INLINE Lowered take_sides(double* costs, const TileVisit& visit, Direction first,
                              Direction last) {
  Lowered lowered;
  for (const Direction side : {first, last}) {
    const int y = side == first ? 0 : tile_pitch;
    unrolled<row_vectors>([&](int part) {
      double* const own = costs + (y * tile_side) + (part * lanes);
      const Vector offer = hn::Load(doubles, visit.known[side]->data() + (part * lanes));
      hn::Store(hn::Min(offer, hn::Load(doubles, own)), doubles, own);
    });
    const auto columns = static_cast<std::uint16_t>(visit.lowered >> (side * tile_side));
    lowered.rows |= static_cast<unsigned>(columns != 0) << y;
    lowered.columns |= columns;
  }
  return lowered;
}

/// Holds a tile, or its transpose, while it is being swept.
struct Orientation {
  double* costs;
  /// A sweep down, and a sweep up, has yet to start from these rows.
  std::array<unsigned, 2> rows_due;

  void add_rows(unsigned rows) { rows_due = {rows_due[0] | rows, rows_due[1] | rows}; }
  [[nodiscard]] bool is_settled() const { return (rows_due[0] | rows_due[1]) == 0; }
};

/// Runs the sweeps down and up that are due in one orientation, the longer first, and adds their
/// number to `count`. Returns the columns in which they have lowered a cost.
HWY_INLINE unsigned sweep_both_ways(Orientation& tile, const Sweeps& both_ways,
                                    const Terrain& terrain, const Direction (&back)[2][3],
                                    double diagonal, int& count) {
  constexpr unsigned upper_half = 0xff;
  constexpr std::array<unsigned, 2> last_row{1U << tile_pitch, 1};
  const int first_way = (tile.rows_due[0] & upper_half) == 0 ? 1 : 0;
  unsigned columns = 0;
  for (const int way : {first_way, 1 - first_way}) {
    if (const unsigned rows = std::exchange(tile.rows_due[way], 0) & ~last_row[way]; rows != 0) {
      const Lowered lowered = both_ways[way](tile.costs, terrain, back[way], diagonal, rows);
      tile.rows_due[1 - way] |= lowered.rows;
      columns |= lowered.columns;
      ++count;
    }
  }
  return columns;
}

int sweep_until_settled(const TileVisit& visit, TileCosts& costs, BorderCosts& border) {
  const MoveGraph& graph = *visit.graph;
  Terrain terrain[2];
  const bool has_walls = load_terrain(graph, visit.flow, visit.corner, terrain);
  if (needs_step_table(graph)) {
    write_step_table(graph, visit.flow, visit.corner, terrain);
  }
  const auto sweeps_among_walls =
      graph.has_diagonals() ? sweeps_for<Steps::some> : sweeps_for<Steps::straight>;
  const Sweeps both_ways =
      (has_walls ? sweeps_among_walls : sweeps_for<Steps::all>)(graph, visit.flow);
  TileCosts transposed;
  const Lowered across = take_sides(costs.data(), visit, north, south);
  constexpr std::uint64_t west_and_east = 0xffff0000ffff0000;
  Lowered along;
  if ((visit.lowered & west_and_east) != 0) {
    transpose(costs.data(), transposed.data());
    along = take_sides(transposed.data(), visit, west, east);
  }
  const unsigned seeded = visit.is_seeded ? (1U << tile_side) - 1 : 0;
  Orientation tables[2]{{costs.data(), {}}, {transposed.data(), {}}};
  tables[0].add_rows(seeded | across.rows | along.columns);
  tables[1].add_rows(seeded | across.columns | along.rows);
  int count = 0;
  bool is_first_turn = true;
  for (int turn = along.rows != 0 ? 1 : 0;
       is_first_turn || !tables[0].is_settled() || !tables[1].is_settled(); turn = 1 - turn) {
    const unsigned columns = sweep_both_ways(tables[turn], both_ways, terrain[turn],
                                             steps_back[turn], graph.length_of(north_east), count);
    tables[1 - turn].add_rows(columns);
    if (std::exchange(is_first_turn, false) || columns != 0) {
      transpose(tables[turn].costs, tables[1 - turn].costs);
    }
  }
  const auto copy_row = [&](Direction side, const double* row) {
    unrolled<row_vectors>([&](int part) {
      hn::Store(hn::Load(doubles, row + (part * lanes)), doubles,
                border[side].data() + (part * lanes));
    });
  };
  copy_row(north, costs.data());
  copy_row(south, costs.data() + (tile_pitch * tile_side));
  copy_row(west, transposed.data());
  copy_row(east, transposed.data() + (tile_pitch * tile_side));
  return count;
}

std::uint32_t count_reached_cells(const TileCosts& costs, Extent size) {
  std::uint32_t count = 0;
  for (int y = 0; y < size.height; ++y) {
    unsigned columns = 0;
    unrolled<row_vectors>([&](int part) {
      const Vector cost = hn::Load(doubles, &costs[(y * tile_side) + (part * lanes)]);
      columns |= bits_of(hn::Lt(cost, hn::Set(doubles, wall))) << (part * lanes);
    });
    count += std::popcount(columns & ((1U << size.width) - 1));
  }
  return count;
}

}  // namespace
}  // namespace gridpath::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
int gridpath::sweep_tile(const TileVisit& visit, TileCosts& costs, BorderCosts& border) {
  return GRIDPATH_VECTORIZED_FIXED(sweep_until_settled)(visit, costs, border);
}

std::uint32_t gridpath::count_reached(const TileCosts& costs, Extent size) {
  return GRIDPATH_VECTORIZED_FIXED(count_reached_cells)(costs, size);
}
#endif
