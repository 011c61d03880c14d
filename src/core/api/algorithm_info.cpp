#include "algorithms/catalog.hpp"
#include "algorithms/choice.hpp"

namespace gridpath {
namespace {

Support public_form(const Capabilities& listed) {
  Support support{.costs = listed.costs,
                  .threads = listed.threads,
                  .most_free_cells = listed.most_free_cells,
                  .diagonal_cost = listed.honours("diagonal_cost"),
                  .turn_cost = listed.honours("turn_cost")};
  const auto keep_honoured = [&](auto& values, std::string_view rule) {
    std::erase_if(
        values, [&](auto value) { return !listed.honours(rule, static_cast<std::size_t>(value)); });
  };
  keep_honoured(support.moves, "moves");
  keep_honoured(support.corners, "corners");
  keep_honoured(support.step_costs, "step_cost");
  keep_honoured(support.anchors, "anchor");
  for (const Rule& rule : rule_table()) {
    if (listed.rules.contains(rule.name)) {
      support.rules.push_back(rule.name);
    }
  }
  return support;
}

}  // namespace

std::vector<AlgorithmInfo> list_algorithms() {
  std::vector<AlgorithmInfo> list;
  for (const Algorithm& entry : catalog()) {
    list.push_back({entry.name,
                    entry.summary,
                    entry.promise,
                    public_form(entry.support),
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
  return {entry.name,        entry.summary,    choice.promise(), public_form(choice.support()),
          choice.features(), entry.parameters, choice.label(),   choice.warnings()};
}

}  // namespace gridpath
