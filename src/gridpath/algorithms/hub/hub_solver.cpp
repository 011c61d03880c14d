#include "gridpath/algorithms/hub/hub_solver.hpp"

#include "gridpath/algorithms/hub/climb.hpp"
#include "gridpath/algorithms/hub/label_merge.hpp"
#include "gridpath/algorithms/hub/route.hpp"
#include "gridpath/support/platform.hpp"

namespace gridpath::hub {
namespace {

/// One end of a query, and what it reaches in one jump.
class End {
 public:
  /// A diagonal has at most two jump points for each of its cells.
  explicit End(Extent extent) : anchors_(8 * std::min(extent.width, extent.height)) {}

  void attach(Point at, const Tables& tables) {
    at_ = at;
    const Metric metric = tables.metric;
    const Key* const labels = tables.labels.data();
    const JumpTable::Lists lists = tables.jumps.lists_of(at);
    Anchor* out = anchors_.data();
    for (std::size_t quadrant = 0; quadrant < lists.size(); ++quadrant) {
      const Jump* jump = tables.jumps.list(lists[quadrant]);
      for (; !jump->is_last(); ++jump) {
        prefetch(labels + jump->note);
        prefetch(labels + jump->note + 8);
        prefetch(labels + jump->note + 16);
        *out++ = {metric.octile(jump->at - at), jump->at, jump->note};
      }
      diagonal_room_[quadrant] = std::abs(jump->at.x - at.x);
    }
    count_ = out - anchors_.data();
  }

  [[nodiscard]] std::span<const Anchor> anchors() const { return {anchors_.data(), count_}; }

  /// Whether the route that goes diagonally and then straight is clear.
  [[nodiscard]] bool sees(Point target, const StraightLines& lines) const {
    return shorter_side(target - at_) <= diagonal_room_[quadrant_of(target - at_)] &&
           lines.is_clear(bend_between(at_, target), target);
  }

 private:
  Point at_;
  std::vector<Anchor> anchors_;
  std::size_t count_ = 0;
  std::array<int, 4> diagonal_room_{};
};

/// A canonical path from the start runs directly to the goal, or through one of the start's jump
/// points. In the same way the goal reaches that jump point directly, or through one of its own.
class HubSolver final : public Solver {
 public:
  HubSolver(const MoveGraph& graph, const StraightLines& lines, const Tables& tables)
      : Solver(graph, nullptr),
        lines_(&lines),
        tables_(&tables),
        ends_{End(graph.extent()), End(graph.extent())},
        climbs_{Climb(tables), Climb(tables)},
        space_(tables) {}

 private:
  void begin() override {
    for (const Point end : {query().start, query().goal}) {
      for (const std::uint32_t place : tables_->jumps.lists_of(end)) {
        prefetch(tables_->jumps.list(place));
      }
    }
  }

  Status search(std::uint64_t) override {
    const auto [start, goal] = query();
    ends_[0].attach(start, *tables_);
    if (ends_[0].sees(goal, *lines_)) {
      return route_through(goal);
    }
    ends_[1].attach(goal, *tables_);
    std::array anchors{ends_[0].anchors(), ends_[1].anchors()};
    if (tables_->needs_climbing()) {
      anchors = {climbs_[0].run(anchors[0]), climbs_[1].run(anchors[1])};
    }
    const Meeting meeting = merge_labels(*tables_, anchors, space_);
    tally() = {anchors[0].size() + anchors[1].size(), space_.rows[0].size + space_.rows[1].size};
    if (const Anchor* const shared = best_seen_by_both(meeting.length)) {
      return route_through(shared->jump_point);
    }
    if (meeting.length >= Meeting::none) {
      return Status::no_path;
    }
    trace(0, start, anchors[0], meeting.sides[0]);
    trace(1, goal, anchors[1], meeting.sides[1]);
    return Status::found;
  }

  /// Of the start's jump points that the goal sees, the best, if it is shorter than `length`.
  [[nodiscard]] const Anchor* best_seen_by_both(Length length) const {
    const Anchor* best = nullptr;
    for (const Anchor& anchor : ends_[0].anchors()) {
      if (ends_[1].sees(anchor.jump_point, *lines_)) {
        const Length through =
            anchor.distance + tables_->metric.octile(query().goal - anchor.jump_point);
        if (through < length) {
          length = through;
          best = &anchor;
        }
      }
    }
    return best;
  }

  HalfRoute& start_half(std::size_t side, Point end, Point jump_point) {
    HalfRoute& half = route_[side];
    half.end = end;
    half.jump_point = jump_point;
    half.stretches.clear();
    return half;
  }

  Status route_through(Point point) {
    start_half(0, query().start, point);
    start_half(1, query().goal, point);
    return Status::found;
  }

  void trace(std::size_t side, Point end, std::span<const Anchor> anchors, Meeting::Side found) {
    HalfRoute& half = start_half(side, end, anchors[found.anchor].jump_point);
    if (tables_->needs_climbing()) {
      climbs_[side].trace(found.anchor, half.stretches);
    }
    for (Hop hop = tables_->hops[found.key]; hop.stretch != 0; hop = tables_->hops[hop.next]) {
      prefetch(&tables_->stretches[hop.stretch]);
      half.stretches.push_back(hop.stretch);
    }
  }

  void write_turns(Path& turns) override { write_route(tables_->stretches.data(), route_, turns); }

  const StraightLines* lines_;
  const Tables* tables_;
  std::array<End, 2> ends_;
  std::array<Climb, 2> climbs_;
  MergeSpace space_;
  std::array<HalfRoute, 2> route_;
};

}  // namespace

std::unique_ptr<Solver> make_hub_solver(const MoveGraph& graph, const StraightLines& lines,
                                        const Tables& tables) {
  return std::make_unique<HubSolver>(graph, lines, tables);
}

}  // namespace gridpath::hub
