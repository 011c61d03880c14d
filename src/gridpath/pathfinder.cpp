#include "gridpath/pathfinder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <optional>
#include <span>

#include "gridpath/algorithms/choice.hpp"
#include "gridpath/formats/map_file.hpp"
#include "gridpath/search/fill_cells.hpp"
#include "gridpath/support/error.hpp"

namespace gridpath {
namespace {

Grid compact_grid(const CostGrid& cells) {
  const Extent extent{cells.width, cells.height};
  require_valid(extent);
  if (cells.costs.size() != extent.cell_count()) {
    throw Error(fmt::format("a {}x{} grid needs {} costs, not {}", cells.width, cells.height,
                            extent.cell_count(), cells.costs.size()));
  }
  Grid grid;
  for (int y = 0; y < cells.height; ++y) {
    grid.add_row(std::span(cells.costs).subspan(extent.index_of({0, y}), cells.width));
  }
  return grid;
}

ReadOptions read_options(const LoadOptions& options) {
  ReadOptions reading;
  if (options.numbers_are_costs) {
    reading.cells = Cells::costs;
  }
  if (!options.legend.empty()) {
    reading.legend = Legend(options.legend);
  }
  if (!options.layer.empty()) {
    reading.layer = options.layer;
  }
  return reading;
}

/// A plugin without scratch memory for each thread answers one query at a time.
std::unique_lock<std::mutex> take_turn(const Choice& choice) {
  static std::mutex turn;
  return choice.support().threads ? std::unique_lock<std::mutex>() : std::unique_lock(turn);
}

}  // namespace

CostGrid load_grid(const std::filesystem::path& file, const LoadOptions& options) {
  const Grid grid = read_map(file, read_options(options)).grid;
  CostGrid cells{grid.width(), grid.height()};
  cells.costs.reserve(grid.extent().cell_count());
  for_each_point(grid.extent(), [&](Point cell) { cells.costs.push_back(grid.cost(cell)); });
  return cells;
}

struct Pathfinder::State {
  Grid grid;
  Choice choice;
  /// Searches hold on to an index that has been replaced, until they next start.
  std::shared_ptr<Index> index;
  std::uint64_t changes = 0;
  std::vector<std::string> warnings;
};

Pathfinder::Pathfinder(const CostGrid& grid, std::string_view algorithm, Rules rules,
                       const std::filesystem::path& cache)
    : state_(std::make_shared<State>(State{compact_grid(grid), Choice(algorithm, rules)})) {
  state_->warnings = state_->choice.warnings();
  const auto note = [this](std::string_view warning) { state_->warnings.emplace_back(warning); };
  state_->index = state_->choice.prepare(state_->grid, {.cache = cache, .on_warning = note}).index;
}

Pathfinder::Pathfinder(Pathfinder&&) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&&) noexcept = default;
Pathfinder::~Pathfinder() = default;

const std::vector<std::string>& Pathfinder::warnings() const { return state_->warnings; }

double Pathfinder::cost(Point cell) const { return state_->grid.cost(cell); }

void Pathfinder::set_cost(Point cell, double cost) {
  auto& [grid, choice, index, changes, warnings] = *state_;
  if (const std::optional<std::string> reason =
          choice.lack_of(Feature::update, "a map that changes")) {
    throw Error(*reason);
  }
  require_inside(grid.extent(), cell, "the cell");
  if (cost == grid.cost(cell)) {
    return;
  }
  if (grid.has_costs() || cost == 1 || cost == wall) {
    grid.set_cost(cell, cost);
    index->update(grid, square_at(cell, 1));
  } else {
    Grid with_costs = grid;
    with_costs.set_cost(cell, cost);
    index = choice.prepare(with_costs).index;
    grid = std::move(with_costs);
  }
  ++changes;
}

void Pathfinder::refresh() { state_->index->refresh(); }

struct Search::State {
  std::shared_ptr<const Pathfinder::State> map;
  std::shared_ptr<const Index> index;
  std::unique_ptr<Solver> solver;
  std::optional<Query> query;
  std::uint64_t changes_seen = 0;
  Status status = Status::no_path;
  double cost = 0;
  // The solver's own path would have to be traced on a map that may have changed since.
  Path turning_points;
  Path scratch;
  bool is_any_angle = false;
  std::vector<Point> cells;
  std::vector<Point> turns;

  void keep_answer() {
    const double found_cost = solver->cost();
    if (std::isnan(found_cost)) {
      status = Status::gave_up;
      throw Error("the plugin's path is empty, leaves the map or has a gap");
    }
    const PathView found = solver->path(PathForm::turns);
    std::ranges::copy(found, turning_points.make_room(found.size()));
    turning_points.set_size(found.size());
    cost = found_cost;
    is_any_angle = solver->is_any_angle();
  }
};

Search::Search(const Pathfinder& pathfinder)
    : state_(std::make_unique<State>(State{pathfinder.state_})) {}

Search::Search(Search&&) noexcept = default;
Search& Search::operator=(Search&&) noexcept = default;
Search::~Search() = default;

Status Search::find(Point from, Point to) {
  start(from, to);
  return advance(Solver::unlimited);
}

void Search::start(Point from, Point to) {
  State& state = *state_;
  if (state.index != state.map->index) {
    state.solver = state.map->index->make_solver();
    state.index = state.map->index;
  }
  state.solver->start({from, to});
  state.query = {from, to};
  state.changes_seen = state.map->changes;
  state.status = Status::searching;
  state.cost = 0;
  state.turning_points.clear();
  state.cells.clear();
  state.turns.clear();
}

Status Search::advance(std::uint64_t budget) {
  State& state = *state_;
  if (!state.query) {
    throw Error("there is no search to advance; call start first");
  }
  if (state.status != Status::searching) {
    return state.status;
  }
  if (state.changes_seen != state.map->changes) {
    start(state.query->start, state.query->goal);
  }
  const std::unique_lock turn = take_turn(state.map->choice);
  state.status = state.solver->advance(budget);
  state.keep_answer();
  return state.status;
}

const std::vector<Point>& Search::path() {
  State& state = *state_;
  if (state.is_any_angle || state.status != Status::found) {
    return turns();
  }
  if (state.cells.empty()) {
    fill_cells(state.turning_points.view(), state.scratch);
    state.cells.assign(state.scratch.view().begin(), state.scratch.view().end());
  }
  return state.cells;
}

const std::vector<Point>& Search::turns() {
  if (const PathView found = state_->turning_points.view(); state_->turns.empty()) {
    state_->turns.assign(found.begin(), found.end());
  }
  return state_->turns;
}

double Search::cost() const { return state_->cost; }

std::uint64_t Search::expanded() const {
  return state_->solver ? if_known(state_->solver->counters().expanded).value_or(0) : 0;
}

}  // namespace gridpath
