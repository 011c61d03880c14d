#include "gridpath/field.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "api/prepared_map.hpp"
#include "fields/flood.hpp"
#include "support/message.hpp"

namespace gridpath {

struct Field::State {
  std::shared_ptr<const Pathfinder::State> pathfinder;
  /// It owns the flood's graph.
  std::shared_ptr<const Index> index;
  std::unique_ptr<Flood> flood;

  Flow flow = Flow::to;
  std::vector<Point> sources;
  double max_cost = wall;
  std::uint64_t changes_seen = 0;
  /// Cells of this cost or more may be left over from an earlier field or map, and so are not
  /// shown as reached. It is `wall` unless a call has run out of upkeep.
  double doubtful_from = wall;
  /// The costs without those, once a reader has asked for all.
  mutable std::mutex showing;
  mutable std::vector<double> shown;

  [[nodiscard]] const PreparedMap& map() const { return *pathfinder->map; }
  [[nodiscard]] Extent extent() const { return flood->graph().extent(); }

  void ask(Flow next_flow, std::span<const Point> cells, double most) {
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
      flood->move_to(index->graph());
      changes_seen = map().changes();
    }
  }

  /// `how` is `Flood::start` or `Flood::complete`.
  void begin(decltype(&Flood::start) how = &Flood::start) {
    follow_index();
    (*flood.*how)(flow, sources, max_cost);
    changes_seen = map().changes();
    note_doubt();
  }

  /// Returns whether the flood has heard of every change.
  bool catch_up(Upkeep& upkeep) {
    follow_index();
    for (; changes_seen != map().changes(); upkeep.spend(1)) {
      if (upkeep.is_spent() || !flood->take_in_change(upkeep)) {
        return false;
      }
      flood->note_change(map().next_change(changes_seen));
    }
    return true;
  }

  void note_doubt() {
    doubtful_from = changes_seen == map().changes() ? flood->doubtful_from() : 0;
    if (doubtful_from == wall) {
      shown = std::vector<double>();
    }
    shown.clear();
  }

  template <class Visit>
  void for_each_reached(Visit visit) const {
    flood->for_each_reached([&](CellIndex cell) {
      if (flood->costs()[cell] < doubtful_from) {
        visit(cell);
      }
    });
  }

  /// On a map that has changed, a way may break off before it.
  [[nodiscard]] std::optional<std::size_t> source_at(CellIndex end) const {
    return flood->costs()[end] == 0 ? flood->source_at(end) : std::nullopt;
  }
};

Field::Field(const Pathfinder& pathfinder) : state_(std::make_unique<State>()) {
  state_->pathfinder = pathfinder.state_;
  state_->index = state_->map().index();
  state_->flood = make_flood(state_->index->graph());
  state_->begin();
}

Field::Field(Field&&) noexcept = default;
Field& Field::operator=(Field&&) noexcept = default;
Field::~Field() = default;

void Field::compute(Flow flow, std::span<const Point> sources, double max_cost) {
  state_->ask(flow, sources, max_cost);
  state_->begin(&Flood::complete);
}

void Field::start(Flow flow, std::span<const Point> sources, double max_cost) {
  state_->ask(flow, sources, max_cost);
  state_->begin();
}

bool Field::advance(std::uint64_t budget) {
  if (state_->sources.empty()) {
    throw Error("there is no field; call start first");
  }
  Upkeep upkeep(budget);
  const bool is_whole = state_->catch_up(upkeep) && state_->flood->advance(budget, upkeep);
  state_->note_doubt();
  return is_whole;
}

void Field::mend() { advance(Solver::unlimited); }

std::span<const double> Field::costs() const {
  const State& state = *state_;
  if (state.doubtful_from == wall) {
    return state.flood->costs();
  }
  const std::scoped_lock lock(state.showing);
  if (state.shown.empty()) {
    state.shown.assign(state.flood->costs().size(), wall);
    state.for_each_reached([&](CellIndex cell) { state.shown[cell] = state.flood->costs()[cell]; });
  }
  return state.shown;
}

double Field::cost(Point cell) const {
  if (!state_->extent().contains(cell)) {
    return wall;
  }
  const double cost = state_->flood->costs()[state_->extent().index_of(cell)];
  return cost < state_->doubtful_from ? cost : wall;
}

Point Field::direction(Point cell, Point heading) const {
  if (cost(cell) == wall) {
    return {};
  }
  const std::optional<Direction> way = state_->flood->way_back(
      state_->extent().index_of(cell),
      heading == Point{} ? std::nullopt : std::optional(direction_of(heading)));
  return way ? step(*way) : Point{};
}

std::vector<Point> Field::path(Point cell) const {
  std::vector<Point> cells;
  if (cost(cell) < wall) {
    state_->flood->walk_back(state_->extent().index_of(cell),
                             [&](CellIndex at, std::optional<Direction>) {
                               cells.push_back(state_->extent().point_at(at));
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
  CellIndex end = state_->extent().index_of(cell);
  state_->flood->walk_back(end, [&](CellIndex at, std::optional<Direction>) {
    end = at;
    return true;
  });
  return state_->source_at(end);
}

/// A walk shares its end with each cell that it leaves as that cell's own walk does.
std::vector<std::int32_t> Field::all_nearest() const {
  const Flood& flood = *state_->flood;
  const bool turns_cost = flood.graph().rules().turn_cost > 0;
  std::vector<std::int32_t> nearest(flood.costs().size(), -1);
  std::vector<CellIndex> sharing;
  state_->for_each_reached([&](CellIndex first) {
    sharing.clear();
    flood.walk_back(first, [&](CellIndex cell, std::optional<Direction> way) {
      if (turns_cost && way != flood.way_back(cell, {})) {
        return true;
      }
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
  std::ranges::sort(cells, {}, [&](Point cell) { return state_->extent().index_of(cell); });
  return cells;
}

std::size_t Field::reached() const {
  std::size_t count = 0;
  state_->for_each_reached([&](CellIndex) { ++count; });
  return count;
}

std::uint64_t Field::expanded() const { return state_->flood->expanded(); }

}  // namespace gridpath
