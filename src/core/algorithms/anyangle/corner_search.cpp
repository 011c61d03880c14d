#include "algorithms/anyangle/corner_search.hpp"

#include "grid/move_graph.hpp"
#include "search/heap_queue.hpp"
#include "search/plane_sight.hpp"

namespace gridpath::plane {
namespace {

class CornerSearch final : public Solver {
 public:
  CornerSearch(const MoveGraph& graph, const LiveRegions& regions, const SightGraph& sights)
      : Solver(graph, &regions, {.any_angle = true, .in_plane = true, .clears = true}),
        sights_(&sights),
        scanner_(corners().floor()) {}

 private:
  /// A corner needs only its shortest arrival: a path that came another way could be shortened.
  struct Visit {
    Distance distance = far;
    CornerId parent = no_corner;
    Bearing arrival{};
    bool sees_goal = false;
    bool is_closed = false;
  };

  [[nodiscard]] const CornerTable& corners() const { return sights_->corners(); }
  [[nodiscard]] Point spot_at(CornerId corner) const {
    return corner == no_corner ? start_ : corners()[corner].spot;
  }

  bool clear(Upkeep& upkeep) override {
    for (std::size_t count = upkeep.take_entries(touched_.size()); count > 0; --count) {
      visits_[touched_.back()] = {};
      touched_.pop_back();
    }
    if (visits_.empty()) {  // It leaves room for the corners that edits add.
      visits_.reserve(corners().size() * 5 / 4);
    }
    const std::size_t missing =
        corners().size() - std::min<std::size_t>(corners().size(), visits_.size());
    visits_.resize(visits_.size() + upkeep.take_entries(missing));
    return touched_.empty() && visits_.size() >= corners().size();
  }

  void begin() override {
    open_.clear();
    start_ = spot_of(query().start, graph().rules().anchor);
    goal_ = spot_of(query().goal, graph().rules().anchor);
    last_ = no_corner;
    tally().generated = 1;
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
    for (const Point spot : scanner_.scan_around(goal_)) {
      visits_[touched_.emplace_back(corners().id_at(spot))].sees_goal = true;
    }
    for (const Point spot : scanner_.scan_around(start_)) {
      offer(no_corner, 0, corners().sight_of(start_, spot));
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
    count_expanded(spot_at(last_));
    if (visit.sees_goal) {  // Its estimate was exact.
      return Status::found;
    }
    sights_->for_each_after(last_, visit.arrival, scanner_,
                            [this, from = last_, distance = visit.distance](const Sight& sight) {
                              offer(from, distance, sight);
                            });
    return Status::searching;
  }

  void offer(CornerId from, Distance before, const Sight& sight) {
    Visit& visit = visits_[sight.corner];
    const Distance distance = before + sight.length;
    if (distance >= visit.distance || visit.is_closed) {
      return;
    }
    touched_.push_back(sight.corner);
    visit.distance = distance;
    visit.parent = from;
    visit.arrival = sight.arrival;
    if (visit.sees_goal || sights_->leads_on(sight)) {
      const Point spot = spot_at(sight.corner);
      open_.push({distance + distance_of(goal_ - spot), {}, sight.corner});
      ++tally().generated;
      if (is_watched()) [[unlikely]] {
        watch(spot, spot_at(from), distance);
      }
    }
  }

  void watch(Point spot, Point parent, Distance distance) {
    if (is_watched()) {
      note_reached(cell_at(spot), cell_at(parent), static_cast<double>(distance) / per_cell,
                   euclidean_length(goal_ - spot) / 2);
    }
  }

  void count_expanded(Point spot) {
    ++tally().expanded;
    if (is_watched()) [[unlikely]] {
      note_expanded(cell_at(spot));
    }
  }

  void write_turns(Path& turns) override {
    turns.push_back(goal_);
    for (CornerId corner = last_; corner != no_corner; corner = visits_[corner].parent) {
      add_spot(turns, spot_at(corner));
    }
    add_spot(turns, start_);
    turns.reverse();
  }

  const SightGraph* sights_;
  Scanner scanner_;
  std::vector<Visit> visits_;
  std::vector<CornerId> touched_;
  HeapQueue open_;
  Point start_;
  Point goal_;
  CornerId last_ = no_corner;
};

}  // namespace

std::unique_ptr<Solver> make_corner_search(const MoveGraph& graph, const LiveRegions& regions,
                                           const SightGraph& sights) {
  return std::make_unique<CornerSearch>(graph, regions, sights);
}

}  // namespace gridpath::plane
