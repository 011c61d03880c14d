#include "gridpath/field.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "api/prepared_map.hpp"
#include "fields/dijkstra_variants.hpp"
#include "support/message.hpp"
#include "support/sort.hpp"

namespace gridpath {

struct Field::State {
  std::shared_ptr<const Pathfinder::State> pathfinder;
  /// This index owns the graph that `dijkstra` searches.
  std::shared_ptr<const Index> index;
  std::unique_ptr<FieldDijkstra> dijkstra;

  Flow flow = Flow::to;
  std::vector<Point> sources;
  double max_cost = wall;
  std::uint64_t changes_seen = 0;
  /// A cost this high or higher may be left from an earlier field or map, so its cell counts as not
  /// reached. It is `wall` unless `advance` ran out of budget while clearing or updating costs.
  double stale_from = wall;
  mutable std::mutex copy_mutex;
  /// `Field::costs` makes this copy of the costs, with `wall` for those of `stale_from` or more.
  mutable std::vector<double> filtered_costs;

  [[nodiscard]] const PreparedMap& map() const { return *pathfinder->map; }
  [[nodiscard]] Extent extent() const { return dijkstra->graph().extent(); }

  void set_sources(Flow next_flow, std::span<const Point> cells, double most) {
    if (cells.empty()) {
      throw Error("a field needs at least one cell to lead to or from");
    }
    if (std::isnan(most) || most < 0) {
      throw Error(concat("the greatest cost of a field is 0 or more, not ", most));
    }
    for (const Point source : cells) {
      require_inside(extent(), source, next_flow == Flow::to ? "the goal" : "the start");
    }
    flow = next_flow;
    sources.assign(cells.begin(), cells.end());
    max_cost = most;
  }

  void follow_index() {
    if (index != map().index()) {
      index = map().index();
      dijkstra->move_to(index->graph());
      changes_seen = map().changes();
    }
  }

  void begin() {
    follow_index();
    dijkstra->start(flow, sources, max_cost);
    changes_seen = map().changes();
    update_stale_from();
  }

  void complete(const std::function<bool()>& goes_on) {
    follow_index();
    std::optional<Job> job;
    if (extent().cell_count() >= FieldSweep::cells_worth_threads) {
      job.emplace(map().options().workers, [&](double) { return !goes_on || goes_on(); });
    }
    try {
      dijkstra->complete(flow, sources, max_cost, job ? &*job : nullptr);
    } catch (...) {
      begin();
      throw;
    }
    changes_seen = map().changes();
    update_stale_from();
  }

  /// Passes the map's changes on to `dijkstra`. Returns false if `overhead` runs out first.
  bool catch_up(OverheadBudget& overhead) {
    follow_index();
    for (; changes_seen != map().changes(); overhead.spend(1)) {
      if (overhead.is_spent() || !dijkstra->take_in_change(overhead)) {
        return false;
      }
      dijkstra->note_change(map().next_change(changes_seen));
    }
    return true;
  }

  void update_stale_from() {
    stale_from = changes_seen == map().changes() ? dijkstra->stale_from() : 0;
    if (stale_from == wall) {
      filtered_costs = std::vector<double>();
    }
    filtered_costs.clear();
  }

  template <class Visit>
  void for_each_reached(Visit visit) const {
    dijkstra->for_each_reached([&](CellIndex cell) {
      if (dijkstra->costs()[cell] < stale_from) {
        visit(cell);
      }
    });
  }

  /// Returns the position in `sources` of the cell `end`, at which a traced path has stopped.
  /// Returns nothing if that is no source, which can happen after the map has changed.
  [[nodiscard]] std::optional<std::size_t> source_at(CellIndex end) const {
    return dijkstra->costs()[end] == 0 ? dijkstra->source_at(end) : std::nullopt;
  }
};

Field::Field(const Pathfinder& pathfinder) : state_(std::make_unique<State>()) {
  state_->pathfinder = pathfinder.state_;
  state_->index = state_->map().index();
  state_->dijkstra = make_field_dijkstra(state_->index->graph());
  state_->begin();
}

Field::Field(Field&&) noexcept = default;
Field& Field::operator=(Field&&) noexcept = default;
Field::~Field() = default;

void Field::compute(Flow flow, std::span<const Point> sources, double max_cost,
                    const std::function<bool()>& goes_on) {
  state_->set_sources(flow, sources, max_cost);
  state_->complete(goes_on);
}

void Field::start(Flow flow, std::span<const Point> sources, double max_cost) {
  state_->set_sources(flow, sources, max_cost);
  state_->begin();
}

bool Field::advance(std::uint64_t budget) {
  if (state_->sources.empty()) {
    throw Error("there is no field; call start first");
  }
  OverheadBudget overhead(budget);
  const bool is_whole = state_->catch_up(overhead) && state_->dijkstra->advance(budget, overhead);
  state_->update_stale_from();
  return is_whole;
}

void Field::mend() { advance(Solver::unlimited); }

std::span<const double> Field::costs() const {
  const State& state = *state_;
  if (state.stale_from == wall) {
    return state.dijkstra->costs();
  }
  const std::scoped_lock lock(state.copy_mutex);
  if (state.filtered_costs.empty()) {
    state.filtered_costs.assign(state.dijkstra->costs().size(), wall);
    state.for_each_reached(
        [&](CellIndex cell) { state.filtered_costs[cell] = state.dijkstra->costs()[cell]; });
  }
  return state.filtered_costs;
}

double Field::cost(Point cell) const {
  if (!state_->extent().contains(cell)) {
    return wall;
  }
  const double cost = state_->dijkstra->costs()[state_->extent().index_of(cell)];
  return cost < state_->stale_from ? cost : wall;
}

Point Field::direction(Point cell, Point heading) const {
  if (cost(cell) == wall) {
    return {};
  }
  const MoveGraph& graph = state_->dijkstra->graph();
  std::optional<Direction> last;
  if (const Point before = cell - heading; graph.is_regular() && heading != Point{}) {
    last = direction_of(heading);
  } else if (heading != Point{} && graph.extent().contains(before)) {
    const bool is_link =
        graph.links() != nullptr && (state_->flow == Flow::to ? graph.links()->cost(before, cell)
                                                              : graph.links()->cost(cell, before));
    last = is_link ? std::nullopt : graph.lattice().heading_between(before, cell);
  }
  const std::optional<Step> next = state_->dijkstra->next_step(cell, last);
  return next ? next->to - cell : Point{};
}

std::vector<Point> Field::path(Point cell) const {
  std::vector<Point> cells;
  if (cost(cell) < wall) {
    state_->dijkstra->trace_back(cell, [&](Point at, const std::optional<Step>&) {
      cells.push_back(at);
      return true;
    });
  }
  if (!cells.empty() && cost(cells.back()) > 0) {
    cells.clear();
  }
  if (state_->flow == Flow::from) {
    std::ranges::reverse(cells);
  }
  return cells;
}

std::optional<std::size_t> Field::nearest(Point cell) const {
  if (cost(cell) == wall) {
    return std::nullopt;
  }
  Point end = cell;
  state_->dijkstra->trace_back(cell, [&](Point at, const std::optional<Step>&) {
    end = at;
    return true;
  });
  return state_->source_at(state_->extent().index_of(end));
}

/// Follows each cell's path to the first cell whose source is known, and gives that source to the
/// cells on the way. With a turn cost, it skips those whose own path takes another step.
std::vector<std::int32_t> Field::all_nearest() const {
  const FieldDijkstra& dijkstra = *state_->dijkstra;
  const bool turns_cost = dijkstra.graph().rules().turn_cost > 0;
  std::vector<std::int32_t> nearest(dijkstra.costs().size(), -1);
  std::vector<CellIndex> sharing;
  state_->for_each_reached([&](CellIndex first) {
    sharing.clear();
    const auto end_of = [](const std::optional<Step>& next) {
      return next ? std::optional(next->to) : std::nullopt;
    };
    dijkstra.trace_back(state_->extent().point_at(first),
                        [&](Point at, const std::optional<Step>& next) {
                          if (turns_cost && end_of(next) != end_of(dijkstra.next_step(at, {}))) {
                            return true;
                          }
                          const CellIndex cell = state_->extent().index_of(at);
                          sharing.push_back(cell);
                          return nearest[cell] < 0;
                        });
    const std::optional<std::size_t> source = state_->source_at(sharing.back());
    const std::int32_t found =
        source ? static_cast<std::int32_t>(*source) : nearest[sharing.back()];
    for (const CellIndex cell : sharing) {
      nearest[cell] = found;
    }
  });
  return nearest;
}

std::vector<Point> Field::cells() const {
  std::vector<Point> cells;
  state_->for_each_reached(
      [&](CellIndex cell) { cells.push_back(state_->extent().point_at(cell)); });
  sort_range(cells, {}, [&](Point cell) { return state_->extent().index_of(cell); });
  return cells;
}

std::size_t Field::reached() const {
  std::size_t count = 0;
  state_->for_each_reached([&](CellIndex) { ++count; });
  return count;
}

std::uint64_t Field::expanded() const { return state_->dijkstra->expanded(); }

}  // namespace gridpath
