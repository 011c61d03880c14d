#include "algorithms/common/capabilities.hpp"

namespace gridpath {

Capabilities Capabilities::with(std::string_view rule) const {
  Capabilities wider = *this;
  wider.rules[rule] = all_values;
  return wider;
}

Capabilities Capabilities::without(std::string_view rule) const {
  Capabilities narrower = *this;
  narrower.rules.erase(rule);
  return narrower;
}

Capabilities Capabilities::with_default_moves_only() const {
  Capabilities narrower = *this;
  narrower.rules["moves"] = 1U << static_cast<unsigned>(Moves::eight);
  narrower.rules["corners"] = 1U << static_cast<unsigned>(Corners::forbid);
  return narrower;
}

bool Capabilities::honours(std::string_view rule, std::size_t choice) const {
  const auto entry = rules.find(rule);
  return entry != rules.end() && ((entry->second >> choice) & 1) != 0;
}

const Rule* Capabilities::refused_rule(Rules asked, bool map_has_costs) const {
  for (const Rule& rule : rule_table()) {
    const bool is_honoured = rules.contains(rule.name)
                                 ? rule.choices.empty() || honours(rule.name, rule.choice_in(asked))
                                 : rule.is_default_in(asked);
    if (!is_honoured && rule.has_effect(asked, map_has_costs)) {
      return &rule;
    }
  }
  return nullptr;
}

Capabilities on_plain_maps() {
  Capabilities plain;
  for (const std::string_view rule :
       {"moves", "corners", "unit_size", "step_cost", "unit_pays", "radius", "anchor"}) {
    plain.rules[rule] = Capabilities::all_values;
  }
  return plain;
}

Capabilities on_terrain() {
  Capabilities terrain = on_plain_maps().with("diagonal_cost").with("clearance");
  terrain.costs = true;
  return terrain;
}

Capabilities on_slopes() {
  return on_terrain()
      .with("elevation")
      .with("cell_size")
      .with("climb")
      .with("walk")
      .with("max_slope")
      .with("aspect")
      .with("latitudes");
}

Capabilities on_any_graph() { return on_slopes().with("links").with("topology").with("wrap"); }

}  // namespace gridpath
