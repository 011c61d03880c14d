#include "gridpath/crowd.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "algorithms/common/capabilities.hpp"
#include "api/saved_crowd.hpp"
#include "grid/elevation.hpp"
#include "grid/link_table.hpp"
#include "grid/rules.hpp"
#include "grid/wall_margins.hpp"
#include "gridpath/error.hpp"
#include "multiagent/crowd/crowd_engine.hpp"
#include "multiagent/crowd/plan_ahead.hpp"
#include "support/message.hpp"
#include "support/sort.hpp"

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
  State(Extent extent, Rules given, CrowdSettings settings)
      : owned(with_own_links(given)),
        rules(owned.get()),
        stepper(extent, without_margins(rules), std::move(settings)) {}

  /// Returns the unit that the crowd's user knows by this number.
  [[nodiscard]] const multiagent::Unit& unit(UnitId number) const {
    const std::vector<multiagent::Unit>& units = stepper.crowd().units;
    if (number < units.size() && units[number].number == number && units[number].exists()) {
      return units[number];
    }
    const auto known = ids.find(number);
    if (known == ids.end()) {
      throw Error(concat("the crowd has no unit ", number));
    }
    return units[known->second];
  }

  void require_kind(UnitKind kind) const {
    if (kind >= stepper.crowd().map.kind_count()) {
      throw Error(concat("the crowd has no kind ", kind));
    }
  }

  void require_editable(Point cell, double cost) const {
    require_on_map(cell, "the cell");
    require_crowd_cost(cost);
    if (margin_width(rules) > 0) {
      throw Error("no planner supports a radius or a clearance on a map that changes",
                  ErrorKind::unsupported);
    }
    require_height_if_free(rules, cell, cost);
  }

  void require_on_map(Point cell, std::string_view what) const {
    require_inside(stepper.crowd().map.extent(), cell, what);
  }

  void require_room(Point at, int size, UnitKind kind) const {
    require_kind(kind);
    require_valid(multiagent::with_size(rules, size));
    require_on_map(at, "the unit's cell");
    const multiagent::CrowdState& crowd = stepper.crowd();
    const Area area = square_at(at, size);
    if (any_point_of(area, [&](Point cell) { return !crowd.map.now().grid(kind).is_free(cell); })) {
      throw Error(size == 1
                      ? concat(to_string(at), " is a wall, or too near one")
                      : concat(to_string(at), " has no room for ", size, "x", size, " cells"));
    }
    if (const UnitId other = crowd.traffic.standing().other_than(multiagent::nobody, area);
        other != multiagent::nobody) {
      throw Error(concat("unit ", crowd.units[other].number, " leaves no room at ", to_string(at)));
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
  /// This gives the engine's `Unit::id` for each unit's number.
  std::unordered_map<UnitId, UnitId> ids;
  UnitId next_number = 0;
};

Crowd::Crowd(const GridView& map, Rules rules, CrowdSettings settings) {
  Grid grid = with_rules_worked_in(copy_of(map), rules);
  state_ = std::make_unique<State>(grid.extent(), rules, std::move(settings));
  state_->stepper.add_kind(std::move(grid));
}

Crowd::Crowd(std::unique_ptr<State> state) : state_(std::move(state)) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

UnitKind Crowd::add_kind(const GridView& costs) {
  constexpr UnitKind most_kinds = 256;
  const multiagent::DynamicMap& map = state_->stepper.crowd().map;
  Grid grid = copy_of(costs);
  if (grid.extent() != map.extent()) {
    throw Error(concat("the costs are ", grid.width(), "x", grid.height(),
                       ", and the crowd's map is ", map.extent().width, "x", map.extent().height));
  }
  if (map.kind_count() == most_kinds) {
    throw Error(concat("a crowd has up to ", most_kinds, " kinds of unit"), ErrorKind::too_large);
  }
  return state_->stepper.add_kind(with_rules_worked_in(std::move(grid), state_->rules));
}

void Crowd::set_pace(Pace pace) { state_->stepper.set_pace(pace); }

UnitId Crowd::add(Point at, UnitTraits traits) {
  traits.size = traits.size == 0 ? state_->rules.unit_size : traits.size;
  if (traits.period < 1 || traits.period > longest_period) {
    throw Error(concat("a period is from 1 to ", longest_period, " ticks, not ", traits.period));
  }
  state_->require_room(at, traits.size, traits.kind);
  const UnitId number = state_->next_number;
  if (number == multiagent::nobody) {
    throw Error(concat("a crowd takes up to ", number, " units in its life"), ErrorKind::too_large);
  }
  state_->ids[number] = state_->stepper.add(number, at, traits, static_cast<double>(tick()));
  return state_->next_number++;
}

void Crowd::remove(UnitId unit) {
  state_->stepper.remove(state_->unit(unit).id);
  state_->ids.erase(unit);
}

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
  state_->stepper.assign(state_->unit(unit).id,
                         {.quarry = state_->unit(quarry).id, .within = within});
}

void Crowd::set_cost(Point cell, double cost, std::optional<UnitKind> kind) {
  state_->require_editable(cell, cost);
  state_->require_kind(kind.value_or(0));
  state_->stepper.set_cost(cell, cost, kind);
}

void Crowd::set_door(Point cell, bool is_open) {
  state_->require_editable(cell, 1);
  state_->stepper.set_door({cell, !is_open, tick()});
}

void Crowd::set_link(const Link& link) { state_->change_links({&link, 1}, false); }

void Crowd::remove_link(Point from, Point to, bool both) {
  state_->change_links(std::array{Link{from, to, wall, both}}, true);
}

int Crowd::width() const { return state_->stepper.crowd().map.extent().width; }
int Crowd::height() const { return state_->stepper.crowd().map.extent().height; }

double Crowd::cost(Point cell, UnitKind kind) const {
  state_->require_kind(kind);
  return state_->stepper.crowd().map.now().grid(kind).cost(cell);
}

TickReport Crowd::step(std::uint64_t budget) { return state_->stepper.step(budget); }

TickReport Crowd::step(std::chrono::nanoseconds time, std::uint64_t budget) {
  constexpr std::chrono::nanoseconds longest = std::chrono::hours(24);
  if (time.count() < 0) {
    throw Error("the time for a step must not be negative");
  }
  return state_->stepper.step(budget, std::min(time, longest).count());
}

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
  return unit == multiagent::nobody ? std::nullopt : std::optional(crowd.units[unit].number);
}

std::vector<UnitId> Crowd::units() const {
  std::vector<UnitId> numbers;
  for (const auto& [number, id] : state_->ids) {
    numbers.push_back(number);
  }
  sort_range(numbers);
  return numbers;
}

std::vector<std::byte> Crowd::save() const {
  multiagent::CrowdEngine& engine = state_->stepper;
  multiagent::Archive planning;
  planning(engine);
  return SavedCrowd{engine.settings().planner,
                    engine.settings().seed,
                    state_->owned,
                    state_->next_number,
                    multiagent::CrowdSetup(engine.crowd()),
                    std::move(planning.written())}
      .write();
}

Crowd Crowd::restore(std::span<const std::byte> saved, CrowdSettings settings) {
  const SavedCrowd crowd = SavedCrowd::read(saved);
  multiagent::Archive::require(!crowd.setup.kinds.empty());
  require_valid(crowd.rules.get());
  settings.planner = crowd.planner;
  settings.seed = crowd.seed;
  auto state = std::make_unique<State>(crowd.setup.kinds.front().extent(), crowd.rules.get(),
                                       std::move(settings));
  crowd.setup.add_kinds_to(state->stepper);
  if (crowd.planning.empty()) {
    crowd.setup.add_units_to(state->stepper);
  } else {
    multiagent::Archive planning(crowd.planning);
    planning(state->stepper);
  }
  state->next_number = crowd.next_number;
  for (const multiagent::Unit& unit : state->stepper.crowd().units) {
    if (unit.exists()) {
      state->ids[unit.number] = unit.id;
    }
  }
  return Crowd(std::move(state));
}

}  // namespace gridpath
