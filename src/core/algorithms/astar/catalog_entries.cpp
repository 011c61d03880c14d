// This file has the catalog's entries for A* and its variants. A* (Hart, Nilsson and Raphael, 1968)
// expands the node with the least g + weight * h. With a consistent heuristic its path is shortest,
// or within `weight` times that, without reopening. Dijkstra's algorithm (1959) has h = 0. Greedy
// best-first search orders by h alone, and finds some path whenever there is one.

#include "algorithms/astar/landmarks.hpp"
#include "algorithms/astar/solvers.hpp"
#include "algorithms/common/algorithm.hpp"
#include "algorithms/common/entries.hpp"

namespace gridpath {
namespace {

constexpr double max_weight = 1e6;

constexpr Parameter heuristic_parameter{"heuristic", "auto",
                                        "auto, manhattan, octile, euclidean, chebyshev or zero"};
constexpr Parameter weight_parameter{
    "weight", "1", "multiplies the heuristic; paths cost at most this many times the shortest"};

constexpr Parameter landmarks_parameter{
    "landmarks", "0", "far cells, up to 64, whose stored costs sharpen the heuristic"};
constexpr Parameter ties_parameter{"ties", "deep", "deep, shallow or fifo"};

class LandmarkIndex final : public OnlineIndex {
 public:
  LandmarkIndex(const Grid& grid, Rules rules, SearchOrder order, int count, const Job& job)
      : OnlineIndex(grid, rules), order_(order), count_(count), landmarks_(graph(), count, job) {}

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return make_terrain_astar(*this, order_, &landmarks_);
  }

  void update(const Grid& grid, std::span<const Area> changed) override {
    for (const Area area : changed) {
      update_graph(grid, area);
    }
    for (const Area area : changed) {
      landmarks_.repair(graph().affected_by(area));
    }
  }

  void refresh(const Job& job) override {
    OnlineIndex::refresh(job);
    landmarks_ = Landmarks(graph(), count_, job);
  }

 private:
  [[nodiscard]] std::size_t table_bytes() const override { return landmarks_.bytes(); }

  SearchOrder order_;
  int count_;
  Landmarks landmarks_;
};

Heuristic read_heuristic(const Arguments& arguments, Moves moves) {
  const auto heuristic = named_argument<Heuristic>(arguments, "heuristic");
  return heuristic == Heuristic::automatic ? tightest_heuristic(moves) : heuristic;
}

void search_in(SearchOrder order, AlgorithmSetup& setup) {
  setup.astar_order = order;
  search_online(setup,
                [order](const OnlineIndex& index) { return make_astar_solver(index, order); });
}

void set_promise(SearchOrder order, Rules rules, AlgorithmSetup& setup) {
  if (overestimates(order.heuristic, rules.moves) && !is_hexagonal(rules.topology)) {
    setup.promise.quality = Quality::none;
    setup.warnings.push_back(concat("the ", name_of(order.heuristic),
                                    " heuristic overestimates with 8 moves, so ", setup.resolved,
                                    " finds a path that may not be the shortest"));
  } else if (order.weight > 1) {
    setup.promise = {.quality = Quality::bounded, .bound = order.weight};
  }
}

void configure_astar(const Arguments& arguments, Rules rules, AlgorithmSetup& setup) {
  const SearchOrder order{.heuristic = read_heuristic(arguments, rules.moves),
                          .weight = number_argument(arguments, "weight", 1.0, max_weight),
                          .ties = named_argument<Ties>(arguments, "ties")};
  set_promise(order, rules, setup);
  search_in(order, setup);
  if (const int count = number_argument(arguments, "landmarks", 0, Landmarks::most); count > 0) {
    setup.support = on_terrain().with("turn_cost");
    setup.build = [order, count](const Grid& grid, Rules under, const Job& job) {
      return std::make_unique<LandmarkIndex>(grid, under, order, count, job);
    };
  }
}

void configure_bidirectional(const Arguments& arguments, Rules rules, AlgorithmSetup& setup) {
  const SearchOrder order{.heuristic = read_heuristic(arguments, rules.moves)};
  set_promise(order, rules, setup);
  search_online(
      setup, [order](const OnlineIndex& index) { return make_bidirectional_solver(index, order); });
}

void configure_dijkstra(const Arguments&, Rules, AlgorithmSetup& setup) {
  search_in({.heuristic = Heuristic::zero}, setup);
}

void configure_greedy(const Arguments& arguments, Rules rules, AlgorithmSetup& setup) {
  search_in({.heuristic = read_heuristic(arguments, rules.moves), .ignore_cost = true}, setup);
}

}  // namespace

Algorithm astar_algorithm() {
  return {
      .name = "astar",
      .summary = "A*; shortest, or within weight times shortest",
      .support = on_any_graph().with("turn_cost"),
      .features = {Feature::slice, Feature::partial, Feature::trace, Feature::update,
                   Feature::goals},
      .parameters = {heuristic_parameter, weight_parameter, landmarks_parameter, ties_parameter},
      .configure = configure_astar};
}

Algorithm dijkstra_algorithm() {
  return {.name = "dijkstra",
          .summary = "uniform-cost search; shortest, with no heuristic",
          .support = on_any_graph().with("turn_cost"),
          .features = {Feature::slice, Feature::partial, Feature::trace, Feature::update,
                       Feature::goals},
          .configure = configure_dijkstra};
}

Algorithm greedy_algorithm() {
  return {.name = "greedy",
          .summary = "best-first toward the goal; finds a path if one exists",
          .promise = {.quality = Quality::none},
          .support = on_any_graph().with("turn_cost"),
          .features = {Feature::slice, Feature::partial, Feature::trace, Feature::update,
                       Feature::goals},
          .parameters = {heuristic_parameter},
          .configure = configure_greedy};
}

Algorithm bidirectional_algorithm() {
  return {.name = "bidirectional",
          .summary = "A* from both ends; shortest",
          .support = on_any_graph(),
          .features = {Feature::slice, Feature::trace, Feature::update},
          .parameters = {heuristic_parameter},
          .configure = configure_bidirectional};
}

}  // namespace gridpath
