#include "gridpath/generate/queries.hpp"

#include <algorithm>
#include <climits>

#include "gridpath/algorithms/choice.hpp"
#include "gridpath/grid/regions.hpp"
#include "gridpath/search/searcher.hpp"
#include "gridpath/support/error.hpp"
#include "gridpath/support/random.hpp"

namespace gridpath {
namespace {

constexpr double bucket_width = 4;

/// Draws pairs of different cells that lie in one region.
class PairSampler {
 public:
  PairSampler(const MoveGraph& graph, std::uint64_t seed)
      : regions_(graph), members_(regions_.count()), random_(seed) {
    for_each_point(graph.extent(), [&](Point point) {
      if (!graph.moves(point).empty()) {
        starts_.push_back(pack(point));
        members_[regions_.of(point)].push_back(pack(point));
      }
    });
    if (starts_.empty()) {
      throw Error("no two cells of the map are connected, so it has no queries");
    }
    longest_gap_ = std::max(graph.extent().width, graph.extent().height);
  }

  /// Two random cells are rarely very near or very far apart, so this aims at a random distance
  /// and takes the best of several goals.
  Query next() {
    constexpr int goals_to_try = 32;
    const Point start = pick(starts_);
    const int wanted = random_.between(1, longest_gap_);
    Point best = start;
    int best_miss = INT_MAX;
    for (int tried = 0; tried < goals_to_try || best == start; ++tried) {
      const Point goal = pick(members_[regions_.of(start)]);
      const int miss = std::abs(longer_side(goal - start) - wanted);
      if (goal != start && miss < best_miss) {
        best = goal;
        best_miss = miss;
      }
    }
    return {start, best};
  }

 private:
  Point pick(const std::vector<PackedPoint>& cells) { return cells[random_.below(cells.size())]; }

  Regions regions_;
  std::vector<std::vector<PackedPoint>> members_;
  std::vector<PackedPoint> starts_;
  int longest_gap_ = 1;
  Random random_;
};

}  // namespace

std::vector<ScenarioRow> generate_queries(const Grid& grid, Rules rules, std::size_t count,
                                          std::uint64_t seed) {
  PairSampler pairs(MoveGraph(grid, rules), seed);
  const auto [index, solver] = Searcher(Choice("auto", rules).prepare(grid).index);
  std::vector<ScenarioRow> rows(count);
  for (ScenarioRow& row : rows) {
    row.query = pairs.next();
    solver->solve(row.query);
    row.cost = solver->cost();
    row.bucket = static_cast<int>(std::min<double>(row.cost / bucket_width, INT_MAX));
  }
  std::ranges::stable_sort(rows, {}, &ScenarioRow::bucket);
  for (std::size_t id = 0; id < rows.size(); ++id) {
    rows[id].id = id;
  }
  return rows;
}

}  // namespace gridpath
