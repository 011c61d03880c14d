#include "api/request.hpp"

#include <algorithm>

#include "grid/wall_margins.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

bool covers_wall(const Grid& grid, Area place) {
  return any_point_of(place, [&](Point cell) { return !grid.is_free(cell); });
}

}  // namespace

void require_features(const AlgorithmChoice& choice, std::size_t goals,
                      const QueryOptions& options) {
  const auto require_if = [&](bool is_needed, Feature feature, std::string_view setting) {
    if (is_needed && !choice.has(feature)) {
      choice.require(feature, choice.spelling()(setting, ""));
    }
  };
  require_if(options.partial, Feature::partial, "partial");
  require_if(options.max_expanded != Solver::unlimited, Feature::slice, "max_expanded");
  require_if(options.observer != nullptr, Feature::trace, "observer");
  require_if(options.within > 0, Feature::goals, "within");
  if (goals > 1) {
    choice.require(Feature::goals, "several goals");
  }
  if (options.partial && !options.via.empty()) {
    throw Error(concat("a path cannot be both ", choice.spelling()("partial", ""), " and ",
                       choice.spelling()("via", ""), "; ask for each leg"),
                ErrorKind::unsupported);
  }
}

void require_sound(Extent map, Point start, std::span<const Point> goals,
                   const QueryOptions& options) {
  if (goals.empty()) {
    throw Error("there is no goal");
  }
  if (options.within < 0) {
    throw Error(concat("within is 0 or more, not ", options.within));
  }
  for (const Point goal : goals) {
    require_inside(map, {start, goal});
  }
  for (const Point cell : options.via) {
    require_inside(map, cell, "the cell to pass");
  }
}

Barriers barriers_for(const PreparedMap& map, const QueryOptions& options,
                      std::optional<Query> query) {
  Barriers barriers;
  if (options.occupancy == nullptr) {
    return barriers;
  }
  const int size = query ? map.choice().rules().unit_size : 0;
  const auto [start, goal] = query.value_or(Query{});
  for (const auto& [cell, owner] : options.occupancy->barring(options.unit, {start, size, size})) {
    require_inside(map.grid().extent(), cell, owner ? "the reserved cell" : "the occupied cell");
    barriers.cells.push_back(cell);
    if (barriers.objection.empty() && square_at(goal, size).contains(cell)) {
      barriers.objection =
          to_string(cell) + (owner ? " is reserved by " + quote(*owner) : " is occupied");
    }
  }
  return barriers;
}

bool has_room(const PreparedMap& map, Point corner) {
  const Rules rules = map.choice().rules();
  const Area place = square_at(corner, rules.unit_size);
  if (covers_wall(map.grid(), place)) {
    return false;
  }
  std::vector<double> costs;
  if (has_radius(rules)) {
    write_costs_with_margins(map.grid(), {.radius = rules.radius}, place, costs);
  }
  return std::ranges::count(costs, wall) == 0;
}

std::string describe_lack_of_room(const PreparedMap& map, Point corner) {
  const Rules rules = map.choice().rules();
  const int size = rules.unit_size;
  if (has_radius(rules) && !covers_wall(map.grid(), square_at(corner, size))) {
    return concat(to_string(corner), " is too near a wall for a radius of ", rules.radius);
  }
  return concat(to_string(corner),
                size == 1 ? " is a wall" : concat(" has no room for a ", size, "x", size, " unit"));
}

}  // namespace gridpath
