#include "gridpath/engine/why_no_path.hpp"

#include <vector>

#include "gridpath/grid/regions.hpp"
#include "gridpath/support/gallop.hpp"
#include "gridpath/support/message.hpp"

namespace gridpath {
namespace {

std::string describe_regions(const MoveGraph& graph, const Regions& regions, Query query) {
  const std::vector<std::size_t> sizes = regions.sizes(graph);
  const auto describe = [&](Point end) {
    return concat("region ", regions.of(end) + 1, " (", counted(sizes[regions.of(end)], "cell"),
                  ")");
  };
  return concat("the start lies in ", describe(query.start), " and the goal in ",
                describe(query.goal), ", of ", regions.count());
}

std::string passing_rules(const Grid& grid, Rules rules, Query query, Spelling spell) {
  const auto passes = [&](Moves moves, Corners corners, std::size_t size) {
    return has_way(grid, {moves, corners, static_cast<int>(size)}, query);
  };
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

bool has_way(const Grid& grid, Rules rules, Query query) {
  return Regions(MoveGraph(grid, rules)).connects(query.start, query.goal);
}

std::string why_no_path(const Grid& grid, Rules rules, Query query, Spelling spell) {
  const MoveGraph graph(grid, rules);
  const Regions regions(graph);
  if (regions.connects(query.start, query.goal)) {
    return "there is a path, but the search ended before it found one";
  }
  return concat(describe_regions(graph, regions, query), "; ",
                passing_rules(grid, rules, query, spell), " would pass");
}

}  // namespace gridpath
