#include "gridpath/grid/why_no_path.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>
#include <vector>

#include "gridpath/grid/move_graph.hpp"
#include "gridpath/grid/regions.hpp"
#include "gridpath/support/gallop.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath {
namespace {

bool is_passable(const Grid& grid, Rules rules, Query query) {
  return Regions(MoveGraph(grid, rules)).may_connect(query.start, query.goal);
}

std::string describe_regions(const Grid& grid, Rules rules, Query query) {
  const MoveGraph graph(grid, rules);
  const Regions regions(graph);
  const std::vector<std::size_t> sizes = regions.sizes(graph);
  const std::uint32_t start = regions.of(query.start);
  const std::uint32_t goal = regions.of(query.goal);
  return fmt::format("the start lies in region {} ({}) and the goal in region {} ({}), of {}",
                     start + 1, counted(sizes[start], "cell"), goal + 1,
                     counted(sizes[goal], "cell"), regions.count());
}

std::vector<std::string> passing_options(const Grid& grid, Rules rules, Query query) {
  const auto passes = [&](Moves moves, Corners corners, std::size_t size) {
    return is_passable(grid, {moves, corners, static_cast<int>(size)}, query);
  };
  const std::string loosest =
      rules.moves == Moves::four ? "--moves 8 --corners allow" : "--corners allow";
  std::vector<std::string> options;
  if (passes(rules.moves, rules.corners, 1)) {
    const std::size_t largest = gallop(1, rules.unit_size, [&](std::size_t size) {
      return passes(rules.moves, rules.corners, size);
    });
    options.push_back(fmt::format("--unit-size {}", largest));
  }
  // A diagonal that passes just one wall joins nothing that two straight steps do not.
  if (passes(Moves::eight, Corners::allow, rules.unit_size)) {
    options.push_back(loosest);
  }
  if (options.empty() && passes(Moves::eight, Corners::allow, 1)) {
    options.push_back("--unit-size 1 " + loosest);
  }
  return options;
}

}  // namespace

std::string why_no_path(const Grid& grid, Rules rules, Query query) {
  const std::vector<std::string> options = passing_options(grid, rules, query);
  return fmt::format("{}; {}", describe_regions(grid, rules, query),
                     options.empty() ? "no other --unit-size or --corners would pass"
                                     : fmt::format("{} would pass", fmt::join(options, " or ")));
}

}  // namespace gridpath
