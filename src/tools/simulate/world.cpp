#include "simulate/world.hpp"

#include <fmt/format.h>

#include <map>

#include "algorithms/common/capabilities.hpp"
#include "check/step_rules.hpp"
#include "files/text.hpp"
#include "grid/elevation.hpp"
#include "grid/extent.hpp"
#include "grid/wall_margins.hpp"
#include "gridpath/error.hpp"

namespace gridpath {
namespace {

void require_room(const World& world, std::size_t number,
                  std::map<CellIndex, std::size_t>& standing) {
  const UnitSpec& unit = world.units[number];
  const Extent extent = world.grid.extent();
  const std::string subject = "unit " + quote(unit.name);
  require_inside(extent, unit.at, subject + ": its cell");
  if (unit.goal) {
    require_inside(extent, *unit.goal, subject + ": its goal");
  }
  require_valid(world.rules_for(unit.size));
  if (!StepRules(world.grid, world.rules_for(unit.size)).fits(unit.at)) {
    throw Error(fmt::format("{}: {} {}", subject, to_string(unit.at),
                            unit.size == 1
                                ? "is a wall"
                                : fmt::format("has no room for its {0}x{0} cells", unit.size)));
  }
  for_each_point(square_at(unit.at, unit.size), [&](Point cell) {
    if (const auto [entry, is_new] = standing.emplace(extent.index_of(cell), number); !is_new) {
      throw Error(fmt::format("units {} and {} both stand on {}",
                              quote(world.units[entry->second].name), quote(unit.name),
                              to_string(cell)));
    }
  });
}

void require_cells_inside(const Event& event, Extent extent, const std::string& subject) {
  for (const Point cell : event.close) {
    require_inside(extent, cell, subject + ".close: the cell");
  }
  for (const Point cell : event.open) {
    require_inside(extent, cell, subject + ".open: the cell");
  }
  for (const Point cell : event.build) {
    require_inside(extent, cell, subject + ".build: the cell");
  }
  if (event.new_goal) {
    require_inside(extent, event.new_goal->goal, subject + ": the goal");
  }
}

}  // namespace

Grid World::with_doors_open() const {
  Grid open = grid;
  for (const Event& event : events) {
    for (const Point cell : event.open) {
      open.set_cost(cell, open_cost(cell));
    }
  }
  return open;
}

void apply_wall_margins(World& world) {
  if (const Rule* const rule = on_any_graph().refused_rule(world.rules, world.grid.has_costs())) {
    throw Error(fmt::format("no planner supports a {}; solve, bench, field and matrix do",
                            replace_all(std::string(rule->name), "_", " ")),
                ErrorKind::unsupported);
  }
  require_crowd_costs(world.grid);
  if (margin_width(world.rules) == 0) {
    return;
  }
  if (std::ranges::any_of(world.events, [](const Event& event) {
        return !event.close.empty() || !event.open.empty() || !event.build.empty();
      })) {
    throw Error("no planner supports a radius or a clearance where events open or close cells",
                ErrorKind::unsupported);
  }
  Grid margined = with_checked_margins(world.grid, world.rules, "a world", 6);
  for (const UnitSpec& unit : world.units) {
    if (world.grid.is_free(unit.at) && !margined.is_free(unit.at)) {
      throw Error(fmt::format("unit {}: {} is too near a wall for a radius of {}", quote(unit.name),
                              to_string(unit.at), world.rules.radius));
    }
  }
  world.without_margins = std::exchange(world.grid, std::move(margined));
  world.rules = without_margins(world.rules);
}

void gather_on_shared_goals(World& world) {
  std::map<std::pair<int, int>, UnitSpec*> first_to;
  for (UnitSpec& unit : world.units) {
    if (const std::optional<Point> goal = unit.goal) {
      if (const auto [first, is_new] = first_to.try_emplace({goal->x, goal->y}, &unit); !is_new) {
        unit.gathers = first->second->gathers = true;
      }
    }
  }
}

void require_playable(const World& world) {
  std::map<CellIndex, std::size_t> standing;
  for (std::size_t number = 0; number < world.units.size(); ++number) {
    require_room(world, number, standing);
  }
  for (std::size_t number = 0; number < world.events.size(); ++number) {
    require_cells_inside(world.events[number], world.grid.extent(),
                         fmt::format("events[{}]", number));
    for (const Point cell : world.events[number].open) {
      require_height_if_free(world.rules, cell, world.open_cost(cell));
    }
  }
}

}  // namespace gridpath
