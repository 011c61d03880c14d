#include "gridpath/pathfinder.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "api/connectivity.hpp"
#include "api/prepared_map.hpp"
#include "api/query_diagnosis.hpp"
#include "fields/dijkstra_variants.hpp"
#include "grid/elevation.hpp"
#include "search/any_angle_path.hpp"
#include "search/index.hpp"
#include "support/job.hpp"
#include "support/message.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

AlgorithmChoice choose(std::string_view algorithm, Rules rules, const PrepareOptions& options) {
  require_valid(rules);
  AlgorithmChoice choice(algorithm, rules, options.spell);
  if (rules.links != nullptr && choice.has(Feature::update)) {
    choice = choice.under(with_own_links(rules).get());
  }
  for (const auto& [feature, purpose] : options.needs) {
    choice.require_if(true, feature,
                      purpose.empty() ? concat("the feature ", name_of(feature)) : purpose);
  }
  if (options.smooths) {
    choice.expect_smoothing();
  }
  return choice;
}

/// Prepares the map, and stores the warnings that come up meanwhile in `warnings`.
std::shared_ptr<PreparedMap> prepare_map(Grid grid, AlgorithmChoice choice, PrepareOptions options,
                                         std::vector<std::string>& warnings) {
  const auto collected = std::make_shared<std::vector<std::string>>(choice.warnings());
  options.on_warning = [list = std::weak_ptr(collected),
                        callback = options.on_warning](std::string_view warning) {
    if (const auto early = list.lock()) {
      early->emplace_back(warning);
    }
    if (callback) {
      callback(warning);
    }
  };
  auto map = std::make_shared<PreparedMap>(std::move(grid), std::move(choice), options);
  if (!options.is_lazy) {
    static_cast<void>(map->index());
  }
  warnings = *collected;
  return map;
}

void require_own_cells(const std::shared_ptr<const void>& cell_owner) {
  if (cell_owner) {
    throw Error("this pathfinder shares a terrain map; change the cells there");
  }
}

void require_matrix_on(Extent map, std::span<const Point> from, std::span<const Point> to) {
  constexpr std::size_t most_pairs = 100'000'000;
  if (!to.empty() && from.size() > most_pairs / to.size()) {
    throw Error(
        concat("a matrix has up to ", most_pairs, " pairs, not ", from.size(), " by ", to.size()),
        ErrorKind::too_large);
  }
  for (const std::span<const Point> cells : {from, to}) {
    for (const Point cell : cells) {
      require_inside(map, cell, "the point");
    }
  }
}

/// Advances the search until the cost of `end` is final, and returns that cost.
double final_cost(FieldDijkstra& dijkstra, Point end) {
  constexpr std::uint64_t slice = 1024;
  if (!dijkstra.graph().open().test(end)) {
    return wall;
  }
  const CellIndex cell = dijkstra.graph().extent().index_of(end);
  for (bool is_done = false; !is_done && dijkstra.costs()[cell] >= dijkstra.floor();) {
    is_done = dijkstra.advance(slice);
  }
  return dijkstra.costs()[cell];
}

/// Fills the table by running Dijkstra's algorithm from each cell of the shorter of `table.from`
/// and `table.to`. Each run stops once it has the costs of all cells in the other list.
void tabulate_by_fields(const MoveGraph& graph, const CostTable& table, const Job& job) {
  const bool by_rows = table.from.size() <= table.to.size();
  const std::span sources = by_rows ? table.from : table.to;
  const std::span ends = by_rows ? table.to : table.from;
  std::vector<std::unique_ptr<FieldDijkstra>> dijkstras(job.worker_count());
  const std::size_t round = 8 * dijkstras.size();
  for (std::size_t first = 0; first < sources.size(); first += round) {
    job.report(static_cast<double>(first) / static_cast<double>(sources.size()));
    job.parallel_for(std::min(round, sources.size() - first), [&](std::size_t item,
                                                                  std::size_t worker) {
      if (!dijkstras[worker]) {
        dijkstras[worker] = make_field_dijkstra(graph);
      }
      const std::size_t source = first + item;
      const Flow flow = by_rows ? Flow::from : Flow::to;
      // A whole field is about three times as quick for each cell as one that can stop early.
      FieldDijkstra& field = *dijkstras[worker];
      3 * field.expanded() > graph.extent().cell_count()
          ? field.complete(flow, sources.subspan(source, 1), wall)
          : field.start(flow, sources.subspan(source, 1), wall);
      for (std::size_t end = 0; end < ends.size(); ++end) {
        (by_rows ? table.row(source)[end] : table.row(end)[source]) = final_cost(field, ends[end]);
      }
    });
  }
}

/// Returns the connectivity of the map as it is now. The caller must hold its mutex.
Connectivity& up_to_date(std::shared_ptr<Connectivity>& connectivity, const PreparedMap& map) {
  if (!connectivity || !connectivity->catch_up(map)) {
    connectivity = std::make_shared<Connectivity>(map);
  }
  return *connectivity;
}

}  // namespace

Pathfinder::Pathfinder(const GridView& grid, std::string_view algorithm, Rules rules,
                       const PrepareOptions& options)
    : state_(std::make_shared<State>()) {
  Grid copy = copy_of(grid);
  wall_missing_heights(copy, rules);
  state_->map =
      prepare_map(std::move(copy), choose(algorithm, rules, options), options, state_->warnings);
}

Pathfinder::Pathfinder(const CostGrid& grid, std::string_view algorithm, Rules rules,
                       const std::filesystem::path& cache)
    : Pathfinder(GridView(grid), algorithm, rules, PrepareOptions{.cache = cache}) {}

Pathfinder::Pathfinder(const TerrainMap& map, std::span<const double> cost_of_class,
                       std::string_view algorithm, Rules rules, const PrepareOptions& options)
    : state_(std::make_shared<State>()) {
  TerrainMap::State& terrain = *map.state_;
  if (rules.elevation != nullptr) {
    require_same_shape(*rules.elevation, terrain.extent);
    if (any_point_of(whole(terrain.extent),
                     [&](Point cell) { return lacks_height(rules, cell); })) {
      throw Error("a terrain map needs a height for every cell, even for a wall");
    }
  }
  state_->cell_owner = map.state_;
  state_->map = prepare_map({terrain.extent, CellCosts::borrowing(terrain.classes, cost_of_class)},
                            choose(algorithm, rules, options), options, state_->warnings);
  const std::scoped_lock lock(terrain.borrowers_mutex);
  std::erase_if(terrain.borrowers, [](const auto& borrower) { return borrower.expired(); });
  terrain.borrowers.push_back(state_->map);
}

Pathfinder::Pathfinder(Pathfinder&&) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&&) noexcept = default;
Pathfinder::~Pathfinder() = default;

const std::vector<std::string>& Pathfinder::warnings() const { return state_->warnings; }

std::string_view Pathfinder::resolved() const { return state_->map->picked().resolved(); }

bool Pathfinder::is_prepared() const { return state_->map->is_prepared(); }

Preparation Pathfinder::preparation() const { return state_->map->preparation(); }

std::vector<std::byte> Pathfinder::save_index() const { return state_->map->save_index(); }

double Pathfinder::cost(Point cell) const { return state_->map->grid().cost(cell); }

bool Pathfinder::has_room(Point cell) const {
  return state_->map->grid().extent().contains(cell) && gridpath::has_room(*state_->map, cell);
}

bool Pathfinder::connected(Point from, Point to) const {
  require_inside(state_->map->grid().extent(), {from, to});
  const std::scoped_lock lock(state_->connectivity_mutex);
  return up_to_date(state_->connectivity, *state_->map).has_path({from, to});
}

bool Pathfinder::would_block(std::span<const Point> walls, Point from, Point to) const {
  require_inside(state_->map->grid().extent(), {from, to});
  for (const Point cell : walls) {
    require_inside(state_->map->grid().extent(), cell, "the wall");
  }
  const std::scoped_lock lock(state_->connectivity_mutex);
  return !up_to_date(state_->connectivity, *state_->map).has_path_with(walls, {from, to});
}

std::optional<Point> Pathfinder::nearest_free(Point cell, std::optional<Point> from) const {
  require_inside(state_->map->grid().extent(), cell, "the cell");
  require_inside(state_->map->grid().extent(), from.value_or(cell), "the start");
  const std::scoped_lock lock(state_->connectivity_mutex);
  return up_to_date(state_->connectivity, *state_->map).nearest_open(cell, from);
}

std::optional<Point> Pathfinder::first_wall(Point from, Point to) const {
  require_inside(state_->map->grid().extent(), {from, to});
  if (!is_regular(state_->map->choice().rules())) {
    throw Error("a line of sight needs square cells, with no links or wrapping",
                ErrorKind::unsupported);
  }
  return first_wall_on(state_->map->index()->graph().open(), from, to);
}

bool Pathfinder::has_threads() const { return state_->map->choice().support().threads; }

std::vector<double> Pathfinder::matrix(std::span<const Point> from,
                                       std::span<const Point> to) const {
  const PreparedMap& map = *state_->map;
  require_matrix_on(map.grid().extent(), from, to);
  std::vector<double> costs(from.size() * to.size(), wall);
  const Index& index = *map.index();
  const Job job(map.options().workers, map.options().on_progress);
  if (!index.tabulate({from, to, costs}, job)) {
    tabulate_by_fields(index.graph(), {from, to, costs}, job);
  }
  return costs;
}

void Pathfinder::matrix_paths(std::span<const Point> from, std::span<const Point> to,
                              const PathTaker& take) const {
  require_matrix_on(state_->map->grid().extent(), from, to);
  const PrepareOptions& options = state_->map->options();
  const Job job(options.workers, options.on_progress);
  Search search(*this);
  std::optional<Field> field;
  if (resolved() != "hub") {
    field.emplace(*this);
  }
  for (std::size_t row = 0; row < from.size(); ++row) {
    job.report(static_cast<double>(row) / static_cast<double>(from.size()));
    if (field) {
      field->compute(Flow::from, from.subspan(row, 1));
    }
    for (std::size_t column = 0; column < to.size(); ++column) {
      if (field) {
        take(row, column, field->cost(to[column]), field->path(to[column]));
      } else if (search.find(from[row], to[column]) == Status::found) {
        take(row, column, search.cost(), search.path());
      } else {
        take(row, column, wall, {});
      }
    }
  }
}

std::vector<double> Pathfinder::corridor(std::span<const Point> from, std::span<const Point> to,
                                         double max_cost) const {
  if (state_->map->choice().rules().turn_cost > 0) {
    throw Error("a corridor takes no turn cost", ErrorKind::unsupported);
  }
  const auto goes_on = [&report = state_->map->options().on_progress](double done) {
    return [&report, done] { return !report || report(done); };
  };
  Field field(*this);
  field.compute(Flow::from, from, max_cost, goes_on(0));
  std::vector<double> costs(field.costs().begin(), field.costs().end());
  field.compute(Flow::to, to, max_cost, goes_on(0.5));
  std::ranges::transform(costs, field.costs(), costs.begin(),
                         [most = max_cost * (1 + 1e-12)](double there, double onward) {
                           return there + onward <= most ? there + onward : wall;
                         });
  return costs;
}

void Pathfinder::set_cost(Point cell, double cost) { fill({cell}, cost); }

void Pathfinder::set_costs(std::span<const CellCost> changes) {
  require_own_cells(state_->cell_owner);
  std::vector<Area> areas;
  areas.reserve(changes.size());
  for (const CellCost& change : changes) {
    areas.push_back(area_on(state_->map->grid().extent(), {change.cell}));
  }
  state_->map->set_costs(areas, [&](std::size_t number, Point) { return changes[number].cost; });
}

void Pathfinder::fill(CellRect cells, double cost) {
  require_own_cells(state_->cell_owner);
  state_->map->set_costs(std::array{area_on(state_->map->grid().extent(), cells)},
                         [cost](std::size_t, Point) { return cost; });
}

void Pathfinder::check_fill(CellRect cells, double cost) const {
  require_own_cells(state_->cell_owner);
  std::ignore = state_->map->check_costs(std::array{area_on(state_->map->grid().extent(), cells)},
                                         [cost](std::size_t, Point) { return cost; });
}

void Pathfinder::set_link(const Link& link) { set_links({&link, 1}); }

void Pathfinder::set_links(std::span<const Link> links) { state_->map->change_links(links, false); }

void Pathfinder::remove_link(Point from, Point to, bool both) {
  state_->map->change_links(std::array{Link{from, to, wall, both}}, true);
}

Links Pathfinder::links() const {
  const Links* const own = state_->map->choice().rules().links;
  return own == nullptr ? Links() : LinkTable::copy_of(*own);
}

void Pathfinder::refresh() {
  const PrepareOptions& options = state_->map->options();
  state_->map->index()->refresh(Job(options.workers, options.on_progress));
}

}  // namespace gridpath
