#include "algorithms/anyangle/anyangle.hpp"

#include "algorithms/anyangle/visibility_graph.hpp"
#include "grid/move_graph.hpp"
#include "search/heap_queue.hpp"
#include "search/line_of_sight.hpp"
#include "search/online_index.hpp"
#include "search/solver.hpp"

namespace gridpath::anyangle {
namespace {

/// This is A* on the visibility graph. It follows only taut paths, which wrap tightly round each
/// corner at which they bend.
class CornerSearch final : public Solver {
 public:
  CornerSearch(const MoveGraph& graph, const LiveRegions& regions,
               const VisibilityGraph& visibility)
      : Solver(graph, &regions, {.any_angle = true, .in_plane = true, .clears = true}),
        visibility_(&visibility),
        scanner_(corners().map()) {}

 private:
  /// Records the shortest known path to a corner. A longer path that arrives from another direction
  /// is never needed, since any path that went on from it could be shortened.
  struct Visit {
    Distance distance = infinite_distance;
    CornerId parent = no_corner;
    Tangent arrival{};
    bool sees_goal = false;
    bool is_closed = false;
  };

  [[nodiscard]] const CornerTable& corners() const { return visibility_->corners(); }
  [[nodiscard]] Point point_at(CornerId corner) const {
    return corner == no_corner ? start_ : corners()[corner].point;
  }

  bool clear(OverheadBudget& overhead) override {
    for (std::size_t count = overhead.take_entries(touched_.size()); count > 0; --count) {
      visits_[touched_.back()] = {};
      touched_.pop_back();
    }
    if (visits_.empty()) {  // The extra room is for the corners that edits add.
      visits_.reserve(corners().size() * 5 / 4);
    }
    const std::size_t missing =
        corners().size() - std::min<std::size_t>(corners().size(), visits_.size());
    visits_.resize(visits_.size() + overhead.take_entries(missing));
    return touched_.empty() && visits_.size() >= corners().size();
  }

  void begin() override {
    open_.clear();
    start_ = half_cell_point(query().start, graph().rules().anchor);
    goal_ = half_cell_point(query().goal, graph().rules().anchor);
    last_ = no_corner;
    mutable_counters().generated = 1;
    watch(start_, start_, 0);
  }

  Status search(std::uint64_t budget) override {
    visits_.resize(corners().size());  // The map may have changed.
    for (; budget > 0; --budget) {
      const Status status = counters().expanded == 0 ? expand_start() : expand_next();
      if (status != Status::searching) {
        return status;
      }
    }
    return Status::searching;
  }

  Status expand_start() {
    count_expanded(start_);
    if (sees_in_plane(graph().open(), start_, goal_)) {
      return Status::found;
    }
    for (const Point point : scanner_.scan_around(goal_)) {
      visits_[touched_.emplace_back(corners().id_at(point))].sees_goal = true;
    }
    for (const Point point : scanner_.scan_around(start_)) {
      offer(no_corner, 0, corners().arc_to(start_, point));
    }
    return Status::searching;
  }

  Status expand_next() {
    do {
      if (open_.empty()) {
        return Status::no_path;
      }
      last_ = open_.pop().note;
    } while (visits_[last_].is_closed);
    Visit& visit = visits_[last_];
    visit.is_closed = true;
    count_expanded(point_at(last_));
    if (visit.sees_goal) {  // The corner's heuristic was exact.
      return Status::found;
    }
    visibility_->for_each_after(last_, visit.arrival, scanner_,
                                [this, from = last_, distance = visit.distance](
                                    const VisibilityArc& arc) { offer(from, distance, arc); });
    return Status::searching;
  }

  void offer(CornerId from, Distance before, const VisibilityArc& arc) {
    Visit& visit = visits_[arc.corner];
    const Distance distance = before + arc.length;
    if (distance >= visit.distance || visit.is_closed) {
      return;
    }
    touched_.push_back(arc.corner);
    visit.distance = distance;
    visit.parent = from;
    visit.arrival = arc.arrival;
    if (visit.sees_goal || visibility_->leads_on(arc)) {
      const Point point = point_at(arc.corner);
      open_.push({distance + distance_of(goal_ - point), {}, arc.corner});
      ++mutable_counters().generated;
      if (is_watched()) [[unlikely]] {
        watch(point, point_at(from), distance);
      }
    }
  }

  void watch(Point point, Point parent, Distance distance) {
    if (is_watched()) {
      note_reached(cell_at(point), cell_at(parent), static_cast<double>(distance) / per_cell,
                   euclidean_length(goal_ - point) / 2);
    }
  }

  void count_expanded(Point point) {
    ++mutable_counters().expanded;
    if (is_watched()) [[unlikely]] {
      note_expanded(cell_at(point));
    }
  }

  void write_turns(Path& turns) override {
    turns.push_back(goal_);
    for (CornerId corner = last_; corner != no_corner; corner = visits_[corner].parent) {
      add_point(turns, point_at(corner));
    }
    add_point(turns, start_);
    turns.reverse();
  }

  const VisibilityGraph* visibility_;
  VisibilityScanner scanner_;
  std::vector<Visit> visits_;
  std::vector<CornerId> touched_;
  HeapQueue open_;
  Point start_;
  Point goal_;
  CornerId last_ = no_corner;
};

class VisibilityIndex final : public OnlineIndex {
 public:
  VisibilityIndex(const Grid& grid, Rules rules, const Job& job)
      : OnlineIndex(grid, rules), visibility_(corners_, online_limits(256'000'000), job) {}

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return make_corner_search(*this, visibility_);
  }

  void update(const Grid& grid, std::span<const Area> changed) override {
    constexpr std::size_t rows_for_an_edit = 100'000;
    constexpr std::size_t rows_for_a_cell = 200;
    std::size_t rows = 0;
    for (const Area area : changed) {
      if (const std::span flipped = update_graph(grid, area); !flipped.empty()) {
        update_corners(flipped);
        rows = std::max(rows, rows_for_an_edit) + (rows_for_a_cell * flipped.size());
      }
    }
    visibility_.repair(rows);
  }

  void refresh(const Job& job) override {
    OnlineIndex::refresh(job);
    visibility_.repair(VisibilityScanner::no_limit);
  }

 private:
  /// Updates the corners and invalidates the lists of arcs round cells that have opened or closed.
  void update_corners(std::span<const Point> flipped) {
    map_.update(flipped);
    std::vector<CornerId> changed;
    Area cells = square_at(flipped.front(), 1);
    for (const Point cell : flipped) {
      cells = cells.including(cell);
      for_each_point(square_at(cell, 1).grown(0, 1, graph().extent()), [&](Point point) {
        if (const CornerId corner = corners_.update(point); corner != no_corner) {
          changed.push_back(corner);
        }
      });
    }
    visibility_.invalidate(cells, changed);
  }

  [[nodiscard]] std::size_t table_bytes() const override {
    return map_.bytes() + corners_.bytes() + visibility_.bytes();
  }

  MirroredMap map_{graph().open()};
  CornerTable corners_{map_};
  VisibilityGraph visibility_;
};

void configure_search(const Arguments&, Rules, AlgorithmSetup& setup) {
  setup.build = [](const Grid& grid, Rules rules, const Job& job) {
    return std::make_unique<VisibilityIndex>(grid, rules, job);
  };
}

}  // namespace

std::unique_ptr<Solver> make_corner_search(const OnlineIndex& index,
                                           const VisibilityGraph& visibility) {
  return std::make_unique<CornerSearch>(index.graph(), index.regions(), visibility);
}

}  // namespace gridpath::anyangle

gridpath::Algorithm gridpath::anyangle_algorithm() {
  return {.name = "anyangle",
          .summary = "A* over the corners of walls; the shortest path at any angle",
          .promise = {.quality = Quality::shortest_any_angle, .in_plane = true},
          .support = on_plain_maps().with_default_moves_only(),
          .features = {Feature::slice, Feature::trace, Feature::update},
          .configure = anyangle::configure_search};
}
