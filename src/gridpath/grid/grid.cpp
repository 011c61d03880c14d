#include "gridpath/grid/grid.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>

#include "gridpath/support/error.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath {
namespace {

bool are_plain(std::span<const double> costs) {
  // Counting does not branch on each cell, which matters on cluttered maps.
  return std::ranges::count(costs, 1.0) + std::ranges::count(costs, wall) == std::ssize(costs);
}

void require_valid_costs(std::span<const double> costs) {
  const auto bad = std::ranges::find_if_not(costs, is_valid_cost);
  if (bad != costs.end()) {
    throw Error(fmt::format("a cell's cost lies between {} and {}, not {}", min_cell_cost,
                            max_cell_cost, *bad));
  }
}

}  // namespace

double cheapest_of(std::span<const double> costs) {
  const double cheapest = costs.empty() ? wall : std::ranges::min(costs);
  return cheapest == wall ? 1 : cheapest;
}

Grid::Grid(Extent extent, double cost) {
  require_valid(extent);
  const std::vector<double> row(extent.width, cost);
  for (int y = 0; y < extent.height; ++y) {
    add_row(row);
  }
}

void Grid::add_row(std::span<const double> costs) {
  const Extent grown{static_cast<int>(costs.size()), height() + 1};
  if (height() > 0 && grown.width != width()) {
    throw Error(
        fmt::format("row has {}, the rows above have {}", counted(costs.size(), "cell"), width()));
  }
  require_valid(grown);
  free_.resize(grown.cell_count());
  if (has_costs()) {
    costs_.resize(grown.cell_count());
  }
  store(grown.index_of({0, height()}), costs);
  extent_ = grown;
}

void Grid::set_cost(Point point, double cost) {
  require_inside(extent_, point, "cell");
  store(extent_.index_of(point), {&cost, 1});
}

void Grid::store(CellIndex first, std::span<const double> costs) {
  if (!are_plain(costs)) {
    require_valid_costs(costs);
    start_storing_costs();
  }
  std::ranges::transform(costs, &free_[first], [](double cost) { return cost < wall; });
  if (has_costs()) {
    std::ranges::copy(costs, &costs_[first]);
  }
}

void Grid::start_storing_costs() {
  if (!has_costs()) {
    costs_.resize(free_.size());
    std::ranges::transform(free_, costs_.begin(), [](bool free) { return free ? 1 : wall; });
  }
}

double Grid::cheapest_cost() const { return cheapest_of(costs_); }

std::size_t Grid::free_count() const { return std::ranges::count(free_, 1); }

std::uint64_t Grid::hash() const {
  const std::uint64_t walls = XXH3_64bits_withSeed(free_.data(), free_.size(), width());
  return has_costs() ? XXH3_64bits_withSeed(costs_.data(), costs().size_bytes(), walls) : walls;
}

}  // namespace gridpath
