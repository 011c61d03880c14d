#include "algorithms/hub/corners/hub_solver.hpp"

#include "algorithms/hub/corners/climb.hpp"
#include "algorithms/hub/corners/end.hpp"
#include "algorithms/hub/corners/label_merge.hpp"
#include "algorithms/hub/corners/route.hpp"
#include "support/platform.hpp"

namespace gridpath::hub {
namespace {

/// A route through a jump point that both ends see.
struct Bend {
  Length length = Meeting::none;
  Point at;
};

/// A canonical path from the start runs directly to the goal, or through one of the start's jump
/// points. In the same way the goal reaches that jump point directly, or through one of its own.
class HubSolver final : public Solver {
 public:
  HubSolver(const MoveGraph& graph, const StraightLines& lines, const Tables& tables,
            const Scanner* scanner)
      : Solver(graph, nullptr),
        lines_(&lines),
        tables_(&tables),
        ends_{End(graph.extent(), scanner), End(graph.extent(), scanner)},
        climbs_{Climb(tables), Climb(tables)},
        space_(tables) {}

 private:
  /// Ends with more lie in the open.
  static constexpr std::size_t many_anchors = 128;
  static constexpr Length short_detour = 2;

  void begin() override {
    if (tables_->jumps.empty()) {
      return;
    }
    for (const Point end : {query().start, query().goal}) {
      for (const std::uint32_t place : tables_->jumps.lists_of(end)) {
        prefetch(tables_->jumps.list(place));
      }
    }
  }

  Status search(std::uint64_t) override {
    const auto [start, goal] = query();
    ends_[0].attach(start, *tables_);
    if (ends_[0].outlook().sees(goal, *lines_)) {
      return route_through(goal);
    }
    ends_[1].attach(goal, *tables_);
    if (ends_[0].anchors().size() + ends_[1].anchors().size() > many_anchors) [[unlikely]] {
      return search_in_the_open();
    }
    const Meeting meeting = meet();
    return finish(meeting, best_seen_by_both(0, meeting.length));
  }

  /// In the open most paths are nearly direct, and most anchors lead away from them. So a short
  /// detour is tried first, and then only what might beat the best that was found.
  GRIDPATH_NOINLINE Status search_in_the_open() {
    const Length direct = tables_->metric.octile(query().goal - query().start);
    Bend bend = best_seen_by_both(0, Meeting::none);
    if (bend.length == direct) {
      return route_through(bend.at);
    }
    bend = std::ranges::min(bend, best_seen_by_both(1, bend.length), {}, &Bend::length);
    const Length hoped = std::min(bend.length, direct + (short_detour * tables_->metric.straight));
    Meeting meeting = meet_within(hoped);
    if (const Length best = std::min(meeting.length, bend.length); best > hoped) {
      meeting = meet_within(best + 1);
    }
    return finish(meeting, bend);
  }

  Meeting meet_within(Length length) {
    ends_[0].keep_promising(query().goal, length, tables_->metric);
    ends_[1].keep_promising(query().start, length, tables_->metric);
    return meet();
  }

  Meeting meet() {
    anchors_ = {ends_[0].anchors(), ends_[1].anchors()};
    if (tables_->needs_climbing()) {
      anchors_ = {climbs_[0].run(anchors_[0]), climbs_[1].run(anchors_[1])};
    }
    const Meeting meeting = merge_labels(*tables_, anchors_, space_);
    tally().expanded += anchors_[0].size() + anchors_[1].size();
    tally().generated += space_.rows[0].size + space_.rows[1].size;
    return meeting;
  }

  Status finish(const Meeting& meeting, Bend bend) {
    if (bend.length < std::min(meeting.length, Meeting::none)) {
      return route_through(bend.at);
    }
    if (meeting.length >= Meeting::none) {
      return Status::no_path;
    }
    trace(0, query().start, anchors_[0], meeting.sides[0]);
    trace(1, query().goal, anchors_[1], meeting.sides[1]);
    return Status::found;
  }

  /// Of one end's jump points that the other sees, the best, if it is shorter than `length`.
  [[nodiscard]] Bend best_seen_by_both(std::size_t side, Length length) const {
    const Point target = side == 0 ? query().goal : query().start;
    Bend best{length};
    for (const Anchor& anchor : ends_[side].anchors()) {
      if (ends_[1 - side].outlook().sees(anchor.jump_point, *lines_)) {
        const Length through = anchor.distance + tables_->metric.octile(target - anchor.jump_point);
        if (through < best.length) {
          best = {through, anchor.jump_point};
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
  std::array<std::span<const Anchor>, 2> anchors_;
  MergeSpace space_;
  std::array<HalfRoute, 2> route_;
};

}  // namespace

std::unique_ptr<Solver> make_hub_solver(const MoveGraph& graph, const StraightLines& lines,
                                        const Tables& tables, const Scanner* scanner) {
  return std::make_unique<HubSolver>(graph, lines, tables, scanner);
}

}  // namespace gridpath::hub
