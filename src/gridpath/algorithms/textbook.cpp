#include "gridpath/algorithms/textbook.hpp"

#include <algorithm>
#include <functional>

#include "gridpath/algorithms/online.hpp"
#include "gridpath/search/heuristic.hpp"
#include "gridpath/search/trace_back.hpp"
#include "gridpath/support/binary_heap.hpp"

namespace gridpath {
namespace {

class TextbookSolver final : public Solver {
 public:
  explicit TextbookSolver(const OnlineIndex& index)
      : Solver(index.graph(), &index.regions(), {.partial = true}) {}

 private:
  struct Open {
    double estimate;
    Point at;

    bool operator>(const Open& other) const { return estimate > other.estimate; }
  };

  void begin() override {
    const std::size_t cells = graph().extent().cell_count();
    costs_.assign(cells, wall);
    arrivals_.assign(cells, north);
    closed_.assign(cells, 0);
    open_.clear();
    reach(query().start, query().start, 0);
  }

  Status search(std::uint64_t budget) override {
    while (budget > 0 && !open_.empty()) {
      const Point at = open_.top().at;
      open_.pop();
      if (std::exchange(closed_[place_of(at)], 1) != 0) {
        continue;
      }
      --budget;
      ++tally().expanded;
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
      const double cost = costs_[place_of(at)] + graph().step_cost(at, next);
      if (closed_[place_of(next)] == 0 && cost < costs_[place_of(next)]) {
        arrivals_[place_of(next)] = direction;
        reach(next, at, cost);
      }
    }
  }

  void reach(Point at, Point parent, double cost) {
    const double straight = graph().cheapest_cost();
    const double rest = Estimator(tightest_heuristic(graph().rules().moves), straight,
                                  straight * graph().rules().diagonal_cost)(query().goal - at);
    costs_[place_of(at)] = cost;
    open_.push({cost + rest, at});
    ++tally().generated;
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
};

void configure_textbook(const Arguments&, Rules rules, Setup& setup) {
  setup.route_order = {tightest_heuristic(rules.moves)};
  search_online(setup,
                [](const OnlineIndex& index) { return std::make_unique<TextbookSolver>(index); });
}

}  // namespace

Algorithm textbook_algorithm() {
  return {.name = "textbook",
          .summary = "plain A*, the baseline of papers; shortest",
          .support = {.turn_cost = true},
          .features = {Feature::slice, Feature::partial, Feature::trace, Feature::update,
                       Feature::goals},
          .configure = configure_textbook};
}

}  // namespace gridpath
