#include "generate/queries.hpp"

#include <algorithm>
#include <climits>
#include <deque>
#include <memory>

#include "algorithms/choice.hpp"
#include "formats/queries/patch_script.hpp"
#include "generate/cell_groups.hpp"
#include "grid/area.hpp"
#include "grid/direction.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "grid/point.hpp"
#include "grid/regions.hpp"
#include "gridpath/error.hpp"
#include "search/index.hpp"
#include "search/solver.hpp"
#include "support/message.hpp"
#include "support/random.hpp"

namespace gridpath {
namespace {

constexpr double bucket_width = 4;

/// Draws pairs of different cells that lie in one region.
class PairSampler {
 public:
  PairSampler(const MoveGraph& graph, std::uint64_t seed)
      : regions_(graph),
        starts_(graph, nullptr),
        members_(graph, &regions_),
        longest_gap_(std::max(graph.extent().width, graph.extent().height)),
        random_(seed) {
    if (starts_.size(0) == 0) {
      throw Error("no two cells of the map are connected, so it has no queries");
    }
  }

  /// Returns a random query. Two random cells are rarely very near or very far apart, so this picks
  /// a random distance and takes, of several random goals, the one closest to that distance.
  Query next() {
    constexpr int goals_to_try = 32;
    const Point start = pick(starts_, 0);
    const int wanted = random_.between(1, longest_gap_);
    Point best = start;
    int best_miss = INT_MAX;
    for (int tried = 0; tried < goals_to_try || best == start; ++tried) {
      const Point goal = pick(members_, regions_.of(start));
      const int miss = std::abs(longer_side(goal - start) - wanted);
      if (goal != start && miss < best_miss) {
        best = goal;
        best_miss = miss;
      }
    }
    return {start, best};
  }

 private:
  Point pick(const CellGroups& cells, std::uint32_t group) {
    return cells.cell(group, random_.below(cells.size(group)));
  }

  Regions regions_;
  CellGroups starts_;
  CellGroups members_;
  int longest_gap_;
  Random random_;
};

/// Returns random solvable queries, with their costs unset. All are drawn before any is solved, so
/// that the sampler and the solver never hold their memory at the same time.
std::vector<ScenarioRow> draw_rows(const MoveGraph& graph, std::size_t count, std::uint64_t seed) {
  PairSampler pairs(graph, seed);
  std::vector<ScenarioRow> rows(count);
  for (ScenarioRow& row : rows) {
    row.query = pairs.next();
  }
  return rows;
}

void fill_in_costs(const Grid& grid, Rules rules, std::span<ScenarioRow> rows) {
  const auto [index, solver] = IndexedSolver(AlgorithmChoice("auto", rules).prepare(grid).index);
  for (ScenarioRow& row : rows) {
    solver->solve(row.query);
    row.cost = solver->cost();
    row.bucket = static_cast<int>(std::min<double>(row.cost / bucket_width, INT_MAX));
  }
}

std::vector<PackedPoint> largest_region(const MoveGraph& graph) {
  const Regions regions(graph);
  const std::vector<std::size_t> sizes = regions.sizes(graph);
  const auto largest = static_cast<std::uint32_t>(std::ranges::max_element(sizes) - sizes.begin());
  std::vector<PackedPoint> cells;
  for_each_point(graph.extent(), [&](Point cell) {
    if (graph.open().test(cell) && regions.of(cell) == largest) {
      cells.push_back(pack(cell));
    }
  });
  return cells;
}

/// Sets each query's start or goal, as `end` selects, to one of `cells`, so that no units overlap.
void place_apart(const MoveGraph& graph, std::span<PackedPoint> cells, Point Query::* end,
                 std::span<ScenarioRow> rows, Random& random) {
  BitMatrix is_taken(graph.extent());
  std::size_t placed = 0;
  for (std::size_t left = cells.size(); left > 0 && placed < rows.size(); --left) {
    std::swap(cells[left - 1], cells[random.below(left)]);
    if (const Area area = square_at(cells[left - 1], graph.rules().unit_size);
        !any_point_of(area, [&](Point cell) { return is_taken.test(cell); })) {
      for_each_point(area, [&](Point cell) { is_taken.set(cell, true); });
      rows[placed++].query.*end = area.first;
    }
  }
  if (placed < rows.size()) {
    throw Error(concat("there was room for ", counted(placed, "agent"),
                       " in the map's largest region, not for ", rows.size()));
  }
}

class BarrierMaker {
 public:
  BarrierMaker(const Grid& grid, std::uint64_t seed) : grid_(&grid), random_(seed) {}

  /// Adds a map change that walls off `path` or removes the oldest such wall. Returns its top left.
  Point add_patch(PatchScript& script, PathView path) {
    const bool takes_down = !standing_.empty() && random_.chance(0.4);
    const Area area = takes_down ? take_oldest() : standing_.emplace_back(barrier_on(path));
    Grid& patch = script.patches.emplace_back(area.extent());
    for_each_point(area, [&](Point cell) {
      patch.set_cost(cell - area.first, takes_down ? grid_->cost(cell) : wall);
    });
    return area.first;
  }

 private:
  Area take_oldest() {
    const Area oldest = standing_.front();
    standing_.pop_front();
    return oldest;
  }

  Area barrier_on(PathView path) {
    const Point middle = path.empty()
                             ? Point{random_.below(grid_->width()), random_.below(grid_->height())}
                             : Point(path[random_.below(path.size())]);
    // The random numbers are drawn in separate statements, so every compiler keeps their order.
    const int reach = random_.between(2, 10);
    const Point arm = step(random_.chance(0.5) ? east : south) * reach;
    return Area{middle - arm, middle + arm + Point{2, 2}}.grown(0, 0, grid_->extent());
  }

  const Grid* grid_;
  Random random_;
  std::deque<Area> standing_;
};

}  // namespace

std::vector<ScenarioRow> generate_agents(const Grid& grid, Rules rules, std::size_t count,
                                         std::uint64_t seed) {
  const MoveGraph graph(grid, rules);
  std::vector<PackedPoint> cells = largest_region(graph);
  std::vector<ScenarioRow> rows(count);
  Random random(seed);
  place_apart(graph, cells, &Query::start, rows, random);
  place_apart(graph, cells, &Query::goal, rows, random);
  fill_in_costs(grid, rules, rows);
  return rows;
}

std::vector<ScenarioRow> generate_queries(const Grid& grid, Rules rules, std::size_t count,
                                          std::uint64_t seed) {
  std::vector<ScenarioRow> rows = draw_rows(MoveGraph(grid, rules), count, seed);
  fill_in_costs(grid, rules, rows);
  std::ranges::stable_sort(rows, {}, &ScenarioRow::bucket);
  for (std::size_t id = 0; id < rows.size(); ++id) {
    rows[id].id = id;
  }
  return rows;
}

MapQueries generate_dynamic_scenario(const Grid& grid, Rules rules, std::size_t query_count,
                                     std::size_t patch_count, std::uint64_t seed) {
  if (grid.has_costs()) {
    throw Error("a dynamic scenario cannot hold terrain costs");
  }
  const auto script =
      std::make_shared<PatchScript>(PatchScript{.patches = {grid}, .placements = {{}}});
  MapQueries queries{.extent = grid.extent(),
                     .rows = generate_queries(grid, rules, query_count, seed),
                     .script = script};
  Random(seed).shuffle(queries.rows);
  Grid now = grid;
  const auto [index, solver] = IndexedSolver(AlgorithmChoice("auto", rules).prepare(now).index);
  BarrierMaker barriers(grid, seed);
  for (std::size_t id = 0; id < query_count; ++id) {
    while ((script->patches.size() - 1) * query_count < patch_count * (id + 1)) {
      const std::size_t patch = script->patches.size();
      const Placement placement{id, patch, barriers.add_patch(*script, solver->path())};
      script->placements.push_back(placement);
      script->apply(placement, now);
      index->update(now, std::array{script->area_of(placement)});
    }
    ScenarioRow& row = queries.rows[id];
    row.id = id;
    row.cost = solver->solve(row.query) == Status::found ? solver->cost() : unreachable_cost;
  }
  return queries;
}

}  // namespace gridpath
