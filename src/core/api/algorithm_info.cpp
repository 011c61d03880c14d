#include "algorithms/catalog.hpp"
#include "algorithms/choice.hpp"

namespace gridpath {

std::vector<AlgorithmInfo> list_algorithms() {
  std::vector<AlgorithmInfo> list;
  for (const Algorithm& entry : catalog()) {
    list.push_back({entry.name,
                    entry.summary,
                    entry.promise,
                    entry.support,
                    entry.features,
                    entry.parameters,
                    std::string(entry.name),
                    {}});
  }
  return list;
}

AlgorithmInfo describe_algorithm(std::string_view text, Rules rules) {
  require_valid(rules);
  const AlgorithmChoice choice(text, rules);
  const Algorithm& entry = choice.algorithm();
  return {entry.name,     entry.summary,    choice.promise(), choice.support(),
          entry.features, entry.parameters, choice.label(),   choice.warnings()};
}

}  // namespace gridpath
