#include "algorithms/catalog.hpp"

#include <algorithm>

#include "algorithms/anyangle/anyangle.hpp"
#include "algorithms/anyangle/anyangle_hub.hpp"
#include "algorithms/astar/catalog_entries.hpp"
#include "algorithms/astar/textbook_astar.hpp"
#include "algorithms/bfs.hpp"
#include "algorithms/cpd/cpd.hpp"
#include "algorithms/crash/crash.hpp"
#include "algorithms/field_algorithm.hpp"
#include "algorithms/host.hpp"
#include "algorithms/hpa/hpa.hpp"
#include "algorithms/hub/corners/hub.hpp"
#include "algorithms/jps/jps.hpp"
#include "algorithms/jps/jps_plus.hpp"
#include "algorithms/midpoint.hpp"
#include "algorithms/theta.hpp"
#include "gridpath/error.hpp"
#include "support/message.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

const Algorithm& pick_automatically(Rules rules, bool has_costs, std::span<const Feature> needs) {
  const Algorithm& jps = find_algorithm("jps");
  const bool applies = !unsupported(jps.support, rules, has_costs, spell_as_member) &&
                       std::ranges::all_of(needs, [&](Feature need) { return jps.has(need); });
  return applies ? jps : find_algorithm("astar");
}

Algorithm automatic_algorithm() {
  return {.name = "auto",
          .summary = "jps where it applies, otherwise astar",
          .support = {.turn_cost = true},
          .features = {Feature::slice, Feature::partial, Feature::trace, Feature::update,
                       Feature::goals},
          .delegate = pick_automatically};
}

std::vector<Algorithm> make_catalog() {
  std::vector algorithms{automatic_algorithm(), bfs_algorithm(),      dijkstra_algorithm(),
                         astar_algorithm(),     greedy_algorithm(),   bidirectional_algorithm(),
                         jps_algorithm(),       jps_plus_algorithm(), hub_algorithm(),
                         cpd_algorithm(),       hpa_algorithm(),      theta_algorithm(),
                         crash_algorithm(),     midpoint_algorithm(), textbook_algorithm(),
                         field_algorithm(),     anyangle_algorithm(), anyangle_hub_algorithm()};
  std::ranges::copy(hosted_algorithms(), std::back_inserter(algorithms));
  return algorithms;
}

}  // namespace

std::span<const Algorithm> catalog() {
  static const std::vector<Algorithm> algorithms = make_catalog();
  return algorithms;
}

const Algorithm& find_algorithm(std::string_view name) {
  std::vector<std::string_view> known;
  for (const Algorithm& algorithm : catalog()) {
    if (algorithm.name == name) {
      return algorithm;
    }
    known.push_back(algorithm.name);
  }
  throw Error(concat("unknown algorithm ", quote(name), "; the known ones are ", listed(known)));
}

std::optional<std::string> unsupported(const Support& support, Rules rules, bool has_costs,
                                       Spelling spell) {
  if (std::ranges::count(support.moves, rules.moves) == 0) {
    return spell("moves", name_of(rules.moves));
  }
  if (rules.moves == Moves::eight && std::ranges::count(support.corners, rules.corners) == 0) {
    return spell("corners", name_of(rules.corners));
  }
  if (std::ranges::count(support.anchors, rules.anchor) == 0) {
    return spell("anchor", name_of(rules.anchor));
  }
  if (rules.turn_cost > 0 && !support.turn_cost) {
    return spell("turn_cost", "");
  }
  if (has_diagonal_cost(rules) && !(support.costs && support.diagonal_cost)) {
    return spell("diagonal_cost", "");
  }
  if (has_clearance(rules) && !support.costs) {
    return spell("clearance", "");
  }
  if (has_costs && !support.costs) {
    return "a map with terrain costs";
  }
  if ((has_costs || has_clearance(rules)) &&
      std::ranges::count(support.step_costs, rules.step_cost) == 0) {
    return spell("step_cost", name_of(rules.step_cost));
  }
  return std::nullopt;
}

}  // namespace gridpath
