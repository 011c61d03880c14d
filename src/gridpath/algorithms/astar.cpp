#include "gridpath/algorithms/astar.hpp"

#include "gridpath/algorithms/arguments.hpp"
#include "gridpath/algorithms/bidirectional.hpp"
#include "gridpath/algorithms/online.hpp"
#include "gridpath/algorithms/step_search.hpp"

namespace gridpath {
namespace {

constexpr double max_weight = 1e6;

constexpr Parameter heuristic_parameter{"heuristic", "auto",
                                        "auto, manhattan, octile, euclidean, chebyshev or zero"};
constexpr Parameter weight_parameter{
    "weight", "1", "multiplies the heuristic; paths cost at most this many times the shortest"};

Heuristic read_heuristic(const Arguments& arguments, Moves moves) {
  const auto heuristic = named_argument<Heuristic>(arguments, "heuristic");
  return heuristic == Heuristic::automatic ? tightest_heuristic(moves) : heuristic;
}

void search_in(SearchOrder order, Setup& setup) {
  search_online(setup,
                [order](const OnlineIndex& index) { return make_step_solver(index, order); });
}

void set_promise(SearchOrder order, Rules rules, Setup& setup) {
  if (overestimates(order.heuristic, rules.moves)) {
    setup.promise.quality = Quality::none;
    setup.warnings.push_back(concat("the ", name_of(order.heuristic),
                                    " heuristic overestimates with 8 moves, so ", setup.resolved,
                                    " finds a path that may not be the shortest"));
  } else if (order.weight > 1) {
    setup.promise = {.quality = Quality::bounded, .bound = order.weight};
  }
}

void configure_astar(const Arguments& arguments, Rules rules, Setup& setup) {
  const SearchOrder order{.heuristic = read_heuristic(arguments, rules.moves),
                          .weight = number_argument(arguments, "weight", 1.0, max_weight)};
  set_promise(order, rules, setup);
  search_in(order, setup);
}

void configure_bidirectional(const Arguments& arguments, Rules rules, Setup& setup) {
  const SearchOrder order{.heuristic = read_heuristic(arguments, rules.moves)};
  set_promise(order, rules, setup);
  search_online(
      setup, [order](const OnlineIndex& index) { return make_bidirectional_solver(index, order); });
}

void configure_dijkstra(const Arguments&, Rules, Setup& setup) {
  search_in({.heuristic = Heuristic::zero}, setup);
}

void configure_greedy(const Arguments& arguments, Rules rules, Setup& setup) {
  search_in({.heuristic = read_heuristic(arguments, rules.moves), .ignore_cost = true}, setup);
}

}  // namespace

Algorithm astar_algorithm() {
  return {.name = "astar",
          .summary = "A*; shortest, or within weight times shortest",
          .features = {Feature::slice, Feature::partial, Feature::trace, Feature::update},
          .parameters = {heuristic_parameter, weight_parameter},
          .configure = configure_astar};
}

Algorithm dijkstra_algorithm() {
  return {.name = "dijkstra",
          .summary = "uniform-cost search; shortest, with no heuristic",
          .features = {Feature::slice, Feature::partial, Feature::trace, Feature::update},
          .configure = configure_dijkstra};
}

Algorithm greedy_algorithm() {
  return {.name = "greedy",
          .summary = "best-first toward the goal; finds a path if one exists",
          .promise = {.quality = Quality::none},
          .features = {Feature::slice, Feature::partial, Feature::trace, Feature::update},
          .parameters = {heuristic_parameter},
          .configure = configure_greedy};
}

Algorithm bidirectional_algorithm() {
  return {.name = "bidirectional",
          .summary = "A* from both ends; shortest",
          .features = {Feature::slice, Feature::trace, Feature::update},
          .parameters = {heuristic_parameter},
          .configure = configure_bidirectional};
}

}  // namespace gridpath
