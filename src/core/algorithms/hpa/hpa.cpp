// HPA* (Botea, Müller and Schaeffer, 2004) cuts the map into clusters and stores the paths between
// their entrances. A query searches that abstract graph, joins the stored paths and smooths the
// result. It finds a path whenever there is one, also on terrain, and usually a near-shortest one.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "algorithms/astar/solvers.hpp"
#include "algorithms/common/algorithm.hpp"
#include "algorithms/common/entries.hpp"
#include "algorithms/hpa/abstract_search.hpp"
#include "algorithms/hpa/cluster_map.hpp"
#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "grid/rules.hpp"
#include "search/heuristic.hpp"
#include "search/nearest_cells.hpp"
#include "search/online_index.hpp"
#include "search/search_order.hpp"
#include "search/solver.hpp"
#include "support/job.hpp"
#include "support/overhead_budget.hpp"

namespace gridpath {
namespace {

/// Leads a query through the stages of HPA*. The abstract graph reaches few cells, so a partial
/// path's end is chosen from the connected regions, and is then searched for as any goal is.
class HpaSolver final : public Solver {
 public:
  HpaSolver(const OnlineIndex& index, const ClusterMap& clusters)
      : Solver(index.graph(), &index.regions(), {.partial = true}),
        side_(clusters.side()),
        nearby_(make_astar_solver(index, {tightest_heuristic(graph().connectivity())})),
        abstract_(graph(), clusters),
        ends_(graph(), regions()) {}

 private:
  enum class Stage : std::uint8_t { counting_regions, choosing_end, nearby, abstract };

  /// This many units of work on regions, or on the choice of an end, count as one expansion.
  static constexpr std::uint64_t units_per_expansion = 8;

  void begin() override {
    goal_ = asked_goal();
    closings_.reset();
    has_used_nearby_ = has_used_abstract_ = has_arrived_ = false;
    if (path_end() == PathEnd::goal) {
      head_for(goal_);
      return;
    }
    end_at(goal_);
    note_reached(query().start, query().start, 0, 0);
    choose_end();
  }

  /// A* on cells goes first if the ends are close, since a detour by cluster entrances would spoil
  /// a short path.
  void head_for(Point target) {
    target_ = target;
    if (longer_side(target - query().start) < side_) {
      stage_ = Stage::nearby;
      has_used_nearby_ = true;
      nearby_->start({query().start, target}, path_end());
      earlier_ = counters();
    } else {
      start_abstract();
    }
  }

  void start_abstract() {
    stage_ = Stage::abstract;
    has_used_abstract_ = true;
    abstract_.start({query().start, target_});
  }

  void choose_end() {
    if (graph().open().test(goal_) && regions()->may_connect(query().start, goal_)) {
      head_for(goal_);
    } else {
      stage_ = Stage::choosing_end;
      ends_.start(query().start, {&goal_, 1}, 0, squared_length(goal_ - query().start));
    }
  }

  Status search(std::uint64_t budget) override {
    Status status = Status::searching;
    while (status == Status::searching && budget > 0) {
      const std::uint64_t before = counters().expanded;
      status = conclude(advance_stage(budget));
      budget -= std::min(budget, counters().expanded - before);
    }
    return status;
  }

  Status advance_stage(std::uint64_t budget) {
    if (stage_ == Stage::abstract) {
      return abstract_.advance(budget, mutable_counters());
    }
    return stage_ == Stage::nearby ? advance_nearby(budget) : advance_choice();
  }

  /// A* may expand a whole cluster's worth of cells, so it also solves a region with no entrance.
  Status advance_nearby(std::uint64_t budget) {
    const std::uint64_t most = (side_ * side_) + 1;
    const Status status = nearby_->advance(std::min(budget, most - nearby_->counters().expanded));
    mutable_counters() = {earlier_.expanded + nearby_->counters().expanded,
                          earlier_.generated + nearby_->counters().generated};
    if (status == Status::searching && nearby_->counters().expanded >= most) {
      start_abstract();
    }
    return status;
  }

  /// Does one expansion's worth of the work that chooses where a partial path ends.
  Status advance_choice() {
    OverheadBudget overhead = OverheadBudget::exactly(units_per_expansion);
    ++mutable_counters().expanded;
    if (stage_ == Stage::counting_regions) {
      if (regions()->recount(closings_.value_or(0), overhead)) {
        choose_end();
      }
    } else if (ends_.advance(overhead)) {
      const auto gap = [this](Point end) { return squared_length(end - query().start); };
      if (ends_.cells().empty()) {  // The start has become a wall.
        return Status::no_path;
      }
      head_for(std::ranges::min(ends_.cells(), {}, gap));
    }
    return Status::searching;
  }

  /// Turns the status of a stage into that of the query. Under `PathEnd::nearest`, a target that
  /// cannot be reached shows that new walls have split a region, so the end is chosen once more.
  Status conclude(Status status) {
    has_arrived_ = status == Status::found;
    if (status == Status::searching || path_end() == PathEnd::goal) {
      return status;
    }
    if (has_arrived_ || closings_) {
      return has_arrived_ && target_ == goal_ ? Status::found : Status::no_path;
    }
    closings_ = regions()->closings();
    stage_ = Stage::counting_regions;
    return Status::searching;
  }

  void write_turns(Path& turns) override {
    if (!has_arrived_) {
      write_nearest_reached(turns);
    } else if (stage_ == Stage::nearby) {
      keep_turns(nearby_->path(PathForm::turns), turns);
    } else {
      abstract_.write_turns(turns);
    }
  }

  /// Writes, for a query that has ended early, the path that either search led nearest to the goal.
  void write_nearest_reached(Path& turns) {
    turns.push_back(query().start);
    const auto is_nearer = [&](Point end) {
      return squared_length(goal_ - end) < squared_length(goal_ - turns.view().back());
    };
    if (has_used_nearby_ && has_path(nearby_->stop()) &&
        is_nearer(nearby_->path(PathForm::turns).back())) {
      turns.assign(nearby_->path(PathForm::turns));
    }
    if (has_used_abstract_ && is_nearer(abstract_.end())) {
      abstract_.write_turns(turns);
    }
  }

  int side_;
  std::unique_ptr<Solver> nearby_;
  AbstractSearch abstract_;
  NearestCells ends_;
  Stage stage_ = Stage::nearby;
  Point goal_;
  /// The searches head for this cell, which is the goal or the chosen end of a partial path.
  Point target_;
  /// This is the query's work before `nearby_` started.
  Counters earlier_;
  /// Once the query has asked for a recount of the regions, this holds `LiveRegions::closings`.
  std::optional<std::uint64_t> closings_;
  bool has_used_nearby_ = false;
  bool has_used_abstract_ = false;
  bool has_arrived_ = false;
};

class HpaIndex final : public OnlineIndex {
 public:
  HpaIndex(const Grid& grid, Rules rules, int side, const Job& job)
      : OnlineIndex(grid, rules), clusters_(graph(), side, job), workers_(job.workers()) {}

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return std::make_unique<HpaSolver>(*this, clusters_);
  }

  /// Rebuilds the clusters in and beside `changed`, since exits depend on the cells outside too.
  void update(const Grid& grid, std::span<const Area> changed) override {
    std::vector<Area> reached;
    for (const Area area : changed) {
      update_graph(grid, area);
      reached.push_back(graph().affected_by(area));
    }
    clusters_.rebuild(reached, Job(workers_));
  }

 private:
  [[nodiscard]] std::size_t table_bytes() const override { return clusters_.bytes(); }

  ClusterMap clusters_;
  Workers workers_;
};

void configure_hpa(const Arguments& arguments, Rules rules, AlgorithmSetup& setup) {
  const int side = number_argument(arguments, "cluster", 2, 256);
  setup.astar_order = SearchOrder{tightest_heuristic(rules.moves)};
  setup.build = [side](const Grid& grid, Rules under, const Job& job) {
    return std::make_unique<HpaIndex>(grid, under, side, job);
  };
}

}  // namespace

Algorithm hpa_algorithm() {
  return {.name = "hpa",
          .summary = "hierarchical search over clusters; finds a path if one exists",
          .promise = {.quality = Quality::none},
          .support = on_terrain(),
          .features = {Feature::slice, Feature::partial, Feature::update, Feature::goals},
          .parameters = {{"cluster", "48", "the side of a cluster, from 2 to 256"}},
          .configure = configure_hpa,
          .fallback = "astar"};
}

}  // namespace gridpath
