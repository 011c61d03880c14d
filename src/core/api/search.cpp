#include "gridpath/search.hpp"

#include <cmath>
#include <mutex>
#include <utility>

#include "api/found_path.hpp"
#include "api/path_repair.hpp"
#include "api/query_diagnosis.hpp"
#include "api/solver_selector.hpp"
#include "grid/move_graph.hpp"
#include "grid/path.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

/// Takes a global lock if the algorithm is a plugin that can answer only one query at a time.
std::unique_lock<std::mutex> lock_if_single_threaded(const AlgorithmChoice& choice) {
  static std::mutex mutex;
  return choice.support().threads ? std::unique_lock<std::mutex>() : std::unique_lock(mutex);
}

/// Returns `start_blocked`, `goal_blocked` (only if `needs_goal`) or nothing, without any index.
std::optional<Status> blocked_end(const PreparedMap& map, Query query,
                                  const OccupiedCells& occupied, bool needs_goal) {
  if (!has_room(map, query.start)) {
    return Status::start_blocked;
  }
  // Under a radius, a unit nearby may leave the start no room, which only the solver can tell.
  const bool is_start_sure = occupied.cells.empty() || !has_radius(map.choice().rules());
  if (needs_goal && is_start_sure &&
      (!occupied.goal_blockage.empty() || !has_room(map, query.goal))) {
    return Status::goal_blocked;
  }
  return std::nullopt;
}

}  // namespace

struct Search::State {
  /// Says whether the caller will wait for an index to be rebuilt after other units have moved.
  enum class Wait : std::uint8_t { no, yes };

  explicit State(std::shared_ptr<const Pathfinder::State> state)
      : pathfinder(std::move(state)),
        shared(pathfinder->map.get()),
        selector(*shared, itinerary, options) {}

  std::shared_ptr<const Pathfinder::State> pathfinder;
  const PreparedMap* shared;
  /// This holds the start and the first goal. It has no value if no search was started.
  std::optional<Query> query;
  Itinerary itinerary;
  QueryOptions options;
  OccupiedCells occupied;
  SolverSelector selector;
  /// Holds the query's status if its start or goal was found blocked before any index was built.
  std::optional<Status> early_status;
  std::uint64_t changes_seen = 0;
  PathRepair repair;
  Status status = Status::no_path;
  FoundPath path;

  [[nodiscard]] bool is_outdated() const { return changes_seen != shared->changes(); }

  /// Checks and stores a query, and only then drops the last search. Returns the start and the
  /// first goal, or nothing if there is no `start`, as when a search is only being prepared.
  std::optional<Query> accept(std::optional<Point> start, std::span<const Point> goals,
                              const QueryOptions& next_options) {
    require_features(shared->choice(), goals.size(), next_options);
    std::optional<Query> next;
    if (start) {
      require_valid_query(shared->grid().extent(), *start, goals, next_options);
      next = {*start, goals.front()};
    }
    occupied = occupied_cells_for(*shared, next_options, next);
    options = next_options;
    itinerary.via.assign(options.via.begin(), options.via.end());
    itinerary.goals.assign(goals.begin(), goals.end());
    itinerary.within = std::min(options.within, max_side);
    const bool leaves_wall = start && options.leave_blocked && !has_room(*shared, *start);
    itinerary.leaves_wall_of = leaves_wall ? &shared->grid() : nullptr;
    drop();  // This comes last, since the given cells may be those of the last path.
    return next;
  }

  /// Chooses a map and a solver for the query `next`, or sets `early_status` if an end is blocked.
  void select_solver(std::optional<Query> next, Wait wait) {
    const bool may_build_index = next && itinerary.leaves_wall_of == nullptr &&
                                 (!occupied.cells.empty() || !shared->is_prepared());
    early_status = may_build_index ? blocked_end(*shared, *next, occupied,
                                                 !options.partial && itinerary.has_one_end())
                                   : std::nullopt;
    if (!early_status) {
      selector.select(occupied.cells, wait == Wait::yes);
      note_selected_map();
    }
  }

  /// Has a path that leaves a wall take other units for walls too.
  void note_selected_map() {
    if (itinerary.leaves_wall_of != nullptr) {
      itinerary.leaves_wall_of = &selector.map().grid();
    }
  }

  void start(Point from, std::span<const Point> goals, const QueryOptions& next_options,
             Wait wait) {
    if (const std::optional<Query> next = accept(from, goals, next_options)) {
      begin(*next, wait);
    }
  }

  void begin(Query next, Wait wait) {
    select_solver(next, wait);
    if (!early_status) {
      repair.start(selector.solver(), next, options.partial ? PathEnd::nearest : PathEnd::goal,
                   itinerary.is_simple() ? nullptr : &itinerary);
    }
    query = next;
    status = Status::searching;
    changes_seen = shared->changes();
  }

  void drop() {
    query.reset();
    selector.reset();
    status = Status::no_path;
    repair.clear();
    path.clear();
  }

  /// Adapts the search for `asked` to a changed map. If that throws, the search is dropped.
  void catch_up(Query asked) try {
    if (early_status) {
      begin(asked, Wait::no);
      return;
    }
    const bool is_new = selector.catch_up();
    note_selected_map();
    repair.note_change(selector.solver(), is_new);
    changes_seen = shared->changes();
  } catch (...) {
    drop();
    throw;
  }

  Status keep_answer(Status outcome) {
    status = outcome;
    if (has_path(status)) {
      repair.repaired().empty() ? path.take(selector.solver())
                                : path.take(selector.solver(), repair.repaired());
    }
    if (std::isnan(path.cost()) && !options.keeps_malformed_path) {
      path.clear();
      status = Status::gave_up;
      throw Error("the plugin's path is empty, leaves the map or has a gap", ErrorKind::plugin);
    }
    return status;
  }

  /// Takes in any map changes, and returns true if the search is unfinished. Throws if none began.
  bool is_under_way() {
    if (!query) {
      throw Error("there is no search; call start first");
    }
    if (status == Status::searching && is_outdated()) {
      catch_up(*query);
    }
    status = early_status.value_or(status);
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
  const std::unique_lock lock = lock_if_single_threaded(state.shared->choice());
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
  require_smoothable(state.selector.map().choice().rules());
  if (has_path(state.status)) {
    if (state.is_outdated()) {
      throw Error("the map has changed since this path was found; search again, and then smooth");
    }
    if (state.path.blocked_cells() > 0) {
      throw Error("a path that leaves a wall cannot be smoothed", ErrorKind::unsupported);
    }
    state.path.smooth(state.selector.solver().graph(), state.itinerary.via);
  }
}

std::optional<Preparation> Search::prepare(Point from, Point to, const QueryOptions& options) {
  return prepare_nearest(from, {&to, 1}, options);
}

std::optional<Preparation> Search::prepare_nearest(Point from, std::span<const Point> goals,
                                                   const QueryOptions& options) {
  state_->select_solver(state_->accept(from, goals, options), State::Wait::yes);
  return state_->early_status ? std::nullopt
                              : std::optional(state_->selector.prepare(state_->occupied.cells));
}

Preparation Search::prepare(const QueryOptions& options) {
  state_->select_solver(state_->accept(std::nullopt, {}, options), State::Wait::yes);
  return state_->selector.prepare(state_->occupied.cells);
}

Point Search::goal() const {
  const Itinerary& itinerary = state_->itinerary;
  if (!has_path(state_->status) || itinerary.goals.size() == 1) {
    return itinerary.goals.empty() ? Point{} : itinerary.goals.front();
  }
  const Lattice& lattice = state_->selector.solver().graph().lattice();
  return std::ranges::min(itinerary.goals, {}, [&, end = state_->path.end()](Point goal) {
    const Point gap = lattice.gap(lattice.position(goal), lattice.position(end));
    return std::pair(longer_side(lattice.as_on_squares(gap)) > itinerary.within,
                     lattice.squared_length(gap));
  });
}

std::string_view Search::resolved() const { return state_->selector.resolved(); }
const std::vector<Point>& Search::path() { return state_->path.cells(); }
const std::vector<Point>& Search::turns() { return state_->path.turns(); }
const std::vector<PlanePoint>& Search::plane_path() { return state_->path.plane_points(); }
const std::vector<std::size_t>& Search::links() { return state_->path.links(); }
const std::vector<std::size_t>& Search::links_in_turns() { return state_->path.links_in_turns(); }
std::size_t Search::blocked_cells() const { return state_->path.blocked_cells(); }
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
    return "the start " + describe_lack_of_room(state.selector.map(), state.query->start);
  }
  const Itinerary& itinerary = state.itinerary;
  if (itinerary.has_one_end() && !state.occupied.goal_blockage.empty()) {
    return "the goal is taken: " + state.occupied.goal_blockage;
  }
  const auto lacks_room = [&](Point cell) {
    return !state.is_outdated() && !has_room(state.selector.map(), cell);
  };
  if (const auto cell = std::ranges::find_if(itinerary.via, lacks_room);
      cell != itinerary.via.end()) {
    return "the cell to pass " + describe_lack_of_room(state.selector.map(), *cell);
  }
  if (itinerary.has_one_end() && (is_blocked(state.status) || lacks_room(state.query->goal))) {
    return "the goal " + describe_lack_of_room(state.selector.map(), state.query->goal);
  }
  if (!is_blocked(state.status)) {
    return "";
  }
  return itinerary.within == 0
             ? "every goal is blocked"
             : concat("every cell within ", itinerary.within, " of a goal is blocked");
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
  if (state.itinerary.leaves_wall_of != nullptr) {
    return state.status == Status::no_path ? "no way out of the wall leads to the goal"
                                           : "the search has left the wall, but not found the goal";
  }
  const AlgorithmChoice& choice = state.selector.map().choice();
  const auto connects_on = [&](const PreparedMap& map) {
    return path_exists(map.grid(), choice.rules(), state.query->start, state.itinerary);
  };
  if (!state.occupied.cells.empty() && connects_on(*state.shared) &&
      !connects_on(state.selector.map())) {
    return "occupied or reserved cells bar every way";
  }
  return why_no_path(state.selector.map().grid(), choice.rules(), state.query->start,
                     state.itinerary, choice.spelling());
}

}  // namespace gridpath
