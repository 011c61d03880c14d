#include "gridpath/search.hpp"

#include <cmath>
#include <mutex>
#include <utility>

#include "algorithms/astar/general_astar.hpp"
#include "algorithms/astar/plain_astar.hpp"
#include "api/detour_solver.hpp"
#include "api/found_path.hpp"
#include "api/occupied_map.hpp"
#include "api/path_repair.hpp"
#include "api/prepared_map.hpp"
#include "api/request.hpp"
#include "api/waypoint_solver.hpp"
#include "api/why_no_path.hpp"
#include "grid/course.hpp"
#include "grid/move_graph.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

/// A plugin without scratch memory for each thread answers one query at a time.
std::unique_lock<std::mutex> take_turn(const AlgorithmChoice& choice) {
  static std::mutex turn;
  return choice.support().threads ? std::unique_lock<std::mutex>() : std::unique_lock(turn);
}

/// An end that is blocked is not worth the wait for an index.
std::optional<Status> blocked_end(const PreparedMap& map, Query query, const Barriers& barriers,
                                  bool needs_goal) {
  if (!has_room(map, query.start)) {
    return Status::start_blocked;
  }
  if (needs_goal && (!barriers.objection.empty() || !has_room(map, query.goal))) {
    return Status::goal_blocked;
  }
  return std::nullopt;
}

}  // namespace

struct Search::State {
  /// Solvers, each made when it is first needed, and the index that they keep alive.
  struct Seat {
    std::shared_ptr<const Index> index;
    std::unique_ptr<Solver> direct;
    /// A* on the index of `jps`, which "auto" has picked but which gives no partial paths.
    std::unique_ptr<Solver> partial;
    std::unique_ptr<Solver> detours;
    std::unique_ptr<Solver> relay;
    std::unique_ptr<Solver> router;

    /// Returns whether the index is another than before.
    bool take(const std::shared_ptr<Index>& next) {
      if (index == next) {
        return false;
      }
      std::unique_ptr<Solver> fresh = next->make_solver();
      drop_wrappers();
      partial.reset();
      router.reset();
      direct = std::move(fresh);
      index = next;
      return true;
    }

    void drop_wrappers() {
      relay.reset();
      detours.reset();
    }
  };

  /// Whether the caller will wait for an index that other units have outdated.
  enum class Wait : std::uint8_t { no, yes };

  explicit State(std::shared_ptr<const Pathfinder::State> state)
      : pathfinder(std::move(state)),
        shared(pathfinder->map.get()),
        stand_in(shared->choice().algorithm().stand_in),
        map(shared) {}

  std::shared_ptr<const Pathfinder::State> pathfinder;
  const PreparedMap* shared;
  OccupiedMap own;
  /// For the algorithm's `stand_in`, if it has one.
  OccupiedMap stand_in;
  /// One of those three.
  const PreparedMap* map;
  Seat shared_seat;
  Seat own_seat;
  Seat stand_in_seat;
  bool uses_stand_in = false;
  /// The shared index for which the solver of detours was made.
  std::weak_ptr<const Index> guide_index;

  /// From one of those seats.
  Solver* solver = nullptr;

  /// With the first goal.
  std::optional<Query> query;
  Course course;
  QueryOptions options;
  Barriers barriers;
  /// The answer, if it was clear without an index.
  std::optional<Status> foregone;
  std::uint64_t changes_seen = 0;
  PathRepair repair;
  Status status = Status::no_path;
  FoundPath path;

  [[nodiscard]] bool is_outdated() const { return changes_seen != shared->changes(); }

  [[nodiscard]] bool needs_router() const {
    return course.goals.size() > 1 || course.within > 0 ||
           (!course.via.empty() && shared->choice().rules().turn_cost > 0);
  }

  [[nodiscard]] bool needs_partial_solver() const {
    return options.partial && !map->choice().runs_with(Feature::partial, map->grid());
  }

  [[nodiscard]] bool has_stand_in() const { return !shared->choice().algorithm().stand_in.empty(); }
  /// Whether the stand-in only goes round the units on the shared index's path.
  [[nodiscard]] bool takes_detours() const {
    return has_stand_in() && shared->choice().promise().quality == Quality::none;
  }

  /// Returns whether the solver is a new one.
  bool take_seat() {
    Seat& seat = map == shared ? shared_seat : (uses_stand_in ? stand_in_seat : own_seat);
    const bool is_new = seat.take(map->index());
    solver = seat.direct.get();
    if (uses_stand_in && takes_detours()) {
      solver = &detours_on(seat);
    } else if (needs_partial_solver() && !needs_router()) {
      if (!seat.partial) {
        seat.partial = make_astar_solver(static_cast<const OnlineIndex&>(*seat.index),
                                         map->choice().astar_order());
      }
      solver = seat.partial.get();
    }
    solver->observe(options.observer);
    if (needs_router()) {
      if (!seat.router) {
        seat.router =
            make_general_astar(solver->graph(), solver->regions(), map->choice().astar_order());
      }
      solver = seat.router.get();
      solver->observe(options.observer);
    } else if (!course.via.empty()) {
      if (!seat.relay) {
        seat.relay = std::make_unique<WaypointSolver>(*solver);
      }
      solver = seat.relay.get();
    }
    return is_new;
  }

  Solver& detours_on(Seat& seat) {
    shared_seat.take(shared->index());
    if (!seat.detours || guide_index.lock() != shared_seat.index) {
      seat.drop_wrappers();
      seat.detours = std::make_unique<DetourSolver>(*shared_seat.direct, *seat.direct);
      guide_index = shared_seat.index;
    }
    return *seat.detours;
  }

  /// Drops the last search, once the next is known to be sound. Without a start there is no goal.
  std::optional<Query> accept(std::optional<Point> start, std::span<const Point> goals,
                              const QueryOptions& next_options) {
    require_features(shared->choice(), goals.size(), next_options);
    std::optional<Query> next;
    if (start) {
      require_sound(shared->grid().extent(), *start, goals, next_options);
      next = {*start, goals.front()};
    }
    barriers = barriers_for(*shared, next_options, next);
    options = next_options;
    course.via.assign(options.via.begin(), options.via.end());
    course.goals.assign(goals.begin(), goals.end());
    course.within = std::min(options.within, max_side);
    drop();  // Last, since the cells may be those of the last path.
    return next;
  }

  /// Readies a map and a solver, unless the answer is foregone.
  void engage(std::optional<Query> next, Wait wait) {
    const bool needs_own_map = !barriers.cells.empty();
    const bool is_worth_a_look = next && (needs_own_map || !shared->is_prepared());
    foregone = is_worth_a_look
                   ? blocked_end(*shared, *next, barriers, !options.partial && course.has_one_end())
                   : std::nullopt;
    if (!foregone) {
      uses_stand_in = needs_own_map && (takes_detours() || (has_stand_in() && wait == Wait::no &&
                                                            own.has_other_walls(barriers.cells)));
      map = needs_own_map ? &own_map().follow(*shared, barriers.cells) : shared;
      take_seat();
    }
  }

  OccupiedMap& own_map() { return uses_stand_in ? stand_in : own; }

  /// It readies the stand-in too, which `start` will need once the other units have moved.
  Preparation preparation() {
    if (map != shared && has_stand_in()) {
      stand_in_seat.take(stand_in.follow(*shared, barriers.cells).index());
    }
    return (uses_stand_in ? shared : map)->preparation();
  }

  void start(Point from, std::span<const Point> goals, const QueryOptions& next_options,
             Wait wait) {
    if (const std::optional<Query> next = accept(from, goals, next_options)) {
      begin(*next, wait);
    }
  }

  void begin(Query next, Wait wait) {
    engage(next, wait);
    if (!foregone) {
      repair.start(*solver, next, options.partial ? Aim::nearest : Aim::goal,
                   course.is_simple() ? nullptr : &course);
    }
    query = next;
    status = Status::searching;
    changes_seen = shared->changes();
  }

  void drop() {
    query.reset();
    map = shared;
    uses_stand_in = false;
    status = Status::no_path;
    repair.clear();
    path.clear();
  }

  /// A cancelled preparation leaves no search under way.
  void catch_up(Query asked) try {
    if (foregone) {
      begin(asked, Wait::no);
      return;
    }
    if (map != shared) {
      own_map().catch_up(*shared);
    }
    const bool is_new = take_seat();
    repair.note_change(*solver, is_new);
    changes_seen = shared->changes();
  } catch (...) {
    drop();
    throw;
  }

  Status keep_answer(Status outcome) {
    status = outcome;
    if (has_path(status)) {
      repair.mended().empty() ? path.take(*solver) : path.take(*solver, repair.mended());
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
  return find_nearest(from, {&to, 1}, options);
}

void Search::start(Point from, Point to) { start(from, to, {}); }

void Search::start(Point from, Point to, const QueryOptions& options) {
  start_nearest(from, {&to, 1}, options);
}

Status Search::find_nearest(Point from, std::span<const Point> goals, const QueryOptions& options) {
  state_->start(from, goals, options, State::Wait::yes);
  return advance(Solver::unlimited);
}

void Search::start_nearest(Point from, std::span<const Point> goals, const QueryOptions& options) {
  state_->start(from, goals, options, State::Wait::no);
}

Status Search::advance(std::uint64_t budget) {
  State& state = *state_;
  if (!state.is_under_way()) {
    return state.status;
  }
  const std::unique_lock turn = take_turn(state.shared->choice());
  const std::uint64_t most = state.options.max_expanded;
  Status status = state.repair.advance(budget, most - expanded());
  if (status == Status::searching && expanded() >= most) {
    status = state.repair.stop();
  }
  return state.keep_answer(status);
}

Status Search::stop() {
  return state_->is_under_way() ? state_->keep_answer(state_->repair.stop()) : state_->status;
}

void Search::smooth() {
  State& state = *state_;
  require_smoothable(state.map->choice().rules());
  if (has_path(state.status)) {
    if (state.is_outdated()) {
      throw Error("the map has changed since this path was found; search again, and then smooth");
    }
    state.path.smooth(state.solver->graph(), state.course.via);
  }
}

std::optional<Preparation> Search::prepare(Point from, Point to, const QueryOptions& options) {
  return prepare_nearest(from, {&to, 1}, options);
}

std::optional<Preparation> Search::prepare_nearest(Point from, std::span<const Point> goals,
                                                   const QueryOptions& options) {
  state_->engage(state_->accept(from, goals, options), State::Wait::yes);
  return state_->foregone ? std::nullopt : std::optional(state_->preparation());
}

Preparation Search::prepare(const QueryOptions& options) {
  state_->engage(state_->accept(std::nullopt, {}, options), State::Wait::yes);
  return state_->preparation();
}

Point Search::goal() const {
  const Course& course = state_->course;
  if (!has_path(state_->status) || course.goals.size() == 1) {
    return course.goals.empty() ? Point{} : course.goals.front();
  }
  return std::ranges::min(course.goals, {}, [&, end = state_->path.end()](Point goal) {
    return std::pair(longer_side(goal - end) > course.within, squared_length(goal - end));
  });
}

std::string_view Search::resolved() const {
  const State& state = *state_;
  const PreparedMap& map = state.takes_detours() ? *state.shared : *state.map;
  const bool lacks_goals =
      state.needs_router() && !map.choice().runs_with(Feature::goals, map.grid());
  return lacks_goals || state.needs_partial_solver() ? "astar" : map.choice().resolved(map.grid());
}

const std::vector<Point>& Search::path() { return state_->path.cells(); }
const std::vector<Point>& Search::turns() { return state_->path.turns(); }
const std::vector<PlanePoint>& Search::plane_path() { return state_->path.plane_points(); }
bool Search::is_in_plane() const { return state_->path.is_in_plane(); }
std::string Search::directions() const { return state_->path.directions(); }
double Search::cost() const { return state_->path.cost(); }
std::size_t Search::steps() const { return state_->path.steps(); }
bool Search::is_any_angle() const { return state_->path.is_any_angle(); }
std::uint64_t Search::expanded() const { return if_known(counters().expanded).value_or(0); }
Counters Search::counters() const { return state_->repair.counters(); }

std::string Search::blockage() const {
  const State& state = *state_;
  if (!state.query || state.status == Status::found || state.status == Status::searching) {
    return "";
  }
  if (state.status == Status::start_blocked) {
    return "the start " + describe_lack_of_room(*state.map, state.query->start);
  }
  const Course& course = state.course;
  if (course.has_one_end() && !state.barriers.objection.empty()) {
    return "the goal is taken: " + state.barriers.objection;
  }
  const auto lacks_room = [&](Point cell) {
    return !state.is_outdated() && !has_room(*state.map, cell);
  };
  if (const auto cell = std::ranges::find_if(course.via, lacks_room); cell != course.via.end()) {
    return "the cell to pass " + describe_lack_of_room(*state.map, *cell);
  }
  if (course.has_one_end() && (is_blocked(state.status) || lacks_room(state.query->goal))) {
    return "the goal " + describe_lack_of_room(*state.map, state.query->goal);
  }
  if (!is_blocked(state.status)) {
    return "";
  }
  return course.within == 0 ? "every goal is blocked"
                            : concat("every cell within ", course.within, " of a goal is blocked");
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
  const AlgorithmChoice& choice = state.map->choice();
  const auto connects_on = [&](const PreparedMap& map) {
    return has_way(map.grid(), choice.rules(), state.query->start, state.course);
  };
  if (!state.barriers.cells.empty() && connects_on(*state.shared) && !connects_on(*state.map)) {
    return "occupied or reserved cells bar every way";
  }
  return why_no_path(state.map->grid(), choice.rules(), state.query->start, state.course,
                     choice.spelling());
}

}  // namespace gridpath
