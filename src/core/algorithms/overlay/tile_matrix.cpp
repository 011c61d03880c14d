#include "algorithms/overlay/tile_matrix.hpp"

#include <bit>
#include <cmath>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/overlay/tile_matrix.cpp"
#include "support/vectors.hpp"

#if !HWY_HAVE_SCALABLE
HWY_BEFORE_NAMESPACE();
namespace gridpath::HWY_NAMESPACE {
namespace {
namespace hn = GRIDPATH_LANES;

using SmallCosts = hn::CappedTag<SmallCost, 32>;
using SmallVector = hn::Vec<SmallCosts>;
constexpr SmallCosts small_costs;
constexpr int lanes = static_cast<int>(hn::MaxLanes(small_costs));

/// Holds for each cell of a tile its costs from as many border places as a vector has lanes. There
/// are spare cells at both ends, for the steps that lead out of the tile.
struct CostsFromBorder {
  static constexpr int spare = tile_side + 1;
  alignas(64) SmallCost padded[(tile_cells + (2 * spare)) * lanes];

  [[nodiscard]] SmallCost* of(int cell) { return padded + ((cell + spare) * lanes); }
};

/// Relaxes the four steps into each cell from the cells before it, as in Rosenfeld and Pfaltz's
/// distance transform (1966). `Down` and `Right` are 1 or -1. Returns true if a cost was lowered.
template <int Down, int Right>
bool raster_scan(const TileSteps& steps, CostsFromBorder& costs) {
  SmallVector changes = hn::Zero(small_costs);
  for (int y = Down > 0 ? 0 : tile_pitch; y >= 0 && y < tile_side; y += Down) {
    SmallVector last = hn::Set(small_costs, no_way);
    for (int x = Right > 0 ? 0 : tile_pitch; x >= 0 && x < tile_side; x += Right) {
      const int cell = place_in_tile({x, y});
      const auto by_step = [&](SmallVector from, Point back) {
        return hn::SaturatedAdd(from, hn::Set(small_costs, steps[cell][direction_of(back)]));
      };
      const auto from_row_before = [&](int aside) {
        const Point back{aside, -Down};
        return by_step(hn::Load(small_costs, costs.of(cell + place_in_tile(back))), back);
      };
      const SmallVector known = hn::Load(small_costs, costs.of(cell));
      last = hn::Min(hn::Min(hn::Min(known, from_row_before(0)),
                             hn::Min(from_row_before(-1), from_row_before(1))),
                     by_step(last, {-Right, 0}));
      changes = hn::Or(changes, hn::Xor(last, known));
      hn::Store(last, small_costs, costs.of(cell));
    }
  }
  return !hn::AllTrue(small_costs, hn::Eq(changes, hn::Zero(small_costs)));
}

/// Fills in the matrix. A cost that is too high for a `SmallCost` comes out as `no_way`.
void find_paths(const TileSteps& steps, TileMatrix& matrix) {
  CostsFromBorder costs;
  for (int first = 0; first < border_size; first += lanes) {
    std::ranges::fill(costs.padded, no_way);
    for (int lane = 0; lane < lanes; ++lane) {
      costs.of(place_in_tile(border_offset(first + lane)))[lane] = 0;
    }
    // Two opposite scans try all eight steps, so the costs are final if the second changes nothing.
    bool has_changed = true;
    for (int round = 0; has_changed; ++round) {
      round % 2 == 0 ? raster_scan<1, 1>(steps, costs) : raster_scan<1, -1>(steps, costs);
      has_changed =
          round % 2 == 0 ? raster_scan<-1, -1>(steps, costs) : raster_scan<-1, 1>(steps, costs);
    }
    for (int place = 0; place < border_size; ++place) {
      hn::Store(hn::Load(small_costs, costs.of(place_in_tile(border_offset(place)))), small_costs,
                &matrix[place][first]);
    }
  }
}

void write_tile_matrix(const TileSteps& steps, TileMatrix& matrix) {
  find_paths(steps, matrix);
  // A search with steps of no cost tells the pairs that have no path from those with a dear one.
  TileSteps free_steps;
  for (int cell = 0; cell < tile_cells; ++cell) {
    for (int from = 0; from < 8; ++from) {
      free_steps[cell][from] = steps[cell][from] == no_way ? no_way : 0;
    }
  }
  TileMatrix has_no_path;
  find_paths(free_steps, has_no_path);
  for (int to = 0; to < border_size; ++to) {
    for (int from = 0; from < border_size; ++from) {
      matrix[to][from] = std::min(matrix[to][from], most_small_cost) | has_no_path[to][from];
    }
    matrix[to][to] = no_way;  // Otherwise a cell's own cost would be rounded down and passed on.
  }
  for (const auto& [one, other] : corner_places) {
    matrix[one][other] = matrix[other][one] = no_way;
  }
}

using Doubles = hn::CappedTag<double, 8>;
constexpr Doubles doubles;

/// Returns small costs as doubles, with `wall` for `no_way`.
HWY_INLINE hn::Vec<Doubles> widen(const SmallCost* costs, double unit) {
  const auto units =
      hn::PromoteTo(doubles, hn::PromoteTo(hn::Rebind<std::int32_t, Doubles>(),
                                           hn::Load(hn::Rebind<SmallCost, Doubles>(), costs)));
  return hn::IfThenElse(hn::Lt(units, hn::Set(doubles, no_way)),
                        hn::Mul(units, hn::Set(doubles, unit)), hn::Set(doubles, wall));
}

/// Lowers `border` by the rows of those `places` whose costs are near enough to the least of them
/// for a `SmallCost` to hold the difference. Returns the other places.
HWY_INLINE std::uint64_t cross_from_cheapest(const TileMatrix& matrix, double unit,
                                             const double* costs, std::uint64_t places,
                                             BorderCosts& border) {
  double least = wall;
  for (std::uint64_t rest = places; rest != 0; rest &= rest - 1) {
    least = std::min(least, costs[std::countr_zero(rest)]);
  }
  const double per_unit = 1 / unit;
  // If a unit is lost in the rounding of a cost, rounding down would lower that cost again and
  // again.
  const double base =
      least * per_unit < 0x1p52 ? std::min(least, std::floor(least * per_unit) * unit) : least;
  std::uint64_t too_dear = 0;
  SmallVector sums[border_size / lanes];
  std::ranges::fill(sums, hn::Set(small_costs, no_way));
  for (std::uint64_t rest = places; rest != 0; rest &= rest - 1) {
    const int place = std::countr_zero(rest);
    const double offset = (costs[place] - base) * per_unit;
    if (offset > most_small_cost && costs[place] > least) [[unlikely]] {
      too_dear |= std::uint64_t{1} << place;
      continue;
    }
    const SmallVector start =
        hn::Set(small_costs, static_cast<SmallCost>(std::min<double>(offset, most_small_cost)));
    for (int part = 0; part < border_size / lanes; ++part) {
      sums[part] = hn::Min(
          sums[part], hn::SaturatedAdd(start, hn::Load(small_costs, &matrix[place][part * lanes])));
    }
  }
  alignas(64) SmallCost totals[border_size];
  for (int part = 0; part < border_size / lanes; ++part) {
    hn::Store(sums[part], small_costs, totals + (part * lanes));
  }
  for (std::size_t place = 0; place < border_size; place += hn::Lanes(doubles)) {
    double* const cost = &border[place / tile_side][place % tile_side];
    hn::Store(hn::Min(hn::Load(doubles, cost),
                      hn::Add(hn::Set(doubles, base), widen(totals + place, unit))),
              doubles, cost);
  }
  return too_dear;
}

void cross_by_matrix(const TileMatrix& matrix, double unit, const BorderView& known,
                     std::uint64_t places, BorderCosts& border) {
  alignas(64) double costs[border_size];
  for (std::size_t place = 0; place < border_size; place += hn::Lanes(doubles)) {
    hn::Store(hn::Load(doubles, known[place / tile_side]->data() + (place % tile_side)), doubles,
              costs + place);
    hn::Store(hn::Set(doubles, wall), doubles, &border[place / tile_side][place % tile_side]);
  }
  while (places != 0) {
    places = cross_from_cheapest(matrix, unit, costs, places, border);
  }
  for (const auto& [one, other] : corner_places) {
    const double cost =
        std::min({costs[one], costs[other], border[one / tile_side][one % tile_side]});
    border[one / tile_side][one % tile_side] = border[other / tile_side][other % tile_side] = cost;
  }
}

}  // namespace
}  // namespace gridpath::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void gridpath::write_matrix(const TileSteps& steps, TileMatrix& matrix) {
  GRIDPATH_VECTORIZED_FIXED(write_tile_matrix)(steps, matrix);
}

void gridpath::cross_tile(const TileMatrix& matrix, double unit, const BorderView& known,
                          std::uint64_t places, BorderCosts& border) {
  GRIDPATH_VECTORIZED_FIXED(cross_by_matrix)(matrix, unit, known, places, border);
}
#endif
