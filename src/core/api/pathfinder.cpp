#include "gridpath/pathfinder.hpp"

#include <array>
#include <utility>

#include "api/index_bytes.hpp"
#include "api/prepared_map.hpp"
#include "fields/flood_table.hpp"
#include "search/segment.hpp"
#include "support/message.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

AlgorithmChoice choose(std::string_view algorithm, Rules rules, const PrepareOptions& options) {
  require_valid(rules);
  AlgorithmChoice choice(algorithm, rules, options.spell);
  for (const auto& [feature, purpose] : options.needs) {
    choice.require_if(true, feature,
                      purpose.empty() ? concat("the feature ", name_of(feature)) : purpose);
  }
  if (options.smooths) {
    choice.expect_smoothing();
  }
  return choice;
}

/// `warnings` gets those that come up before it returns.
std::shared_ptr<PreparedMap> prepare_map(Grid grid, AlgorithmChoice choice, PrepareOptions options,
                                         std::vector<std::string>& warnings) {
  const auto heard = std::make_shared<std::vector<std::string>>(choice.warnings());
  options.on_warning = [list = std::weak_ptr(heard),
                        told = options.on_warning](std::string_view warning) {
    if (const auto early = list.lock()) {
      early->emplace_back(warning);
    }
    if (told) {
      told(warning);
    }
  };
  auto map = std::make_shared<PreparedMap>(std::move(grid), std::move(choice), options);
  if (!options.is_lazy) {
    static_cast<void>(map->index());
  }
  warnings = *heard;
  return map;
}

void require_own_cells(const std::shared_ptr<const void>& lender) {
  if (lender) {
    throw Error("this pathfinder shares a terrain map; change the cells there");
  }
}

}  // namespace

Pathfinder::Pathfinder(const GridView& grid, std::string_view algorithm, Rules rules,
                       const PrepareOptions& options)
    : state_(std::make_shared<State>()) {
  state_->map =
      prepare_map(copy_of(grid), choose(algorithm, rules, options), options, state_->warnings);
}

Pathfinder::Pathfinder(const CostGrid& grid, std::string_view algorithm, Rules rules,
                       const std::filesystem::path& cache)
    : Pathfinder(GridView(grid), algorithm, rules, PrepareOptions{.cache = cache}) {}

Pathfinder::Pathfinder(const TerrainMap& map, std::span<const double> cost_of_class,
                       std::string_view algorithm, Rules rules, const PrepareOptions& options)
    : state_(std::make_shared<State>()) {
  TerrainMap::State& terrain = *map.state_;
  state_->lender = map.state_;
  state_->map = prepare_map({terrain.extent, CellCosts::borrowing(terrain.classes, cost_of_class)},
                            choose(algorithm, rules, options), options, state_->warnings);
  const std::scoped_lock lock(terrain.joining);
  std::erase_if(terrain.borrowers, [](const auto& borrower) { return borrower.expired(); });
  terrain.borrowers.push_back(state_->map);
}

Pathfinder::Pathfinder(Pathfinder&&) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&&) noexcept = default;
Pathfinder::~Pathfinder() = default;

const std::vector<std::string>& Pathfinder::warnings() const { return state_->warnings; }

std::string_view Pathfinder::resolved() const {
  return state_->map->choice().resolved(state_->map->grid());
}

bool Pathfinder::is_prepared() const { return state_->map->is_prepared(); }

Preparation Pathfinder::preparation() const { return state_->map->preparation(); }

std::vector<std::byte> Pathfinder::save_index() const {
  const PreparedMap& map = *state_->map;
  return save_index_bytes(map.choice(), map.grid(), *map.index());
}

double Pathfinder::cost(Point cell) const { return state_->map->grid().cost(cell); }

std::optional<Point> Pathfinder::first_wall(Point from, Point to) const {
  require_inside(state_->map->grid().extent(), {from, to});
  return first_wall_on(state_->map->index()->graph().open(), from, to);
}

bool Pathfinder::has_threads() const { return state_->map->choice().support().threads; }

std::vector<double> Pathfinder::matrix(std::span<const Point> from,
                                       std::span<const Point> to) const {
  constexpr std::size_t most_pairs = 100'000'000;
  const PreparedMap& map = *state_->map;
  if (!to.empty() && from.size() > most_pairs / to.size()) {
    throw Error(
        concat("a matrix has up to ", most_pairs, " pairs, not ", from.size(), " by ", to.size()),
        ErrorKind::too_large);
  }
  for (const std::span<const Point> cells : {from, to}) {
    for (const Point cell : cells) {
      require_inside(map.grid().extent(), cell, "the point");
    }
  }
  std::vector<double> costs(from.size() * to.size(), wall);
  const Index& index = *map.index();
  const Job job(map.options().workers, map.options().on_progress);
  if (!index.tabulate({from, to, costs}, job)) {
    tabulate_by_floods(index.graph(), {from, to, costs}, job);
  }
  return costs;
}

void Pathfinder::set_cost(Point cell, double cost) { fill({cell}, cost); }

void Pathfinder::set_costs(std::span<const CellCost> changes) {
  require_own_cells(state_->lender);
  std::vector<Area> areas;
  areas.reserve(changes.size());
  for (const CellCost& change : changes) {
    areas.push_back(area_on(state_->map->grid().extent(), {change.cell}));
  }
  state_->map->set_costs(areas, [&](std::size_t number, Point) { return changes[number].cost; });
}

void Pathfinder::fill(CellRect cells, double cost) {
  require_own_cells(state_->lender);
  state_->map->set_costs(std::array{area_on(state_->map->grid().extent(), cells)},
                         [cost](std::size_t, Point) { return cost; });
}

void Pathfinder::refresh() {
  const PrepareOptions& options = state_->map->options();
  state_->map->index()->refresh(Job(options.workers, options.on_progress));
}

}  // namespace gridpath
