#include <array>
#include <chrono>

#include "js/engine/boundary.hpp"

namespace gridpath::js {
namespace {

/// The package gives a negative number in place of an optional one that is left out.
template <class Number>
std::optional<Number> if_given(auto number) {
  return number < 0 ? std::nullopt : std::optional(static_cast<Number>(number));
}

}  // namespace

GRIDPATH_EXPORT gridpath_code crowd_new(const GivenRules* given, const void* costs, std::size_t,
                                        int cell_bytes, int width, int height, const char* planner,
                                        std::size_t letters, double seed, Pace pace) {
  return answer([&] {
    Crowd crowd(view_of(costs, cell_bytes, width, height), given->rules,
                {.planner = {planner, letters},
                 .seed = static_cast<std::uint64_t>(seed),
                 .spell = spell_as_option});
    crowd.set_pace(pace);
    return new Crowd(std::move(crowd));
  });
}

GRIDPATH_EXPORT gridpath_code crowd_restore(const std::byte* saved, std::size_t size) {
  return answer(
      [&] { return new Crowd(Crowd::restore({saved, size}, {.spell = spell_as_option})); });
}

GRIDPATH_EXPORT void crowd_free(Crowd* crowd) { delete crowd; }

GRIDPATH_EXPORT gridpath_code crowd_save(const Crowd* crowd) {
  return answer([&] { return crowd->save(); });
}

GRIDPATH_EXPORT gridpath_code crowd_size(const Crowd* crowd) {
  return answer([&] { return std::array{crowd->width(), crowd->height()}; });
}

GRIDPATH_EXPORT gridpath_code crowd_add_kind(Crowd* crowd, const void* costs, std::size_t,
                                             int cell_bytes, int width, int height) {
  return answer([&] { return crowd->add_kind(view_of(costs, cell_bytes, width, height)); });
}

GRIDPATH_EXPORT gridpath_code crowd_add(Crowd* crowd, int x, int y, int size, int priority,
                                        int period, UnitKind kind) {
  return answer([&] { return crowd->add({x, y}, {size, priority, period, kind}); });
}

GRIDPATH_EXPORT gridpath_code crowd_remove(Crowd* crowd, UnitId unit) {
  return answer([&] { crowd->remove(unit); });
}

GRIDPATH_EXPORT gridpath_code crowd_set_goal(Crowd* crowd, UnitId unit, int x, int y,
                                             bool gathers) {
  return answer([&] { gathers ? crowd->gather(unit, {x, y}) : crowd->set_goal(unit, {x, y}); });
}

GRIDPATH_EXPORT gridpath_code crowd_chase(Crowd* crowd, UnitId unit, UnitId quarry, int within) {
  return answer([&] { crowd->chase(unit, quarry, if_given<int>(within)); });
}

GRIDPATH_EXPORT gridpath_code crowd_stop(Crowd* crowd, UnitId unit) {
  return answer([&] { crowd->stop(unit); });
}

GRIDPATH_EXPORT gridpath_code crowd_set_cost(Crowd* crowd, int x, int y, double cost, int kind) {
  return answer([&] { crowd->set_cost({x, y}, c::cost_from(cost), if_given<UnitKind>(kind)); });
}

GRIDPATH_EXPORT gridpath_code crowd_set_door(Crowd* crowd, int x, int y, bool is_open) {
  return answer([&] { crowd->set_door({x, y}, is_open); });
}

GRIDPATH_EXPORT gridpath_code crowd_set_link(Crowd* crowd, const double* link, std::size_t count) {
  return answer([&] { crowd->set_link(links_of(link, count).front()); });
}

GRIDPATH_EXPORT gridpath_code crowd_remove_link(Crowd* crowd, int x, int y, int to_x, int to_y,
                                                bool both) {
  return answer([&] { crowd->remove_link({x, y}, {to_x, to_y}, both); });
}

/// Replies with the tick, the nodes expanded, the units moved, and 1 if planning is under way.
GRIDPATH_EXPORT gridpath_code crowd_step(Crowd* crowd, double budget, double seconds) {
  return answer([&] {
    const std::chrono::nanoseconds time(static_cast<std::int64_t>(std::min(seconds, 1e6) * 1e9));
    const TickReport report =
        seconds == wall ? crowd->step(budget_of(budget)) : crowd->step(time, budget_of(budget));
    return std::array{static_cast<double>(crowd->tick()), static_cast<double>(report.expanded),
                      static_cast<double>(report.moved),
                      report.activity == Activity::none ? 0.0 : 1.0};
  });
}

GRIDPATH_EXPORT gridpath_code crowd_plan_ahead(Crowd* crowd, double seconds, double seed) {
  return answer([&] {
    const CrowdOptions options{.time_limit = if_given<double>(seconds),
                               .seed = static_cast<std::uint64_t>(seed)};
    return static_cast<int>(crowd->plan_ahead(options).status);
  });
}

GRIDPATH_EXPORT gridpath_code crowd_units(const Crowd* crowd) {
  return answer([&] { return crowd->units(); });
}

GRIDPATH_EXPORT gridpath_code crowd_positions(const Crowd* crowd) {
  return answer([&] {
    std::vector<Point> cells;
    for (const UnitId unit : crowd->units()) {
      cells.push_back(crowd->state(unit).at);
    }
    return cells;
  });
}

GRIDPATH_EXPORT gridpath_code crowd_state(const Crowd* crowd, UnitId unit) {
  return answer([&] {
    const auto [at, status, routes] = crowd->state(unit);
    return std::array{at.x, at.y, static_cast<int>(status), static_cast<int>(routes)};
  });
}

GRIDPATH_EXPORT gridpath_code crowd_route(const Crowd* crowd, UnitId unit) {
  return answer([&] { return crowd->route(unit); });
}

/// Replies with the unit that covers the cell, or with -1.
GRIDPATH_EXPORT gridpath_code crowd_unit_at(const Crowd* crowd, int x, int y) {
  return answer([&] {
    const std::optional<UnitId> unit = crowd->unit_at({x, y});
    return unit ? static_cast<double>(*unit) : -1;
  });
}

}  // namespace gridpath::js
