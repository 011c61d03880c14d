#include <algorithm>
#include <array>

#include "algorithms/astar/solvers.hpp"
#include "grid/path.hpp"
#include "search/goal_tree.hpp"

namespace gridpath {
namespace {

/// Runs A* with turn costs, waypoints or several goals. A node is a cell and, if turns have a cost,
/// the heading in which it was reached. Each leg between waypoints is a search of its own, which
/// starts from every heading at its first cell that may still be part of the cheapest path.
class GeneralAstar final : public Solver {
 public:
  GeneralAstar(const MoveGraph& graph, const LiveRegions* regions, SearchOrder order)
      : Solver(graph, regions, {.partial = true, .clears = true}),
        order_(order),
        estimate_(TerrainCosts::heuristic_for(graph, order)),
        turn_cost_(graph.turn_cost()),
        headings_(turn_cost_ > 0 ? count_of(graph.connectivity()) : 1),
        costs_(graph.extent().cell_count() * headings_),
        links_(costs_.size()),
        marks_(graph.extent().cell_count()),
        touched_(marks_.size()) {}

 private:
  /// Records the step by which a node was reached, and the heading before that step.
  struct Link {
    std::uint8_t arrival : 3;
    std::uint8_t heading_before : 3;
    std::uint8_t is_root : 1;
  };

  /// Records in which headings a cell has been reached, and in which it has been closed.
  struct Marks {
    DirectionSet reached;
    DirectionSet closed;
  };

  /// Describes the cheapest path that reaches a waypoint in one heading.
  struct Arrival {
    double cost = wall;
    /// The turns from the previous waypoint are a range of `stored_`; `root` is the heading there.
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

  Status check_itinerary() override { return check_goals(targets_); }

  [[nodiscard]] int goal_distance(Point at) const override {
    return itinerary() == nullptr ? squared_length(asked_goal() - at)
                                  : static_cast<int>(targets_.least(at, squared_length));
  }

  [[nodiscard]] double least_cost_to(Point at) const override {
    return order_.ignore_cost ? wall : last_key_ - targets_.least(at, estimate_);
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
    estimate_ = TerrainCosts::heuristic_for(graph(), order_);
    legs_.clear();
    stored_.clear();
    arrivals_.fill({.cost = 0});  // The first step is free in any direction.
    begin_leg(query().start);
  }

  void begin_leg(Point from) {
    last_key_ = 0;
    open_.clear();
    if (!is_last_leg()) {
      targets_.assign(via().subspan(legs_.size(), 1), 0);
    } else if (itinerary() != nullptr) {
      targets_.assign(itinerary()->goals, itinerary()->within);
    } else {
      targets_.assign(std::array{query().goal}, 0);
    }
    for (std::size_t heading = 0; heading < headings_; ++heading) {
      if (const double cost = arrivals_[heading].cost; cost < wall) {
        reach(from, static_cast<Direction>(heading), cost, {.is_root = 1});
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
      if (open_.empty()) {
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
      if (targets_.contains(entry.at)) {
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
  void expand(Point from, Direction heading) {
    const CellIndex cell = graph().extent().index_of(from);
    const DirectionSet allowed =
        marks_[cell].closed.empty() ? all_directions : DirectionSet::of(heading);
    marks_[cell].closed.add(heading);
    const double so_far = costs_[node_of(cell, heading)];
    for (const Direction direction : graph().moves(cell) & allowed) {
      const double cost =
          so_far + graph().step_cost(cell, direction) + (direction == heading ? 0 : turn_cost_);
      reach(from + step(direction), headings_ == 1 ? north : direction, cost,
            {static_cast<std::uint8_t>(direction & 7), static_cast<std::uint8_t>(heading & 7), 0});
    }
  }

  void reach(Point at, Direction heading, double cost, Link link) {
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
    links_[node] = link;
    const double rest = targets_.least(at, estimate_);
    open_.push({key_of((order_.ignore_cost ? 0 : cost) + rest), pack(at), heading});
    ++mutable_counters().generated;
    if (is_watched()) {
      note_reached(at, link.is_root != 0 ? at : at - step(static_cast<Direction>(link.arrival)),
                   cost, rest);
    }
  }

  /// Visits `at` and each earlier turning point of the path that reaches it in `heading`, back to
  /// the last waypoint or the start. Returns the heading there.
  template <class Visit>
  Direction trace(Point at, Direction heading, Visit visit) const {
    for (Point last_step;; at = at - last_step) {
      const Link link = links_[node_of(graph().extent().index_of(at), heading)];
      if (link.is_root != 0) {
        visit(at);
        return heading;
      }
      if (const Point arrival = step(static_cast<Direction>(link.arrival));
          std::exchange(last_step, arrival) != arrival) {
        visit(at);
      }
      heading = static_cast<Direction>(link.heading_before);
    }
  }

  void write_turns(Path& turns) override {
    const CellIndex end = graph().extent().index_of(query().goal);
    Direction heading = *marks_[end].reached.begin();
    for (const Direction other : marks_[end].reached) {
      heading = costs_[node_of(end, other)] < costs_[node_of(end, heading)] ? other : heading;
    }
    heading = trace(query().goal, heading, [&](Point turn) { turns.add_leg_to(turn); });
    for (std::size_t leg = legs_.size(); leg-- > 0;) {
      const Arrival& arrival = legs_[leg][heading];
      for (const Point turn : std::span(stored_).subspan(arrival.first, arrival.count)) {
        turns.add_leg_to(turn);
      }
      heading = arrival.root;
    }
    turns.reverse();
  }

  SearchOrder order_;
  HeuristicFunction<double> estimate_;
  double turn_cost_;
  std::size_t headings_;
  PageArray<double> costs_;
  PageArray<Link> links_;
  PageArray<Marks> marks_;
  PageArray<CellIndex> touched_;
  std::size_t touched_count_ = 0;
  HeapQueue open_;
  double last_key_ = 0;

  GoalTree targets_;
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
