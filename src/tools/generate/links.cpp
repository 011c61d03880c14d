#include "generate/links.hpp"

#include <unordered_set>

#include "grid/move_graph.hpp"
#include "gridpath/error.hpp"
#include "support/message.hpp"
#include "support/random.hpp"

namespace gridpath {

Links generate_links(const Grid& grid, Rules rules, const LinkRecipe& recipe) {
  require_room_for_links((2 * (recipe.fences + recipe.portals)) + recipe.one_way_steps);
  const MoveGraph graph(grid, rules);
  const Extent map = graph.extent();
  std::vector<PackedPoint> cells;
  for_each_point(map, [&](Point cell) {
    if (graph.open().test(cell)) {
      cells.push_back(pack(cell));
    }
  });
  Random random(recipe.seed);
  std::vector<Link> links;
  std::unordered_set<std::uint64_t> pairs;
  const auto add = [&](std::size_t count, std::string_view noun, double cost, bool both) {
    constexpr int most_misses = 10'000;
    for (std::size_t made = 0, misses = 0; made < count; ++misses) {
      if (misses == most_misses || cells.empty()) {
        throw Error(concat("the map had room for ", counted(made, noun), ", not for ", count));
      }
      const Point from = cells[random.below(cells.size())];
      const auto heading = static_cast<Direction>(random.below(unit_steps.size()));
      const Point to = cost < wall ? Point(cells[random.below(cells.size())])
                                   : graph.lattice().neighbour(from, heading).value_or(from);
      const std::optional<Direction> way = graph.lattice().heading_between(from, to);
      const bool suits =
          cost < wall ? from != to && !way
                      : way && !graph.lattice().is_corner_step(*way) && graph.open().test(to);
      const auto [low, high] = std::minmax({map.index_of(from), map.index_of(to)});
      if (suits && pairs.insert((std::uint64_t{low} << 32) | high).second) {
        links.push_back({from, to, cost, both});
        ++made;
        misses = 0;
      }
    }
  };
  add(recipe.fences, "fence", wall, true);
  add(recipe.one_way_steps, "one-way step", wall, false);
  add(recipe.portals, "portal", recipe.portal_cost, true);
  return Links(links);
}

}  // namespace gridpath
