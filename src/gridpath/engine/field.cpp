#include "gridpath/field.hpp"

#include <algorithm>
#include <cmath>

#include "gridpath/engine/prepared_map.hpp"
#include "gridpath/fields/flood.hpp"
#include "gridpath/support/message.hpp"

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

  /// `how` is `Flood::start` or `Flood::complete`.
  void begin(decltype(&Flood::start) how = &Flood::start) {
    if (index != map().index()) {
      flood = make_flood(map().index()->graph());
      index = map().index();
    }
    (*flood.*how)(flow, sources, max_cost);
    changes_seen = map().changes();
  }

  void catch_up() {
    if (index != map().index()) {
      begin();
    } else if (changes_seen != map().changes()) {
      flood->mend(map().changes_since(changes_seen));
      changes_seen = map().changes();
    }
  }

  /// On a map that has changed, a way may break off before it.
  [[nodiscard]] std::optional<std::size_t> source_at(CellIndex end) const {
    return flood->costs()[end] == 0 ? flood->source_at(end) : std::nullopt;
  }
};

Field::Field(const Pathfinder& pathfinder) : state_(std::make_unique<State>()) {
  state_->pathfinder = pathfinder.state_;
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
  state_->catch_up();
  return state_->flood->advance(budget);
}

void Field::mend() { advance(Solver::unlimited); }

std::span<const double> Field::costs() const { return state_->flood->costs(); }

double Field::cost(Point cell) const {
  return state_->extent().contains(cell) ? costs()[state_->extent().index_of(cell)] : wall;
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
  std::vector<std::int32_t> nearest(costs().size(), -1);
  std::vector<CellIndex> sharing;
  flood.for_each_reached([&](CellIndex first) {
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
  state_->flood->for_each_reached(
      [&](CellIndex cell) { cells.push_back(state_->extent().point_at(cell)); });
  std::ranges::sort(cells, {}, [&](Point cell) { return state_->extent().index_of(cell); });
  return cells;
}

std::size_t Field::reached() const {
  std::size_t count = 0;
  state_->flood->for_each_reached([&](CellIndex) { ++count; });
  return count;
}

std::uint64_t Field::expanded() const { return state_->flood->expanded(); }

}  // namespace gridpath
