#include "gridpath/crowd.hpp"

#include <utility>

#include "algorithms/common/capabilities.hpp"
#include "grid/elevation.hpp"
#include "grid/link_table.hpp"
#include "grid/rules.hpp"
#include "grid/wall_margins.hpp"
#include "gridpath/error.hpp"
#include "multiagent/crowd/crowd_engine.hpp"
#include "multiagent/crowd/plan_ahead.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

constexpr int longest_period = 1'000'000;

/// Returns the map with the walls and costs that `rules.radius` and `rules.clearance` add near its
/// walls. Applied once like this, they keep units away from walls, but not from each other.
Grid with_rules_worked_in(Grid grid, Rules rules) {
  require_valid(rules);
  if (const Rule* const rule = on_any_graph().refused_rule(rules, grid.has_costs())) {
    throw Error(concat("no planner supports ", rule->numbers.front().label),
                ErrorKind::unsupported);
  }
  require_crowd_costs(grid);
  wall_missing_heights(grid, rules);
  return margin_width(rules) == 0 ? std::move(grid)
                                  : with_checked_margins(grid, rules, "a crowd", 15);
}

}  // namespace

struct Crowd::State {
  State(const GridView& map, Rules given, CrowdSettings settings)
      : owned(with_own_links(given)),
        rules(owned.get()),
        stepper(with_rules_worked_in(copy_of(map), rules), without_margins(rules),
                std::move(settings)) {}

  [[nodiscard]] const multiagent::Unit& unit(UnitId id) const {
    const std::vector<multiagent::Unit>& units = stepper.crowd().units;
    if (id >= units.size() || !units[id].exists()) {
      throw Error(concat("the crowd has no unit ", id));
    }
    return units[id];
  }

  void require_on_map(Point cell, std::string_view what) const {
    require_inside(stepper.crowd().map.extent(), cell, what);
  }

  void require_room(Point at, int size) const {
    require_valid(multiagent::with_size(rules, size));
    require_on_map(at, "the unit's cell");
    const multiagent::CrowdState& crowd = stepper.crowd();
    const Area area = square_at(at, size);
    if (any_point_of(area, [&](Point cell) { return !crowd.map.now().grid().is_free(cell); })) {
      throw Error(size == 1
                      ? concat(to_string(at), " is a wall, or too near one")
                      : concat(to_string(at), " has no room for ", size, "x", size, " cells"));
    }
    if (const UnitId other = crowd.traffic.standing().other_than(multiagent::nobody, area);
        other != multiagent::nobody) {
      throw Error(concat("unit ", other, " leaves no room at ", to_string(at)));
    }
  }

  void send(UnitId id, Point goal, bool gathers) {
    require_on_map(goal, "the goal");
    stepper.assign(unit(id).id, {.goal = goal, .gathers = gathers});
  }

  void change_links(std::span<const Link> links, bool removes) {
    if (rules.links == nullptr) {
      throw Error("a crowd takes links only if its rules have some, or an empty list of them",
                  ErrorKind::unsupported);
    }
    for (const Link& link : links) {
      require_valid(link, stepper.crowd().map.extent());
    }
    stepper.note_links(LinkTable::owned_by(*rules.links).change(links, removes));
  }

  OwnedRules owned;
  Rules rules;
  multiagent::CrowdEngine stepper;
};

Crowd::Crowd(const GridView& map, Rules rules, CrowdSettings settings)
    : state_(std::make_unique<State>(map, rules, std::move(settings))) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

UnitId Crowd::add(Point at, UnitTraits traits) {
  traits.size = traits.size == 0 ? state_->rules.unit_size : traits.size;
  if (traits.period < 1 || traits.period > longest_period) {
    throw Error(concat("a period is from 1 to ", longest_period, " ticks, not ", traits.period));
  }
  state_->require_room(at, traits.size);
  return state_->stepper.add(at, traits, traits.period - 1);
}

void Crowd::remove(UnitId unit) { state_->stepper.remove(state_->unit(unit).id); }
void Crowd::set_goal(UnitId unit, Point goal) { state_->send(unit, goal, false); }
void Crowd::gather(UnitId unit, Point goal) { state_->send(unit, goal, true); }
void Crowd::stop(UnitId unit) { state_->stepper.assign(state_->unit(unit).id, {}); }

void Crowd::chase(UnitId unit, UnitId quarry, std::optional<int> within) {
  if (state_->unit(unit).id == state_->unit(quarry).id) {
    throw Error("a unit cannot chase itself");
  }
  if (within.value_or(0) < 0) {
    throw Error(concat("a chaser's range is 0 or more, not ", within.value_or(0)));
  }
  state_->stepper.assign(unit, {.quarry = quarry, .within = within});
}

void Crowd::set_cost(Point cell, double cost) {
  state_->require_on_map(cell, "the cell");
  require_crowd_cost(cost);
  if (margin_width(state_->rules) > 0) {
    throw Error("no planner supports a radius or a clearance on a map that changes",
                ErrorKind::unsupported);
  }
  require_height_if_free(state_->rules, cell, cost);
  state_->stepper.set_cost(cell, cost);
}

void Crowd::set_link(const Link& link) { state_->change_links({&link, 1}, false); }

void Crowd::remove_link(Point from, Point to, bool both) {
  state_->change_links(std::array{Link{from, to, wall, both}}, true);
}

double Crowd::cost(Point cell) const { return state_->stepper.crowd().map.now().grid().cost(cell); }

TickReport Crowd::step(std::uint64_t budget) { return state_->stepper.step(budget); }

PlanReport Crowd::plan_ahead(const CrowdOptions& options) {
  return multiagent::plan_ahead(state_->stepper, options);
}

std::int64_t Crowd::tick() const { return state_->stepper.crowd().tick; }

UnitState Crowd::state(UnitId unit) const {
  const multiagent::Unit& own = state_->unit(unit);
  return {own.at, state_->stepper.status_of(own), own.routes};
}

std::vector<Point> Crowd::route(UnitId unit) const { return state_->unit(unit).route.cells(); }

std::optional<UnitId> Crowd::unit_at(Point cell) const {
  const multiagent::CrowdState& crowd = state_->stepper.crowd();
  const UnitId unit =
      crowd.map.extent().contains(cell) ? crowd.traffic.standing_on(cell) : multiagent::nobody;
  return unit == multiagent::nobody ? std::nullopt : std::optional(unit);
}

}  // namespace gridpath
