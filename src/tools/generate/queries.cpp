#include "generate/queries.hpp"

#include <algorithm>
#include <climits>
#include <map>
#include <optional>

#include "algorithms/choice.hpp"
#include "generate/cell_groups.hpp"
#include "grid/area.hpp"
#include "grid/path.hpp"
#include "grid/point.hpp"
#include "grid/regions.hpp"
#include "grid/strong_components.hpp"
#include "gridpath/error.hpp"
#include "search/index.hpp"
#include "search/solver.hpp"
#include "support/message.hpp"
#include "support/random.hpp"

namespace gridpath {
namespace {

constexpr double bucket_width = 4;

/// Returns the cells that a path from `start` can reach, with `start` itself.
std::vector<PackedPoint> cells_reached_from(const MoveGraph& graph, Point start) {
  BitMatrix is_reached(graph.extent());
  is_reached.set(start, true);
  std::vector<PackedPoint> cells{pack(start)};
  for (std::size_t next = 0; next < cells.size(); ++next) {
    graph.for_each_neighbour(cells[next], Flow::from, [&](Point neighbour) {
      if (!is_reached.test(neighbour)) {
        is_reached.set(neighbour, true);
        cells.push_back(pack(neighbour));
      }
    });
  }
  return cells;
}

/// True if two cells of one region may have no path between them.
bool needs_strong_components(const MoveGraph& graph) {
  return has_slope_limit(graph.rules()) || !graph.is_regular();
}

/// Draws pairs of different cells that have a path from the first to the second.
class PairSampler {
 public:
  PairSampler(const MoveGraph& graph, std::uint64_t seed)
      : graph_(&graph),
        regions_(graph),
        starts_(graph, nullptr),
        members_(graph, &regions_),
        longest_gap_(std::max(graph.extent().width, graph.extent().height)),
        random_(seed) {
    if (needs_strong_components(graph)) {
      components_.emplace(graph);
    }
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
    const std::span<const PackedPoint> reached = reached_from(start);
    Point best = start;
    int best_miss = INT_MAX;
    for (int tried = 0; tried < goals_to_try || best == start; ++tried) {
      const Point goal = reached.empty() ? pick(members_, regions_.of(start))
                                         : Point(reached[random_.below(reached.size())]);
      const int miss = std::abs(longer_side(goal - start) - wanted);
      if (goal != start && miss < best_miss) {
        best = goal;
        best_miss = miss;
      }
    }
    return {start, best};
  }

 private:
  /// Returns the cells that a path from `start` can reach, or none if those are its region.
  std::span<const PackedPoint> reached_from(Point start) {
    if (!components_) {
      return {};
    }
    if (cells_kept_ > 4 * graph_->extent().cell_count()) {
      reached_.clear();
      cells_kept_ = 0;
    }
    std::vector<PackedPoint>& cells = reached_[components_->of(start)];
    if (cells.empty()) {
      cells = cells_reached_from(*graph_, start);
      cells_kept_ += cells.size();
    }
    return cells;
  }

  Point pick(const CellGroups& cells, std::uint32_t group) {
    return cells.cell(group, random_.below(cells.size(group)));
  }

  const MoveGraph* graph_;
  Regions regions_;
  CellGroups starts_;
  CellGroups members_;
  std::optional<StrongComponents> components_;
  /// This keeps the cells that some components reach, of which there are `cells_kept_` in all.
  std::map<std::uint32_t, std::vector<PackedPoint>> reached_;
  std::size_t cells_kept_ = 0;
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

std::vector<PackedPoint> largest_of(const MoveGraph& graph, const auto& regions,
                                    const std::vector<std::size_t>& sizes) {
  const auto largest = static_cast<std::uint32_t>(std::ranges::max_element(sizes) - sizes.begin());
  std::vector<PackedPoint> cells;
  for_each_point(graph.extent(), [&](Point cell) {
    if (graph.open().test(cell) && regions.of(cell) == largest) {
      cells.push_back(pack(cell));
    }
  });
  return cells;
}

/// Returns the most cells among which a path leads from each to each other.
std::vector<PackedPoint> largest_region(const MoveGraph& graph) {
  if (needs_strong_components(graph)) {
    const StrongComponents components(graph);
    return largest_of(graph, components, components.sizes());
  }
  const Regions regions(graph);
  return largest_of(graph, regions, regions.sizes(graph));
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

}  // namespace gridpath
