#include "algorithms/hub/corners/corner_hub.hpp"
#include "algorithms/hub/corners/label_merge.hpp"
#include "algorithms/hub/corners/path_writer.hpp"
#include "algorithms/hub/corners/upward_search.hpp"
#include "support/platform.hpp"

namespace gridpath::hub::corners {
namespace {

/// Describes a path through a single jump point, `at`, which start and goal both reach directly.
struct Bend {
  Length length = MeetingNode::none;
  Point at;
};

/// Answers a query with the shortest of three kinds of path: the direct one, those through a jump
/// point that start and goal both reach, and those through a hub of their jump points' labels.
class CornerHubSolver final : public Solver {
 public:
  CornerHubSolver(const MoveGraph& graph, const StraightLines& lines, const Tables& tables,
                  const JumpScanner* scanner)
      : Solver(graph, nullptr),
        lines_(&lines),
        tables_(&tables),
        ends_{QueryEnd(graph.extent(), scanner), QueryEnd(graph.extent(), scanner)},
        upward_searches_{UpwardSearch(tables), UpwardSearch(tables)},
        space_(tables) {}

 private:
  /// A query counts as lying in open ground if its two ends have more jump points than this in all.
  static constexpr std::size_t many_access_nodes = 128;
  /// In open ground, paths that exceed the octile distance by at most this many steps are tried
  /// first.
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
    if (ends_[0].direct_reach().reaches(goal, *lines_)) {
      return path_through(goal);
    }
    ends_[1].attach(goal, *tables_);
    if (ends_[0].access_nodes().size() + ends_[1].access_nodes().size() > many_access_nodes)
        [[unlikely]] {
      return search_in_the_open();
    }
    const MeetingNode meeting = meet();
    return finish(meeting, best_bend(0, meeting.length));
  }

  /// Answers a query in open ground, where most paths are nearly direct and most jump points lead
  /// away from them. It first allows only a short detour, and then only what might beat the best
  /// path that was found.
  GRIDPATH_NOINLINE Status search_in_the_open() {
    const Length direct = tables_->metric.octile(query().goal - query().start);
    Bend bend = best_bend(0, MeetingNode::none);
    if (bend.length == direct) {
      return path_through(bend.at);
    }
    bend = std::ranges::min(bend, best_bend(1, bend.length), {}, &Bend::length);
    const Length first_bound =
        std::min(bend.length, direct + (short_detour * tables_->metric.straight));
    MeetingNode meeting = meet_within(first_bound);
    if (const Length best = std::min(meeting.length, bend.length); best > first_bound) {
      meeting = meet_within(best + 1);
    }
    return finish(meeting, bend);
  }

  /// Returns the best shared hub, using only jump points that may give a path below `length`.
  MeetingNode meet_within(Length length) {
    ends_[0].keep_promising(query().goal, length, tables_->metric);
    ends_[1].keep_promising(query().start, length, tables_->metric);
    return meet();
  }

  MeetingNode meet() {
    access_nodes_ = {ends_[0].access_nodes(), ends_[1].access_nodes()};
    if (tables_->needs_upward_search()) {
      access_nodes_ = {upward_searches_[0].run(access_nodes_[0]),
                       upward_searches_[1].run(access_nodes_[1])};
    }
    const MeetingNode meeting = merge_labels(*tables_, access_nodes_, space_);
    mutable_counters().expanded += access_nodes_[0].size() + access_nodes_[1].size();
    mutable_counters().generated += space_.rows[0].size + space_.rows[1].size;
    return meeting;
  }

  Status finish(const MeetingNode& meeting, Bend bend) {
    if (bend.length < std::min(meeting.length, MeetingNode::none)) {
      return path_through(bend.at);
    }
    if (meeting.length >= MeetingNode::none) {
      return Status::no_path;
    }
    trace(0, query().start, access_nodes_[0], meeting.sides[0]);
    trace(1, query().goal, access_nodes_[1], meeting.sides[1]);
    return Status::found;
  }

  /// Returns the shortest path through a jump point of the start (`side` 0) or the goal (1) that
  /// the other reaches directly. If none is shorter than `length`, the result has that length.
  [[nodiscard]] Bend best_bend(std::size_t side, Length length) const {
    const Point target = side == 0 ? query().goal : query().start;
    Bend best{length};
    for (const AccessNode& access : ends_[side].access_nodes()) {
      if (ends_[1 - side].direct_reach().reaches(access.jump_point, *lines_)) {
        const Length through = access.distance + tables_->metric.octile(target - access.jump_point);
        if (through < best.length) {
          best = {through, access.jump_point};
        }
      }
    }
    return best;
  }

  HalfPath& start_half(std::size_t side, Point end, Point jump_point) {
    HalfPath& half = halves_[side];
    half.end = end;
    half.jump_point = jump_point;
    half.arc_paths.clear();
    return half;
  }

  Status path_through(Point point) {
    start_half(0, query().start, point);
    start_half(1, query().goal, point);
    return Status::found;
  }

  void trace(std::size_t side, Point end, std::span<const AccessNode> access_nodes,
             MeetingNode::Side found) {
    HalfPath& half = start_half(side, end, access_nodes[found.access].jump_point);
    if (tables_->needs_upward_search()) {
      upward_searches_[side].trace(found.access, half.arc_paths);
    }
    for (Hop hop = tables_->hops[found.key]; hop.arc_path != 0; hop = tables_->hops[hop.next]) {
      prefetch(&tables_->arc_paths[hop.arc_path]);
      half.arc_paths.push_back(hop.arc_path);
    }
  }

  void write_turns(Path& turns) override { write_path(tables_->arc_paths.data(), halves_, turns); }

  const StraightLines* lines_;
  const Tables* tables_;
  std::array<QueryEnd, 2> ends_;
  std::array<UpwardSearch, 2> upward_searches_;
  std::array<std::span<const AccessNode>, 2> access_nodes_;
  MergeSpace space_;
  std::array<HalfPath, 2> halves_;
};

}  // namespace

std::unique_ptr<Solver> make_solver(const MoveGraph& graph, const StraightLines& lines,
                                    const Tables& tables, const JumpScanner* scanner) {
  return std::make_unique<CornerHubSolver>(graph, lines, tables, scanner);
}

}  // namespace gridpath::hub::corners
