#include "gridpath/search.hpp"

#include <cmath>
#include <mutex>
#include <utility>

#include "gridpath/engine/found_path.hpp"
#include "gridpath/engine/own_map.hpp"
#include "gridpath/engine/prepared_map.hpp"
#include "gridpath/engine/pursuit.hpp"
#include "gridpath/engine/why_no_path.hpp"
#include "gridpath/grid/move_graph.hpp"
#include "gridpath/support/message.hpp"

namespace gridpath {
namespace {

/// A plugin without scratch memory for each thread answers one query at a time.
std::unique_lock<std::mutex> take_turn(const Choice& choice) {
  static std::mutex turn;
  return choice.support().threads ? std::unique_lock<std::mutex>() : std::unique_lock(turn);
}

void require_features(const Choice& choice, const QueryOptions& options) {
  const auto require_if = [&](bool is_needed, Feature feature, std::string_view setting) {
    if (is_needed && !choice.has(feature)) {
      choice.require(feature, choice.spelling()(setting, ""));
    }
  };
  require_if(options.partial, Feature::partial, "partial");
  require_if(options.max_expanded != Solver::unlimited, Feature::slice, "max_expanded");
  require_if(options.observer != nullptr, Feature::trace, "observer");
}

/// What other units mean for one query.
struct Barriers {
  std::vector<Point> cells;
  /// Why the unit may not stand on the goal, if so.
  std::string objection;
};

Barriers barriers_for(const PreparedMap& map, const QueryOptions& options,
                      std::optional<Query> query) {
  Barriers barriers;
  if (options.occupancy == nullptr) {
    return barriers;
  }
  const int size = query ? map.choice().rules().unit_size : 0;
  const auto [start, goal] = query.value_or(Query{});
  for (const auto& [cell, owner] : options.occupancy->barring(options.unit, {start, size, size})) {
    require_inside(map.grid().extent(), cell, owner ? "the reserved cell" : "the occupied cell");
    barriers.cells.push_back(cell);
    if (barriers.objection.empty() && square_at(goal, size).contains(cell)) {
      barriers.objection =
          to_string(cell) + (owner ? " is reserved by " + quote(*owner) : " is occupied");
    }
  }
  return barriers;
}

bool has_room(const PreparedMap& map, Point corner) {
  return !any_point_of(square_at(corner, map.choice().rules().unit_size),
                       [&](Point cell) { return !map.grid().is_free(cell); });
}

/// An end that is blocked is not worth the wait for an index.
std::optional<Status> blocked_end(const PreparedMap& map, Query query, const Barriers& barriers,
                                  bool is_partial) {
  if (!has_room(map, query.start)) {
    return Status::start_blocked;
  }
  if (!is_partial && (!barriers.objection.empty() || !has_room(map, query.goal))) {
    return Status::goal_blocked;
  }
  return std::nullopt;
}

}  // namespace

struct Search::State {
  /// A solver, and the index that it keeps alive.
  struct Seat {
    std::shared_ptr<const Index> index;
    std::unique_ptr<Solver> solver;
  };

  explicit State(std::shared_ptr<const Pathfinder::State> state)
      : pathfinder(std::move(state)), shared(pathfinder->map.get()), map(shared) {}

  std::shared_ptr<const Pathfinder::State> pathfinder;
  const PreparedMap* shared;
  OwnMap own;
  /// One of those two.
  const PreparedMap* map;
  Seat shared_seat;
  Seat own_seat;

  std::optional<Query> query;
  QueryOptions options;
  Barriers barriers;
  /// The answer, if it was clear without an index.
  std::optional<Status> foregone;
  std::uint64_t changes_seen = 0;
  Pursuit pursuit;
  Status status = Status::no_path;
  FoundPath path;

  Seat& seat() { return map == shared ? shared_seat : own_seat; }

  [[nodiscard]] bool is_outdated() const { return changes_seen != shared->changes(); }

  /// Returns whether the solver is a new one.
  bool take_seat() {
    Seat& taken = seat();
    const bool is_new = taken.index != map->index();
    if (is_new) {
      taken.solver = map->index()->make_solver();
      taken.index = map->index();
    }
    taken.solver->observe(options.observer);
    return is_new;
  }

  /// Drops the last search, once the next is known to be sound.
  void accept(std::optional<Query> next, const QueryOptions& next_options) {
    require_features(shared->choice(), next_options);
    if (next) {
      require_inside(shared->grid().extent(), *next);
    }
    barriers = barriers_for(*shared, next_options, next);
    options = next_options;
    drop();
  }

  /// Readies a map and a solver, unless the answer is foregone.
  void engage(std::optional<Query> next) {
    const bool needs_own_map =
        !barriers.cells.empty() ||
        (options.partial && !shared->choice().runs_with(Feature::partial, shared->grid()));
    const bool is_worth_a_look = next && (needs_own_map || !shared->is_prepared());
    foregone =
        is_worth_a_look ? blocked_end(*shared, *next, barriers, options.partial) : std::nullopt;
    if (!foregone) {
      map = needs_own_map ? &own.follow(*shared, barriers.cells, options.partial) : shared;
      take_seat();
    }
  }

  void begin(Query next) {
    engage(next);
    if (!foregone) {
      pursuit.start(*seat().solver, next, options.partial ? Aim::nearest : Aim::goal);
    }
    query = next;
    status = Status::searching;
    changes_seen = shared->changes();
  }

  void drop() {
    query.reset();
    map = shared;
    status = Status::no_path;
    pursuit.clear();
    path.clear();
  }

  /// A cancelled preparation leaves no search under way.
  void catch_up(Query asked) try {
    if (foregone) {
      begin(asked);
      return;
    }
    if (map != shared) {
      own.catch_up(*shared);
    }
    const bool is_new = take_seat();
    pursuit.note_change(*seat().solver, is_new);
    changes_seen = shared->changes();
  } catch (...) {
    drop();
    throw;
  }

  Status keep_answer(Status outcome) {
    status = outcome;
    if (has_path(status)) {
      Solver& solver = *seat().solver;
      pursuit.mended().empty() ? path.take(solver) : path.take(solver, pursuit.mended());
    }
    if (std::isnan(path.cost()) && !options.keeps_malformed_path) {
      path.clear();
      status = Status::gave_up;
      throw Error("the plugin's path is empty, leaves the map or has a gap", ErrorKind::plugin);
    }
    return status;
  }

  /// Throws an `Error` unless a search was started.
  bool is_under_way() {
    if (!query) {
      throw Error("there is no search; call start first");
    }
    if (status == Status::searching && is_outdated()) {
      catch_up(*query);
    }
    status = foregone.value_or(status);
    return status == Status::searching;
  }
};

Search::Search(const Pathfinder& pathfinder) : state_(std::make_unique<State>(pathfinder.state_)) {}
Search::Search(Search&&) noexcept = default;
Search& Search::operator=(Search&&) noexcept = default;
Search::~Search() = default;

Status Search::find(Point from, Point to) { return find(from, to, {}); }

Status Search::find(Point from, Point to, const QueryOptions& options) {
  start(from, to, options);
  return advance(Solver::unlimited);
}

void Search::start(Point from, Point to) { start(from, to, {}); }

void Search::start(Point from, Point to, const QueryOptions& options) {
  state_->accept(Query{from, to}, options);
  state_->begin({from, to});
}

Status Search::advance(std::uint64_t budget) {
  State& state = *state_;
  if (!state.is_under_way()) {
    return state.status;
  }
  const std::unique_lock turn = take_turn(state.shared->choice());
  const std::uint64_t most = state.options.max_expanded;
  Status status = state.pursuit.advance(budget, most - expanded());
  if (status == Status::searching && expanded() >= most) {
    status = state.pursuit.stop();
  }
  return state.keep_answer(status);
}

Status Search::stop() {
  return state_->is_under_way() ? state_->keep_answer(state_->pursuit.stop()) : state_->status;
}

void Search::smooth() {
  State& state = *state_;
  require_smoothable(state.map->choice().rules(), state.map->grid().has_costs());
  if (has_path(state.status)) {
    if (state.is_outdated()) {
      throw Error("the map has changed since this path was found; search again, and then smooth");
    }
    state.path.smooth(state.seat().solver->graph().open());
  }
}

std::optional<Preparation> Search::prepare(Point from, Point to, const QueryOptions& options) {
  state_->accept(Query{from, to}, options);
  state_->engage(Query{from, to});
  return state_->foregone ? std::nullopt : std::optional(state_->map->preparation());
}

Preparation Search::prepare(const QueryOptions& options) {
  state_->accept(std::nullopt, options);
  state_->engage(std::nullopt);
  return state_->map->preparation();
}

const std::vector<Point>& Search::path() { return state_->path.cells(); }
const std::vector<Point>& Search::turns() { return state_->path.turns(); }
std::string Search::directions() const { return state_->path.directions(); }
double Search::cost() const { return state_->path.cost(); }
std::size_t Search::steps() const { return state_->path.steps(); }
bool Search::is_any_angle() const { return state_->path.is_any_angle(); }
std::uint64_t Search::expanded() const { return if_known(counters().expanded).value_or(0); }
Counters Search::counters() const { return state_->pursuit.counters(); }

std::string Search::blockage() const {
  const State& state = *state_;
  if (!state.query || state.status == Status::found || state.status == Status::searching) {
    return "";
  }
  const bool is_start = state.status == Status::start_blocked;
  const Point end = is_start ? state.query->start : state.query->goal;
  if (!is_start && !state.barriers.objection.empty()) {
    return "the goal is taken: " + state.barriers.objection;
  }
  if (!is_blocked(state.status) && (state.is_outdated() || has_room(*state.map, end))) {
    return "";
  }
  const int size = state.map->choice().rules().unit_size;
  return concat(is_start ? "the start " : "the goal ", to_string(end),
                size == 1 ? " is a wall" : concat(" has no room for a ", size, "x", size, " unit"));
}

std::string Search::reason() const {
  const State& state = *state_;
  if (std::string blocked = blockage(); !blocked.empty() || !state.query ||
                                        state.status == Status::found ||
                                        state.status == Status::searching) {
    return blocked;
  }
  if (state.is_outdated()) {
    return "the map has changed since the search";
  }
  const Choice& choice = state.map->choice();
  const auto connects_on = [&](const PreparedMap& map) {
    return has_way(map.grid(), choice.rules(), *state.query);
  };
  if (!state.barriers.cells.empty() && connects_on(*state.shared) && !connects_on(*state.map)) {
    return "occupied or reserved cells bar every way";
  }
  return why_no_path(state.map->grid(), choice.rules(), *state.query, choice.spelling());
}

}  // namespace gridpath
