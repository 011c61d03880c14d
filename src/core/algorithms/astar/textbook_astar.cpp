// This is A* as papers write it for their baseline: a binary heap, doubles, all of a cell's
// neighbours, and arrays that are cleared for each query.

#include <algorithm>
#include <functional>

#include "algorithms/common/algorithm.hpp"
#include "algorithms/common/entries.hpp"
#include "grid/path.hpp"
#include "search/heuristic.hpp"
#include "support/binary_heap.hpp"

namespace gridpath {
namespace {

class TextbookSolver final : public Solver {
 public:
  explicit TextbookSolver(const OnlineIndex& index)
      : Solver(index.graph(), &index.regions(), {.partial = true, .clears = true}) {
    costs_.reserve(graph().extent().cell_count());
    arrivals_.reserve(graph().extent().cell_count());
    closed_.reserve(graph().extent().cell_count());
  }

 private:
  struct Open {
    double estimate;
    Point at;

    bool operator>(const Open& other) const { return estimate > other.estimate; }
  };

  bool clear(OverheadBudget& overhead) override {
    if (std::exchange(is_used_, false)) {
      costs_.clear();
      arrivals_.clear();
      closed_.clear();
    }
    const std::size_t cells = graph().extent().cell_count();
    const std::size_t size = costs_.size() + overhead.take_entries(cells - costs_.size());
    costs_.resize(size, wall);
    arrivals_.resize(size, north);
    closed_.resize(size, 0);
    return size == cells;
  }

  void begin() override {
    is_used_ = true;
    last_estimate_ = 0;
    open_.clear();
    reach(query().start, query().start, 0);
  }

  Status search(std::uint64_t budget) override {
    while (budget > 0 && !open_.empty()) {
      const auto [estimate, at] = open_.top();
      open_.pop();
      if (std::exchange(closed_[place_of(at)], 1) != 0) {
        continue;
      }
      --budget;
      ++mutable_counters().expanded;
      last_estimate_ = estimate;
      note_expanded(at);
      if (at == query().goal) {
        return Status::found;
      }
      expand(at);
    }
    return budget > 0 ? Status::no_path : Status::searching;
  }

  void expand(Point at) {
    for (const Direction direction : graph().moves(at)) {
      const Point next = at + step(direction);
      const double cost = costs_[place_of(at)] + graph().exact_step_cost(at, next);
      if (closed_[place_of(next)] == 0 && cost < costs_[place_of(next)]) {
        arrivals_[place_of(next)] = direction;
        reach(next, at, cost);
      }
    }
  }

  [[nodiscard]] double rest_from(Point at) const {
    const double straight = graph().cheapest_cost();
    return HeuristicFunction(tightest_heuristic(graph().connectivity()), straight,
                             straight * graph().exact_length_of(north_east))(query().goal - at);
  }

  [[nodiscard]] double least_cost_to(Point at) const override {
    return last_estimate_ - rest_from(at);
  }

  void reach(Point at, Point parent, double cost) {
    const double rest = rest_from(at);
    costs_[place_of(at)] = cost;
    open_.push({cost + rest, at});
    ++mutable_counters().generated;
    if (is_watched()) {
      note_reached(at, parent, cost, rest);
    }
  }

  void write_turns(Path& turns) override {
    trace_back(query(), [this](Point at) { return arrivals_[place_of(at)]; }, turns);
  }

  [[nodiscard]] CellIndex place_of(Point at) const { return graph().extent().index_of(at); }

  std::vector<double> costs_;
  std::vector<Direction> arrivals_;
  std::vector<std::uint8_t> closed_;
  BinaryHeap<Open, std::greater<>> open_;
  bool is_used_ = false;
  double last_estimate_ = 0;
};

void configure_textbook(const Arguments&, Rules rules, AlgorithmSetup& setup) {
  setup.astar_order = {tightest_heuristic(rules.moves)};
  search_online(setup,
                [](const OnlineIndex& index) { return std::make_unique<TextbookSolver>(index); });
}

}  // namespace

Algorithm textbook_algorithm() {
  return {.name = "textbook",
          .summary = "plain A*, the baseline of papers; shortest",
          .support = on_slopes().with("turn_cost"),
          .features = {Feature::slice, Feature::partial, Feature::trace, Feature::update,
                       Feature::goals},
          .configure = configure_textbook};
}

}  // namespace gridpath
