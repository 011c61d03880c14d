#include "api/why_no_path.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "grid/regions.hpp"
#include "search/goal_tree.hpp"
#include "support/gallop.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

bool are_joined(const MoveGraph& graph, const Regions& regions, Point one, Point other) {
  return graph.open().test(one) && graph.open().test(other) && regions.connects(one, other);
}

/// The first cell to pass that is out of reach.
std::optional<Point> cut_off(const MoveGraph& graph, const Regions& regions, Point start,
                             const Course& course) {
  const auto cell = std::ranges::find_if(
      course.via, [&](Point via) { return !are_joined(graph, regions, start, via); });
  return cell == course.via.end() ? std::nullopt : std::optional(*cell);
}

bool can_follow(const MoveGraph& graph, const Regions& regions, Point start, const Course& course) {
  GoalTree ends;
  ends.assign(course.goals, course.within);
  return !cut_off(graph, regions, start, course) &&
         any_point_of(whole(graph.extent()), [&](Point cell) {
           return ends.contains(cell) && are_joined(graph, regions, start, cell);
         });
}

std::string describe_regions(const MoveGraph& graph, const Regions& regions, Point start,
                             const Course& course) {
  const std::vector<std::size_t> sizes = regions.sizes(graph);
  const auto describe = [&](Point end) {
    return concat("region ", regions.of(end) + 1, " (", counted(sizes[regions.of(end)], "cell"),
                  ")");
  };
  std::string end = " and every goal in another";
  if (const std::optional<Point> cell = cut_off(graph, regions, start, course)) {
    end = concat(" and the cell to pass ", to_string(*cell), " in ", describe(*cell));
  } else if (course.has_one_end()) {
    end = " and the goal in " + describe(course.goals.front());
  }
  return concat("the start lies in ", describe(start), end, ", of ", regions.count());
}

std::string passing_rules(const Grid& grid, Rules rules, Point start, const Course& course,
                          Spelling spell) {
  const auto passes = [&](Moves moves, Corners corners, std::size_t size) {
    return has_way(grid,
                   {.moves = moves,
                    .corners = corners,
                    .unit_size = static_cast<int>(size),
                    .radius = rules.radius},
                   start, course);
  };
  if (has_radius(rules) &&
      has_way(grid, {rules.moves, rules.corners, rules.unit_size}, start, course)) {
    return "a smaller " + spell("radius", "");
  }
  const std::string loosest =
      (rules.moves == Moves::four ? spell("moves", "8") + " " : "") + spell("corners", "allow");
  std::string ways;
  if (passes(rules.moves, rules.corners, 1)) {
    const std::size_t largest = gallop(1, rules.unit_size, [&](std::size_t size) {
      return passes(rules.moves, rules.corners, size);
    });
    ways = spell("unit_size", std::to_string(largest));
  }
  // A diagonal that passes just one wall joins nothing that two straight steps do not.
  if (passes(Moves::eight, Corners::allow, rules.unit_size)) {
    ways += (ways.empty() ? "" : " or ") + loosest;
  }
  if (ways.empty() && passes(Moves::eight, Corners::allow, 1)) {
    ways = spell("unit_size", "1") + " " + loosest;
  }
  return ways.empty() ? concat("no other ", spell("unit_size", ""), " or ", spell("corners", ""))
                      : ways;
}

}  // namespace

bool has_way(const Grid& grid, Rules rules, Point start, const Course& course) {
  const MoveGraph graph(grid, rules);
  return can_follow(graph, Regions(graph), start, course);
}

std::string why_no_path(const Grid& grid, Rules rules, Point start, const Course& course,
                        Spelling spell) {
  const MoveGraph graph(grid, rules);
  const Regions regions(graph);
  if (can_follow(graph, regions, start, course)) {
    return "there is a path, but the search ended before it found one";
  }
  return concat(describe_regions(graph, regions, start, course), "; ",
                passing_rules(grid, rules, start, course, spell), " would pass");
}

}  // namespace gridpath
