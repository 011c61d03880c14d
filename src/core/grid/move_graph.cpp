#include "grid/move_graph.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "grid/elevation.hpp"
#include "grid/extent.hpp"
#include "grid/point.hpp"
#include "grid/wall_margins.hpp"
#include "gridpath/error.hpp"

namespace gridpath {
namespace {

using Flags = std::vector<std::uint8_t>;

constexpr std::size_t most_scratch_kept = 1 << 16;

/// Returns row `y` with a wall added at each end. A row outside the map is all walls.
Flags padded_row(Extent extent, std::span<const std::uint8_t> fits, int y) {
  Flags row(extent.width + 2);
  if (y >= 0 && y < extent.height) {
    std::copy_n(&fits[extent.index_of({0, y})], extent.width, &row[1]);
  }
  return row;
}

/// Returns how many of the two cells beside a diagonal step must be free, or 3 to forbid diagonals.
std::uint8_t free_sides_needed(Rules rules) {
  if (rules.topology != Topology::square) {
    return 0;
  }
  if (rules.moves == Moves::four) {
    return 3;
  }
  if (rules.corners == Corners::forbid) {
    return 2;
  }
  return rules.corners == Corners::one ? 1 : 0;
}

/// Writes a row's legal moves, without branches so that it vectorises. The three input rows hold 1
/// where the unit fits, and an extra cell at each end. A diagonal needs `needed` free side cells.
void find_row_moves(const std::uint8_t* above, const std::uint8_t* here, const std::uint8_t* below,
                    std::uint8_t needed, std::span<DirectionSet> moves) {
  const auto diagonal = [needed](std::uint8_t target, std::uint8_t side, std::uint8_t other_side) {
    return target &
           static_cast<std::uint8_t>(static_cast<std::uint8_t>(side + other_side) >= needed);
  };
  for (std::size_t x = 0; x < moves.size(); ++x) {
    const std::uint8_t up = above[x + 1];
    const std::uint8_t right = here[x + 2];
    const std::uint8_t down = below[x + 1];
    const std::uint8_t left = here[x];
    const int legal = up << north | right << east | down << south | left << west |
                      diagonal(above[x + 2], up, right) << north_east |
                      diagonal(below[x + 2], down, right) << south_east |
                      diagonal(below[x], down, left) << south_west |
                      diagonal(above[x], up, left) << north_west;
    moves[x].bits = static_cast<std::uint8_t>(legal & -here[x + 1]);
  }
}

PageArray<DirectionSet> find_moves(Extent extent, std::span<const std::uint8_t> fits, Rules rules) {
  PageArray<DirectionSet> moves(extent.cell_count());
  Flags above = padded_row(extent, fits, -1);
  Flags here = padded_row(extent, fits, 0);
  for (int y = 0; y < extent.height; ++y) {
    Flags below = padded_row(extent, fits, y + 1);
    find_row_moves(above.data(), here.data(), below.data(), free_sides_needed(rules),
                   {&moves[extent.index_of({0, y})], static_cast<std::size_t>(extent.width)});
    above = std::move(here);
    here = std::move(below);
  }
  return moves;
}

/// Leaves a cell's flag at 1 only if the square of side `size` with that top left cell is all free.
void keep_where_unit_fits(Flags& flags, Extent extent, int size, std::vector<int>& wide_rows) {
  // For each column, this counts the unbroken rows from here down with `size` free cells rightward.
  wide_rows.assign(extent.width, 0);
  for (int y = extent.height - 1; y >= 0 && size > 1; --y) {
    int free_run = 0;
    for (int x = extent.width - 1; x >= 0; --x) {
      std::uint8_t& flag = flags[extent.index_of({x, y})];
      free_run = flag != 0 ? free_run + 1 : 0;
      wide_rows[x] = free_run >= size ? wide_rows[x] + 1 : 0;
      flag = wide_rows[x] >= size ? 1 : 0;
    }
  }
}

/// Adds by Kahan's compensated summation, so that rounding does not build up along a long path.
struct KahanSum {
  double value = 0;
  double excess = 0;

  void add(double term) {
    const double before = std::exchange(value, value + (term - excess));
    excess = (value - before) - (term - excess);
  }
};

void add_costs_per_length(const MoveGraph& graph, Point from, Point to, KahanSum& sum) {
  if (!graph.has_costs()) {
    sum.value += longer_side(to - from);
    return;
  }
  const Direction direction = direction_of(to - from);
  for (Point at = to; at != from;) {
    at = at - step(direction);
    sum.add(graph.cost_per_length(graph.extent().index_of(at), direction));
  }
}

bool pays_for_dearest(Rules rules) {
  return rules.unit_pays == UnitPays::max && rules.unit_size > 1;
}

/// Replaces each cost in `dearest` with the highest in the square of side `size` whose top left is
/// that cell. The squares grow by doubling, and are cut off at the edges of `extent`.
void keep_dearest_under(std::span<double> dearest, Extent extent, int size) {
  for (int side = 1; side < size;) {
    const int gain = std::min(side, size - side);
    for (const Point shift : {Point{gain, 0}, Point{0, gain}}) {
      for_each_point(Extent{extent.width - shift.x, extent.height - shift.y}, [&](Point cell) {
        double& cost = dearest[extent.index_of(cell)];
        cost = std::max(cost, dearest[extent.index_of(cell + shift)]);
      });
    }
    side += gain;
  }
}

CellCosts costs_to_keep(const Grid& grid, Rules rules) {
  CellCosts costs = grid.has_costs() || adds_costs(rules) ? grid.costs() : CellCosts();
  if (adds_costs(rules)) {
    costs.expect_to_vary();
  }
  return costs;
}

Flags where_unit_fits(const Grid& grid, int size) {
  require_valid(grid.extent());
  require_unit_size(size);
  Flags fits = grid.costs().free_flags();
  std::vector<int> wide_rows;
  keep_where_unit_fits(fits, grid.extent(), size, wide_rows);
  return fits;
}

StepCost step_cost_of_masks(Rules rules) {
  const bool takes_mean = rules.step_cost == StepCost::enter ? rules.walk == Walk::langmuir
                                                             : rules.topology != Topology::square;
  return takes_mean ? StepCost::mean : rules.step_cost;
}

std::size_t count_bends(PathView turns) {
  std::size_t bends = 0;
  for (std::size_t leg = 2; leg < turns.size(); ++leg) {
    const Point at = turns[leg - 1];
    bends += sign(at - turns[leg - 2]) == sign(Point(turns[leg]) - at) ? 0 : 1;
  }
  return bends;
}

}  // namespace

MoveGraph::MoveGraph(const Grid& grid, Rules rules)
    : MoveGraph(grid, rules,
                margin_width(rules) > 0 ? std::optional(with_margins(grid, rules)) : std::nullopt) {
}

MoveGraph::MoveGraph(const Grid& grid, Rules rules, const std::optional<Grid>& margined)
    : MoveGraph(margined ? *margined : grid, rules,
                where_unit_fits(margined ? *margined : grid, rules.unit_size)) {}

MoveGraph::MoveGraph(const Grid& grid, Rules rules, const Flags& fits)
    : rules_(rules),
      lattice_(grid.extent(), rules),
      open_(grid.extent(), fits),
      moves_(find_moves(grid.extent(), fits, rules)),
      links_(rules.links == nullptr ? nullptr : std::make_unique<const Links>(*rules.links)),
      has_diagonals_(rules.moves == Moves::eight || !lattice_.is_square()),
      pays_(step_cost_of_masks(rules)),
      costs_(costs_to_keep(grid, rules)),
      cell_range_(grid.costs().range()),
      exact_diagonal_(lattice_.is_square() ? rules.diagonal_cost : 1),
      diagonal_(exact_diagonal_ != Rules{}.diagonal_cost || has_surface(rules) ? exact_diagonal_
                                                                               : short_root_two) {
  rules_.links = links_.get();
  for (const Direction direction : all_directions) {
    offsets_[direction] = grid.extent().index_of(step(direction));  // Negative offsets wrap.
  }
  if (has_costs() && pays_for_dearest(rules)) {
    CostGrid paid = grid.cost_grid();
    update_costs(whole(extent()), whole(extent()), paid.costs);
    refresh_cheapest_cost();
  }
  if (rules.elevation != nullptr) {
    require_same_shape(*rules.elevation, extent());
  }
  if (has_surface(rules)) {
    surface_ = std::make_unique<const Surface>(rules, extent());
    rules_.elevation = surface_->elevation();
  }
  if (links_ || rules.max_slope.up != rules.max_slope.down) {
    arrivals_ = PageArray<DirectionSet>(moves_.size());
  }
  if (!gridpath::is_regular(rules)) {
    read_all_links();
    list_portals();
  }
  restrict_moves(whole(extent()));
  if (rules.walk == Walk::tobler) {
    require_gentle_slopes();
  }
}

void MoveGraph::require_gentle_slopes() const {
  surface_->require_gentle(moves_for(Flow::from));
  for_each_point(lattice_.is_flat_square() ? Extent() : extent(), [this](Point cell) {
    for_each_extra_step(cell, Flow::from, [&](const Step& extra) {
      if (extra.heading) {
        surface_->require_gentle(extent().index_of(cell), extent().index_of(extra.to),
                                 *extra.heading, lattice_.is_corner_step(*extra.heading));
      }
    });
  });
}

void MoveGraph::restrict_moves(Area area) {
  if (!lattice_.is_square()) {
    for_each_point(area, [this](Point cell) {
      moves_[extent().index_of(cell)] = moves(cell) & lattice_.mask_directions(cell);
    });
  }
  if (arrivals_.size() > 0) {
    for_each_point(area, [this](Point cell) { arrivals_[extent().index_of(cell)] = moves(cell); });
  }
  if (surface_ && arrivals_.size() > 0) {
    surface_->forbid_steep_steps(area, Flow::to, {arrivals_.data(), arrivals_.size()});
  }
  if (surface_) {
    surface_->forbid_steep_steps(area, Flow::from, {moves_.data(), moves_.size()});
  }
  if (links_) {
    apply_links(area);
  }
}

std::span<const Point> MoveGraph::update(const Grid& grid, Area changed) {
  if (grid.extent() != extent() || (grid.has_costs() && !has_costs())) {
    throw Error("the map has another size, or has gained terrain costs; prepare it again");
  }
  const Area refitted = changed_by(changed);
  const Area window = refitted.grown(0, rules_.unit_size - 1, extent());
  write_costs_with_margins(grid, rules_, window, scratch_.costs);
  Flags& fits = scratch_.fits;
  fits.resize(scratch_.costs.size());
  std::ranges::transform(scratch_.costs, fits.begin(), [](double cost) { return cost < wall; });
  keep_where_unit_fits(fits, window.extent(), rules_.unit_size, scratch_.wide_rows);
  std::vector<Point>& flipped = scratch_.flipped;
  flipped.clear();
  for_each_point(refitted, [&](Point cell) {
    if (const bool is_open = fits[window.extent().index_of(cell - window.first)] != 0;
        is_open != open_.test(cell)) {
      open_.set(cell, is_open);
      flipped.push_back(cell);
    }
  });
  if (has_costs()) {
    cell_range_.cheapest = std::min(cell_range_.cheapest, grid.costs().least_expected());
    update_costs(refitted, window, scratch_.costs);
  }
  if (links_) {
    read_links(changed);
    // A new link joins regions as a cell that opens does.
    for_each_point(changed, [&](Point cell) {
      if (has_extra_steps(extent().index_of(cell)) && open_.test(cell)) {
        flipped.push_back(cell);
      }
    });
  }
  update_moves(refitted.grown(1, 1, extent()));
  if (scratch_.costs.capacity() > most_scratch_kept) {
    scratch_ = {.flipped = std::move(flipped)};
  }
  return scratch_.flipped;
}

void MoveGraph::update_costs(Area places, Area window, std::span<double> paid) {
  keep_dearest_under(paid, window.extent(), pays_for_dearest(rules_) ? rules_.unit_size : 1);
  for_each_point(places, [&](Point cell) {
    const double cost = paid[window.extent().index_of(cell - window.first)];
    cell_range_ = {std::min(cell_range_.cheapest, cost),
                   std::max(cell_range_.dearest, cost < wall ? cost : 0)};
    if (costs_[extent().index_of(cell)] != cost) {  // Borrowed costs are up to date already.
      costs_.set(extent().index_of(cell), cost);
    }
  });
}

void MoveGraph::update_moves(Area area) {
  const Area padded{area.first - Point{1, 1}, area.end + Point{1, 1}};
  Flags& fits = scratch_.fits;
  fits.clear();
  for_each_point(padded, [&](Point cell) {
    fits.push_back(extent().contains(cell) && open_.test(cell) ? 1 : 0);
  });
  const int stride = padded.extent().width;
  const std::uint8_t* above = fits.data();
  for (int y = area.first.y; y < area.end.y; ++y, above += stride) {
    find_row_moves(above, above + stride, above + (2 * stride), free_sides_needed(rules_),
                   {&moves_[extent().index_of({area.first.x, y})],
                    static_cast<std::size_t>(area.extent().width)});
  }
  restrict_moves(area);
}

/// Returns the mean cost of the cells that a step pays for under `StepCost::mean` or `touched`. The
/// costs are added in pairs, so that the step back rounds in the same way.
double MoveGraph::mean_cost(CellIndex from, Direction direction, double entered) const {
  double sides = 0;
  int cells = 2;
  if (pays_ == StepCost::touched && is_diagonal(direction)) {
    for (const Direction side : {veer_left(direction), veer_right(direction)}) {
      // A cell beside the step counts even if a step into it would be too steep, or is fenced off.
      if (moves(from).has(side) ||
          ((surface_ || links_) && open_.test(extent().point_at(neighbour(from, side))))) {
        sides += costs_[neighbour(from, side)];
        ++cells;
      }
    }
  }
  return ((costs_[from] + entered) + sides) / cells;
}

double MoveGraph::sloped_step_cost(CellIndex from, CellIndex to, Direction direction) const {
  return surface_->cost(from, to, direction, terrain_cost(from, direction));
}

double MoveGraph::cost_of_cells(PathView cells) const {
  KahanSum sum;
  std::optional<Direction> heading;
  for (std::size_t place = 1; place < cells.size(); ++place) {
    const std::optional<Step> taken = step_between(cells[place - 1], cells[place]);
    if (!taken) {
      return wall;
    }
    sum.add(taken->cost +
            (heading && taken->heading && heading != taken->heading ? rules_.turn_cost : 0));
    heading = taken->heading;
  }
  return sum.value;
}

double MoveGraph::cost_of(PathView turns) const {
  if (!is_regular()) {
    return cost_of_cells(turns);
  }
  KahanSum straight;
  KahanSum diagonal;
  for (std::size_t leg = 1; leg < turns.size(); ++leg) {
    const Point from = turns[leg - 1];
    const Point to = turns[leg];
    add_costs_per_length(*this, from, to, shorter_side(to - from) == 0 ? straight : diagonal);
  }
  if (!std::isfinite(straight.value + diagonal.value)) {
    return wall;  // A wall has been put on the path, which makes a Kahan sum NaN.
  }
  const double turning =
      rules_.turn_cost > 0 ? rules_.turn_cost * static_cast<double>(count_bends(turns)) : 0;
  if (has_diagonal_cost(rules_)) {
    return straight.value + (diagonal.value * rules_.diagonal_cost) + turning;
  }
  // The root of 2 is split in two. The head is so short that its product with a whole number of
  // steps is exact, and only the last addition rounds.
  constexpr double root_head = 0x1.6a09e6p0;
  constexpr double root_tail = 2.4203234208957938e-8;
  return (straight.value + (diagonal.value * root_head)) + (diagonal.value * root_tail) + turning;
}

std::size_t MoveGraph::bytes() const {
  return open_.bytes() + moves_.bytes() + arrivals_.bytes() + costs_.bytes() + cell_links_.bytes() +
         (links_ ? links()->bytes() : 0);
}

}  // namespace gridpath
