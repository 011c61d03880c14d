#include <algorithm>
#include <array>
#include <limits>

#include "algorithms/astar/solvers.hpp"
#include "grid/path.hpp"
#include "search/goal_estimate.hpp"

namespace gridpath {
namespace {

/// Runs A* with turn costs, waypoints or several goals. A node is a cell and, if turns have a cost,
/// the heading in which it was reached. Each leg between waypoints is a search of its own, which
/// starts from every heading at its first cell that may still be part of the cheapest path.
///
/// A path that leaves a wall is searched a layer at a time: the search enters one more cell of the
/// wall only when it has run out of other nodes.
class GeneralAstar final : public Solver {
 public:
  GeneralAstar(const MoveGraph& graph, const LiveRegions* regions, SearchOrder order)
      : Solver(graph, regions, {.partial = true, .clears = true}),
        order_(order),
        estimate_(graph),
        turn_cost_(graph.turn_cost()),
        headings_(turn_cost_ > 0 ? std::bit_width(graph.lattice().headings().bits) : 1),
        costs_(graph.extent().cell_count() * headings_),
        parents_(costs_.size()),
        marks_(graph.extent().cell_count()),
        touched_(marks_.size()) {}

 private:
  /// Records the cell from which a node was reached, and the heading in which that was.
  struct Parent {
    std::uint32_t cell : 28;
    std::uint32_t heading : 3;
    std::uint32_t is_root : 1;
  };
  static_assert(Extent{max_side, max_side}.cell_count() <= 1 << 28);

  /// This is a step deeper into a wall, which waits until no other node is left.
  struct DeeperStep {
    Step step;
    double cost;
    Parent parent;
  };

  /// Records in which headings a cell has been reached, and in which it has been closed.
  struct Marks {
    DirectionSet reached;
    DirectionSet closed;
  };

  /// Describes the cheapest path that reaches a waypoint in one heading.
  struct Arrival {
    double cost = wall;
    /// The cells from the previous waypoint are a range of `stored_`; `root` is the heading there.
    std::size_t first = 0;
    std::size_t count = 0;
    Direction root = north;
  };

  [[nodiscard]] std::span<const Point> via() const {
    return itinerary() == nullptr ? std::span<const Point>() : itinerary()->via;
  }
  [[nodiscard]] bool is_last_leg() const { return legs_.size() == via().size(); }
  [[nodiscard]] std::size_t node_of(CellIndex cell, Direction heading) const {
    return (cell * headings_) + heading;
  }

  Status check_itinerary() override { return check_goals(estimate_.goals()); }

  [[nodiscard]] int goal_distance(Point at) const override {
    if (itinerary() == nullptr) {
      return Solver::goal_distance(at);
    }
    return graph().open().test(at) ? estimate_.goals().squared_distance(at)
                                   : std::numeric_limits<int>::max();
  }

  double cost_to(Point end) override {
    return leaves_wall() ? costs_[node_of(graph().extent().index_of(end), best_heading_at(end))]
                         : Solver::cost_to(end);
  }

  double found_cost() override {
    if (!leaves_wall()) {
      return Solver::found_cost();
    }
    return path(PathForm::turns).size() > 1 ? cost_to(query().goal) : 0;
  }

  [[nodiscard]] double least_cost_to(Point at) const override {
    return order_.ignore_cost ? wall : last_key_ - estimate_(at);
  }

  bool clear(OverheadBudget& overhead) override {
    const std::size_t count = overhead.take_entries(touched_count_);
    touched_count_ -= count;
    for (const CellIndex cell : std::span(touched_.data() + touched_count_, count)) {
      marks_[cell] = {};
    }
    return touched_count_ == 0;
  }

  void begin() override {
    has_left_wall_ = false;
    legs_.clear();
    stored_.clear();
    arrivals_.fill({.cost = 0});  // The first step is free in any direction.
    begin_leg(query().start);
  }

  void begin_leg(Point from) {
    last_key_ = 0;
    open_.clear();
    deeper_.clear();
    if (!is_last_leg()) {
      estimate_.aim(order_, Flow::to, from, via().subspan(legs_.size(), 1));
    } else if (itinerary() != nullptr) {
      estimate_.aim(order_, Flow::to, from, itinerary()->goals, itinerary()->within);
    } else {
      estimate_.aim(order_, Flow::to, from, std::array{query().goal});
    }
    for (std::size_t heading = 0; heading < headings_; ++heading) {
      if (const double cost = arrivals_[heading].cost; cost < wall) {
        reach(from, static_cast<Direction>(heading), cost,
              parent_at(graph().extent().index_of(from), north, true));
      }
    }
    arrivals_.fill({});
    deadline_ = wall;
  }

  Status search(std::uint64_t budget) override {
    OverheadBudget overhead(budget);
    while (budget > 0) {
      if (deadline_ < wall && (open_.empty() || open_.least_key() >= key_of(deadline_))) {
        if (!clear(overhead)) {
          return Status::searching;
        }
        legs_.push_back(arrivals_);
        begin_leg(via()[legs_.size() - 1]);
      }
      if (open_.empty() && !go_deeper()) {
        return Status::no_path;
      }
      const OpenEntry entry = open_.pop();
      const auto heading = static_cast<Direction>(entry.note);
      if (marks_[graph().extent().index_of(entry.at)].closed.has(heading)) {
        continue;
      }
      --budget;
      ++mutable_counters().expanded;
      last_key_ = std::bit_cast<double>(entry.key);
      note_expanded(entry.at);
      if (estimate_.goals().contains(entry.at) && graph().open().test(entry.at)) {
        if (is_last_leg()) {
          end_at(entry.at);
          return Status::found;
        }
        arrive(entry, heading);
      }
      expand(entry.at, heading);
    }
    return Status::searching;
  }

  /// Records a path that reaches the next waypoint in `heading`. The search for that waypoint ends
  /// once g + h has risen by one turn cost, since a dearer arrival gains nothing afterwards.
  void arrive(const OpenEntry& entry, Direction heading) {
    Arrival& arrival = arrivals_[heading];
    arrival.cost = costs_[node_of(graph().extent().index_of(entry.at), heading)];
    arrival.first = stored_.size();
    arrival.root = trace(entry.at, heading, [this](Point turn) { stored_.push_back(turn); });
    arrival.count = stored_.size() - arrival.first;
    deadline_ =
        std::min(deadline_, order_.ignore_cost ? 0 : std::bit_cast<double>(entry.key) + turn_cost_);
  }

  /// Expands a cell in one heading. Only the first heading expanded, the cheapest, may also turn.
  GRIDPATH_FLATTEN void expand(Point from, Direction heading) {
    const CellIndex cell = graph().extent().index_of(from);
    const bool may_turn = marks_[cell].closed.empty();
    marks_[cell].closed.add(heading);
    const double so_far = costs_[node_of(cell, heading)];
    const Parent parent = parent_at(cell, heading, false);
    if (graph().is_regular() && !leaves_wall()) [[likely]] {
      for (const Direction direction :
           graph().moves(cell) & (may_turn ? all_directions : DirectionSet::of(heading))) {
        const double cost =
            so_far + graph().step_cost(cell, direction) + (direction == heading ? 0 : turn_cost_);
        reach(from + step(direction), headings_ == 1 ? north : direction, cost, parent);
      }
    } else {
      expand_on_any_graph(from, heading, may_turn);
    }
  }

  GRIDPATH_NOINLINE void expand_on_any_graph(Point from, Direction heading, bool may_turn) {
    const CellIndex cell = graph().extent().index_of(from);
    const double so_far = costs_[node_of(cell, heading)];
    const Parent parent = parent_at(cell, heading, false);
    const auto cost_after = [&](const Step& next) {
      return so_far + next.cost + (next.heading.value_or(heading) == heading ? 0 : turn_cost_);
    };
    if (!leaves_wall() || graph().open().test(from)) {
      has_left_wall_ = true;
      const auto offer = [&](const Step& next) { take(next, cost_after(next), parent); };
      if (may_turn) {
        graph().for_each_step(from, Flow::from, offer);
      } else if (const std::optional<Step> ahead = graph().step_in(from, heading)) {
        offer(*ahead);
      }
      return;
    }
    for (const Direction way : graph().lattice().headings()) {
      if (const std::optional<Step> next = graph().step_from_wall(from, way);
          next && graph().open().test(next->to)) {
        take(*next, cost_after(*next), parent);
      } else if (next && may_go_deeper(from, next->to)) {
        deeper_.push_back({*next, cost_after(*next), parent});
      }
    }
  }

  /// True unless the cell `to` is in this layer or an earlier one, or the step leads from a wall's
  /// margin into the wall.
  [[nodiscard]] bool may_go_deeper(Point from, Point to) const {
    const auto covers_wall = [this](Point corner) {
      return any_point_of(square_at(corner, graph().rules().unit_size), [this](Point cell) {
        return !itinerary()->leaves_wall_of->is_free(cell);
      });
    };
    return marks_[graph().extent().index_of(to)].reached.empty() &&
           (!has_radius(graph().rules()) || covers_wall(from) || !covers_wall(to));
  }

  /// Opens the next layer of the wall, and returns false if there is none. A partial path does not
  /// look past the first layer from which it has got out.
  bool go_deeper() {
    if (path_end() == PathEnd::goal || !has_left_wall_) {
      for (const DeeperStep& next : deeper_) {
        take(next.step, next.cost, next.parent);
      }
    }
    deeper_.clear();
    return !open_.empty();
  }

  /// Reaches the end of a step. After a link, the unit may leave in any heading without a turn.
  void take(const Step& next, double cost, Parent parent) {
    if (headings_ == 1 || next.heading) {
      reach(next.to, headings_ == 1 ? north : next.heading.value_or(north), cost, parent);
      return;
    }
    for (const Direction heading : graph().lattice().headings()) {
      reach(next.to, heading, cost, parent);
    }
  }

  static Parent parent_at(CellIndex cell, Direction heading, bool is_root) {
    return {cell & ((1U << 28) - 1), heading & 7U, is_root ? 1U : 0U};
  }

  void reach(Point at, Direction heading, double cost, Parent parent) {
    const CellIndex cell = graph().extent().index_of(at);
    const std::size_t node = node_of(cell, heading);
    Marks& marks = marks_[cell];
    if (marks.closed.has(heading) || (marks.reached.has(heading) && cost >= costs_[node])) {
      return;
    }
    if (marks.reached.empty()) {
      touched_[touched_count_++] = cell;
    }
    marks.reached.add(heading);
    costs_[node] = cost;
    parents_[node] = parent;
    // A wall may cost less than any ground, so the heuristic could overestimate there.
    const double rest = leaves_wall() && !graph().open().test(at) ? 0 : estimate_(at);
    open_.push({key_of((order_.ignore_cost ? 0 : cost) + rest), pack(at), heading});
    ++mutable_counters().generated;
    if (is_watched()) {
      note_reached(at, graph().extent().point_at(parent.cell), cost, rest);
    }
  }

  /// Visits `at` and each earlier cell of the path that reaches it in `heading`, back to
  /// the last waypoint or the start. Returns the heading there.
  template <class Visit>
  Direction trace(Point at, Direction heading, Visit visit) const {
    for (visit(at);; visit(at)) {
      const Parent parent = parents_[node_of(graph().extent().index_of(at), heading)];
      if (parent.is_root != 0) {
        return heading;
      }
      at = graph().extent().point_at(parent.cell);
      heading = static_cast<Direction>(parent.heading);
    }
  }

  [[nodiscard]] Direction best_heading_at(Point at) const {
    const CellIndex cell = graph().extent().index_of(at);
    Direction heading = *marks_[cell].reached.begin();
    for (const Direction other : marks_[cell].reached) {
      heading = costs_[node_of(cell, other)] < costs_[node_of(cell, heading)] ? other : heading;
    }
    return heading;
  }

  void write_turns(Path& turns) override {
    Direction heading = trace(query().goal, best_heading_at(query().goal),
                              [&](Point cell) { graph().extend(turns, cell); });
    for (std::size_t leg = legs_.size(); leg-- > 0;) {
      const Arrival& arrival = legs_[leg][heading];
      for (const Point turn : std::span(stored_).subspan(arrival.first, arrival.count)) {
        graph().extend(turns, turn);
      }
      heading = arrival.root;
    }
    turns.reverse();
  }

  SearchOrder order_;
  GoalEstimate estimate_;
  double turn_cost_;
  std::size_t headings_;
  PageArray<double> costs_;
  PageArray<Parent> parents_;
  PageArray<Marks> marks_;
  PageArray<CellIndex> touched_;
  std::size_t touched_count_ = 0;
  HeapQueue open_;
  double last_key_ = 0;

  std::vector<DeeperStep> deeper_;
  bool has_left_wall_ = false;
  /// The search for a waypoint ends when g + h reaches this. It is infinite until one is found.
  double deadline_ = wall;
  std::array<Arrival, 8> arrivals_;
  /// For each waypoint passed so far, this holds the cheapest path to it in each heading.
  std::vector<std::array<Arrival, 8>> legs_;
  std::vector<Point> stored_;
};

}  // namespace

std::unique_ptr<Solver> make_general_astar(const MoveGraph& graph, const LiveRegions* regions,
                                           SearchOrder order) {
  return std::make_unique<GeneralAstar>(graph, regions, order);
}

}  // namespace gridpath
