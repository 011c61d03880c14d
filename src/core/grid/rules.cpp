#include "grid/rules.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "grid/extent.hpp"
#include "gridpath/elevation.hpp"
#include "gridpath/error.hpp"
#include "gridpath/links.hpp"
#include "support/message.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

/// This is the most that a clearance, or a unit of height, may cost.
constexpr double max_added_cost = 10'000;

/// Describes the number that `Members` leads to in `Rules`, such as `clearance` then `distance`.
template <auto... Members>
RuleNumber rule_number(std::string_view label, double low, double high,
                       Quantity quantity = Quantity::plain) {
  return {label,
          low,
          high,
          quantity,
          [](Rules rules) { return static_cast<double>((rules.*....*Members)); },
          [](Rules& rules, double value) {
            auto& member = (rules.*....*Members);
            using Value = std::remove_reference_t<decltype(member)>;
            if constexpr (std::is_enum_v<Value>) {
              member = static_cast<Value>(static_cast<int>(value));
            } else {
              member = static_cast<Value>(value);
            }
          }};
}

/// Returns `rule` with the limits and value names of the enum `Member` of `Rules` filled in.
template <auto Member>
Rule enum_rule(std::string_view label, Rule rule) {
  const auto names = names_of(Rules{}.*Member);
  rule.numbers = {rule_number<Member>(label, 0, static_cast<double>(names.size() - 1))};
  rule.is_whole = true;
  rule.choices.assign(names.begin(), names.end());
  return rule;
}

bool has_diagonal_steps(Rules rules, bool) {
  return rules.moves == Moves::eight && !is_hexagonal(rules.topology);
}

bool has_cell_costs(Rules rules, bool map_has_costs) {
  return map_has_costs || has_clearance(rules);
}

RuleNumber unit_size_number() {
  return rule_number<&Rules::unit_size>("the unit size", 1, max_side);
}

void require_in_range(const RuleNumber& number, double value, bool is_enum) {
  if (std::isnan(value) || value < number.low || value > number.high) {
    throw Error(is_enum ? concat(number.label, " is none of the known ones")
                        : concat(number.label, " lies between ", number.low, " and ", number.high,
                                 ", not ", value));
  }
}

bool has_heights(Rules rules, bool) { return rules.elevation != nullptr; }

/// Describes the hash of the array to which `Member` of `Rules` points.
template <auto Member>
RuleNumber hash_number(std::string_view label) {
  return {label,
          0,
          0x1p53,
          Quantity::plain,
          [](Rules rules) {
            return rules.*Member == nullptr ? 0 : static_cast<double>((rules.*Member)->hash());
          },
          [](Rules&, double) {}};
}

/// Throws an `Error` if the unit has a shape or a margin that the graph's steps cannot take.
void require_unit_fits_graph(Rules rules) {
  const std::string shape = rules.topology != Topology::square
                                ? concat("the topology ", name_of(rules.topology))
                                : (rules.wrap != Wrap::none ? "a map that wraps" : "");
  if (rules.unit_size > 1 && !is_regular(rules)) {
    throw Error(concat(shape.empty() ? "a map with links" : shape,
                       " takes units of one cell, not a "
                       "unit size of ",
                       rules.unit_size),
                ErrorKind::unsupported);
  }
  if (margin_width(rules) > 0 && !shape.empty()) {
    throw Error(concat(shape, " takes no ", has_radius(rules) ? "radius" : "clearance"),
                ErrorKind::unsupported);
  }
}

/// Throws an `Error` if true lengths come with a rule that takes the cells for equal squares.
void require_fit_with_true_lengths(Rules rules) {
  if (rules.latitudes.north < rules.latitudes.south) {
    throw Error("the latitudes are those of the northern edge and then of the southern");
  }
  const bool wraps_rows = rules.wrap == Wrap::y || rules.wrap == Wrap::xy;
  for (const auto& [is_given, what] : {std::pair(has_radius(rules), "radius"),
                                       {has_clearance(rules), "clearance"},
                                       {has_diagonal_cost(rules), "diagonal cost"},
                                       {rules.topology != Topology::square, "topology"},
                                       {is_in_degrees(rules) && wraps_rows, "wrapping of y"}}) {
    if (is_given && has_true_lengths(rules)) {
      throw Error(concat(is_in_degrees(rules) ? "a map in degrees" : "a map of oblong cells",
                         " takes no ", what, "; resample it to square cells, as gdalwarp does"),
                  ErrorKind::unsupported);
    }
  }
}

std::vector<Rule> make_rule_table() {
  return {
      enum_rule<&Rules::moves>("the rule for moves",
                               {.name = "moves",
                                .help = "Straight steps only, or diagonals too (default 8; 4 for "
                                        "the agents of a scenario)"}),
      enum_rule<&Rules::corners>(
          "the rule for corners",
          {.name = "corners",
           .help = "Walls that a diagonal may brush past: none (default), one or both",
           .has_effect = has_diagonal_steps}),
      {.name = "unit_size",
       .help = "The unit is N by N cells, placed by its top left (default 1)",
       .numbers = {unit_size_number()},
       .is_whole = true},
      enum_rule<&Rules::step_cost>(
          "the rule for a step's cost",
          {.name = "step_cost",
           .help = "A step pays for the cell entered (default), its two cells, or all it touches",
           .has_effect = has_cell_costs}),
      enum_rule<&Rules::unit_pays>(
          "the rule for what a unit pays",
          {.name = "unit_pays",
           .help = "A large unit pays for its top left cell (default), or the dearest under it",
           .has_effect = has_cell_costs}),
      {.name = "diagonal_cost",
       .help = "The length of a diagonal step (default: the root of 2)",
       .numbers = {rule_number<&Rules::diagonal_cost>("the diagonal cost", 1, 2)},
       .has_effect = has_diagonal_steps},
      {.name = "turn_cost",
       .help = "Added at each change of direction",
       .numbers = {rule_number<&Rules::turn_cost>("the turn cost", 0, max_turn_cost,
                                                  Quantity::cost)}},
      {.name = "radius",
       .help = "A cell whose centre is less than N from any part of a wall is a wall too",
       .numbers = {rule_number<&Rules::radius>("the radius", 0, max_wall_distance,
                                               Quantity::length)}},
      {.name = "clearance",
       .help = "A cell at d < D from a wall costs C * (1 - d/D) more",
       .numbers = {rule_number<&Rules::clearance, &Clearance::distance>(
                       "the distance of clearance", 0, max_wall_distance, Quantity::length),
                   rule_number<&Rules::clearance, &Clearance::cost>("the cost of clearance", 0,
                                                                    max_added_cost)},
       .placeholder = "D,C",
       .has_effect = [](Rules rules, bool) { return has_clearance(rules); }},
      enum_rule<&Rules::anchor>(
          "the anchor",
          {.name = "anchor",
           .help =
               "A path in the plane ends at its cells' centres (default), or top left corners"}),
      {.name = "elevation",
       .help = "A height for each cell, in any format that holds numbers; a missing one is a wall",
       .numbers = {hash_number<&Rules::elevation>("heights")},
       .placeholder = "FILE",
       .is_array = true,
       .needs = "elevation"},
      {.name = "cell_size",
       .help = "A cell's side in the unit of the heights, where no file gives it (default 1)",
       .numbers = {rule_number<&Rules::cell_size>("the cell size", 0.001, 1e6)},
       .placeholder = "L",
       .has_effect = has_heights,
       .needs = "elevation"},
      {.name = "climb",
       .help = "A step costs UP more for each unit of height gained, and DOWN for each lost",
       .numbers = {rule_number<&Rules::climb, &Climb::up>("the cost of climbing", 0, max_added_cost,
                                                          Quantity::cost),
                   rule_number<&Rules::climb, &Climb::down>("the cost of descending", 0,
                                                            max_added_cost, Quantity::cost)},
       .placeholder = "UP,DOWN",
       .has_effect = has_heights,
       .needs = "elevation"},
      enum_rule<&Rules::walk>(
          "the formula for walking",
          {.name = "walk",
           .help = "Costs are a walker's seconds, by Tobler's formula or as in GRASS's r.walk",
           .has_effect = has_heights,
           .needs = "elevation"}),
      {.name = "max_slope",
       .help = "No step is steeper, as rise over run; one number is for both ways",
       .numbers = {rule_number<&Rules::max_slope, &MaxSlope::up>("the steepest ascent", 0,
                                                                 no_slope_limit),
                   rule_number<&Rules::max_slope, &MaxSlope::down>("the steepest descent", 0,
                                                                   no_slope_limit)},
       .placeholder = "UP,DOWN",
       .has_effect = has_heights,
       .needs = "elevation",
       .may_give_one = true},
      {.name = "links",
       .help = "A CSV file of fences, one-way steps and portals, with the head x1,y1,x2,y2,cost",
       .numbers = {hash_number<&Rules::links>("links")},
       .placeholder = "FILE",
       .is_array = true,
       .needs = "links"},
      enum_rule<&Rules::topology>("the topology",
                                  {.name = "topology",
                                   .help = "square (default); odd-r, even-r, odd-q or even-q for "
                                           "hexagons; or one of those after staggered-",
                                   .needs = "topology"}),
      enum_rule<&Rules::wrap>(
          "the rule for wrapping",
          {.name = "wrap",
           .help = "Opposite edges meet: left and right (x), top and bottom (y)",
           .needs = "wrap"}),
      {.name = "aspect",
       .help = "A cell's height over its width, where no file gives it (default 1)",
       .numbers = {rule_number<&Rules::aspect>("the aspect", 0.001, 1000)},
       .needs = "aspect"},
      // The centre of a raster's first row may be the pole, which puts its edge beyond.
      {.name = "latitudes",
       .help = "The map is in degrees, and these are its top and bottom, where no file gives them",
       .numbers = {rule_number<&Rules::latitudes, &Latitudes::north>("the northern edge", -95, 95),
                   rule_number<&Rules::latitudes, &Latitudes::south>("the southern edge", -95, 95)},
       .placeholder = "NORTH,SOUTH",
       .needs = "latitudes"},
  };
}

}  // namespace

bool Rule::is_default_in(Rules rules) const {
  return std::ranges::all_of(
      numbers, [&](const RuleNumber& number) { return number.get(rules) == number.get({}); });
}

bool Rule::applies_in(Rules rules) const {
  return needs.empty() ||
         !std::ranges::find(rule_table(), needs, &Rule::name)->is_default_in(rules);
}

std::span<const Rule> rule_table() {
  static const std::vector<Rule> table = make_rule_table();
  return table;
}

void require_valid(Rules rules) {
  for (const Rule& rule : rule_table()) {
    for (const RuleNumber& number : rule.numbers) {
      require_in_range(number, number.get(rules), !rule.choices.empty());
    }
    if (!rule.is_default_in(rules) && !rule.applies_in(rules)) {
      throw Error(concat("the rule ", rule.name, " needs the rule ", rule.needs));
    }
  }
  require_unit_fits_graph(rules);
  require_fit_with_true_lengths(rules);
}

ArrayHashes ArrayHashes::of(Rules rules) {
  return {rules.elevation == nullptr ? 0 : rules.elevation->hash(),
          rules.links == nullptr ? 0 : rules.links->hash()};
}

OwnedRules::OwnedRules(Rules rules)
    : elevation_(rules.elevation == nullptr ? nullptr
                                            : std::make_shared<const Elevation>(*rules.elevation)),
      links_(rules.links == nullptr ? nullptr : std::make_shared<const Links>(*rules.links)),
      rules_(rules) {
  rules_.elevation = elevation_.get();
  rules_.links = links_.get();
}

void require_unit_size(int size) { require_in_range(unit_size_number(), size, false); }

void require_smoothable(Rules rules) {
  if (!allows_any_angle(rules)) {
    throw Error(
        "smoothing needs 8 moves that cut no corners on equal squares, with no diagonal cost, turn "
        "cost, "
        "heights, links or wrapping",
        ErrorKind::unsupported);
  }
}

}  // namespace gridpath
