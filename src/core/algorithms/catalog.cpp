#include "algorithms/catalog.hpp"

#include <algorithm>

#include "algorithms/anyangle/anyangle.hpp"
#include "algorithms/common/entries.hpp"
#include "algorithms/hub/hub.hpp"
#include "gridpath/error.hpp"
#include "support/message.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

std::vector<Algorithm> make_catalog() {
  std::vector algorithms{automatic_algorithm(), bfs_algorithm(),         dijkstra_algorithm(),
                         astar_algorithm(),     greedy_algorithm(),      bidirectional_algorithm(),
                         jps_algorithm(),       jps_plus_algorithm(),    sweep_algorithm(),
                         overlay_algorithm(),   hub_algorithm(),         cpd_algorithm(),
                         hpa_algorithm(),       theta_algorithm(),       crash_algorithm(),
                         midpoint_algorithm(),  textbook_algorithm(),    field_algorithm(),
                         anyangle_algorithm(),  anyangle_hub_algorithm()};
  std::ranges::copy(hosted_algorithms(), std::back_inserter(algorithms));
  return algorithms;
}

}  // namespace

std::string spell_as_member(std::string_view setting, std::string_view value) {
  return concat(setting, value.empty() ? "" : "=", value);
}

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

std::optional<std::string> unsupported(const Capabilities& support, Rules rules, bool has_costs,
                                       Spelling spell) {
  if (const Rule* const rule = support.refused_rule(rules, has_costs && support.costs)) {
    return spell(rule->name, rule->choices.empty() ? "" : rule->choices[rule->choice_in(rules)]);
  }
  return has_costs && !support.costs ? std::optional<std::string>("a map with terrain costs")
                                     : std::nullopt;
}

}  // namespace gridpath
