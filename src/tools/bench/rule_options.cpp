#include "bench/rule_options.hpp"

#include <fmt/format.h>

#include "grid/rules.hpp"
#include "support/names.hpp"

namespace gridpath {

std::vector<std::string> rule_options(Rules rules) {
  std::vector<std::string> words;
  const auto add = [&](std::string_view option, auto rule, const auto& value) {
    if (rules.*rule != Rules{}.*rule) {
      words.push_back(fmt::format("--{}={}", option, value));
    }
  };
  add("moves", &Rules::moves, name_of(rules.moves));
  add("corners", &Rules::corners, name_of(rules.corners));
  add("unit-size", &Rules::unit_size, rules.unit_size);
  add("step-cost", &Rules::step_cost, name_of(rules.step_cost));
  add("unit-pays", &Rules::unit_pays, name_of(rules.unit_pays));
  add("diagonal-cost", &Rules::diagonal_cost, rules.diagonal_cost);
  add("turn-cost", &Rules::turn_cost, rules.turn_cost);
  add("radius", &Rules::radius, rules.radius);
  add("clearance", &Rules::clearance,
      fmt::format("{},{}", rules.clearance.distance, rules.clearance.cost));
  add("anchor", &Rules::anchor, name_of(rules.anchor));
  return words;
}

}  // namespace gridpath
