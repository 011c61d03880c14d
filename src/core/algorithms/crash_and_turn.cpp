// Crash and turn, or Bug2 (Lumelsky and Stepanov, 1987), moves straight at the goal, and follows
// the wall of each obstacle until it meets the line again nearer the goal. It keeps no open list,
// and finds a path whenever there is one.

#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string_view>

#include "algorithms/common/algorithm.hpp"
#include "algorithms/common/entries.hpp"
#include "grid/direction.hpp"
#include "grid/move_graph.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "grid/point.hpp"
#include "grid/rules.hpp"
#include "search/loop_cutter.hpp"
#include "search/online_index.hpp"
#include "search/solver.hpp"

namespace gridpath {
namespace {

/// These give the quarter turns clockwise from a follower's heading to the wall that it touches.
constexpr int to_right_hand = 1;
constexpr int to_left_hand = 3;

/// Moves along the line from start to goal, and follows each obstacle's wall with one hand.
///
/// The state at a wall is a cell and the side of it that the hand touches. Each state has one
/// successor and one predecessor, so the follower always comes back to the state in which it hit
/// the wall. If the goal can be reached, the line crosses that wall again, and the follower meets
/// it.
///
/// In a winding corridor that would follow one wall again and again. So a follower that has made
/// more moves than the map has cells goes once round each wall, and then leaves it where it crossed
/// the line nearest the goal, as Bug1 does. It never meets that wall again.
class WallFollower {
 public:
  /// Starts at the query's start, and keeps walls on the side `to_hand`, in quarter turns
  /// clockwise. Each visited cell is passed to `cutter`, which removes loops, unless that is null.
  WallFollower(const MoveGraph& graph, Query query, int to_hand, LoopCutter* cutter = nullptr);

  /// Takes a step or turns in place. Returns `Status::searching` until the outcome is known.
  Status advance();

  /// Repeats all steps from the start, and passes each visited cell to `cutter`.
  void retrace(LoopCutter& cutter) const;

  [[nodiscard]] Query query() const { return query_; }

 private:
  /// Returns the cell at Manhattan `distance` from the start on the straight line to the goal. The
  /// line has a cell at every such distance, so no wall can cross it diagonally.
  [[nodiscard]] Point on_line(int distance) const;
  [[nodiscard]] bool is_open(Point cell) const {
    return graph_->extent().contains(cell) && graph_->open().test(cell);
  }

  void follow_line();
  void follow_wall();
  void move_to(Point cell);

  const MoveGraph* graph_;
  LoopCutter* cutter_;
  Query query_;
  int to_hand_;
  Point at_;
  /// This is the Manhattan distance reached along the line to the goal. It pauses at a wall.
  int progress_ = 0;
  bool is_following_ = false;
  Direction wall_ = north;
  Direction wall_when_hit_ = north;
  std::size_t moves_ = 0;
  /// The follower leaves a wall only where the line is at least this far from the start.
  int least_to_leave_ = 0;
  /// This is the greatest such distance at which the follower has met the line.
  int farthest_ = 0;
};

WallFollower::WallFollower(const MoveGraph& graph, Query query, int to_hand, LoopCutter* cutter)
    : graph_(&graph), cutter_(cutter), query_(query), to_hand_(to_hand) {
  move_to(query.start);
}

void WallFollower::retrace(LoopCutter& cutter) const {
  WallFollower again(*graph_, query_, to_hand_, &cutter);
  while (again.advance() == Status::searching) {
  }
}

Status WallFollower::advance() {
  ++moves_;
  if (!is_following_) {
    follow_line();
  } else {
    follow_wall();
    if (is_following_ && wall_ == wall_when_hit_ && at_ == on_line(progress_)) {
      if (farthest_ == progress_) {
        return Status::no_path;
      }
      least_to_leave_ = farthest_;
    }
  }
  return at_ == query_.goal ? Status::found : Status::searching;
}

Point WallFollower::on_line(int distance) const {
  const Point offset = query_.goal - query_.start;
  const int length = manhattan(offset);
  const int across = ((distance * std::abs(offset.x)) + (length / 2)) / length;
  return query_.start + Point{sign(offset).x * across, sign(offset).y * (distance - across)};
}

void WallFollower::follow_line() {
  const Point next = on_line(progress_ + 1);
  if (is_open(next)) {
    move_to(next);
  } else {
    is_following_ = true;
    wall_ = wall_when_hit_ = direction_of(next - at_);
    const bool is_winding = moves_ > graph_->extent().cell_count();
    least_to_leave_ = is_winding ? manhattan(query_.goal - query_.start) : 0;
  }
}

void WallFollower::follow_wall() {
  const Direction heading = turned(wall_, 4 - to_hand_);
  const Point ahead = at_ + step(heading);
  const Point round_the_corner = ahead + step(wall_);
  if (is_open(ahead)) {
    move_to(ahead);
    if (is_following_ && is_open(round_the_corner)) {
      move_to(round_the_corner);
      wall_ = opposite(heading);
    }
  } else if (graph_->moves(at_).has(direction_of(round_the_corner - at_))) {
    move_to(round_the_corner);  // The rules allow this step between two walls.
    wall_ = opposite(heading);
  } else {
    wall_ = heading;
  }
}

void WallFollower::move_to(Point cell) {
  at_ = cell;
  if (cutter_ != nullptr) {
    cutter_->visit(cell);
  }
  const int distance = manhattan(cell - query_.start);
  if (distance > progress_ && distance <= manhattan(query_.goal - query_.start) &&
      cell == on_line(distance)) {
    farthest_ = std::max(farthest_, distance);
    if (!is_following_ || distance >= least_to_leave_) {
      progress_ = distance;
      is_following_ = false;
    }
  }
}

enum class Hand : std::uint8_t { right, left, best };
constexpr auto names_of(Hand) { return std::to_array<std::string_view>({"right", "left", "best"}); }

enum class Ends : std::uint8_t { one, both };
constexpr auto names_of(Ends) { return std::to_array<std::string_view>({"one", "both"}); }

class Bug2Solver final : public Solver {
 public:
  Bug2Solver(const MoveGraph& graph, Hand hand, Ends ends)
      : Solver(graph, nullptr), hand_(hand), ends_(ends), cutter_(graph) {}

 private:
  void begin() override { rival_is_shorter_ = false; }

  Status search(std::uint64_t) override {
    if (ends_ == Ends::both) {
      return race();
    }
    const Status status = trace(hand_ == Hand::left ? to_left_hand : to_right_hand, path_);
    if (hand_ == Hand::best && status == Status::found) {
      trace(to_left_hand, rival_);
      rival_is_shorter_ = graph().cost_of(rival_.view()) < graph().cost_of(path_.view());
    }
    return status;
  }

  Status take_step(WallFollower& follower) {
    mutable_counters().generated = ++mutable_counters().expanded;
    return follower.advance();
  }

  Status trace(int to_hand, Path& turns) {
    WallFollower follower(graph(), query(), to_hand, &cutter_);
    Status status = Status::searching;
    while (status == Status::searching) {
      status = take_step(follower);
    }
    if (status == Status::found) {
      cutter_.cut(query(), turns);
    }
    return status;
  }

  /// Runs four wall followers in turn, left- and right-handed from both start and goal, until one
  /// has arrived or has proved that it cannot. The winner then repeats its steps so that its loops
  /// can be removed, which is cheaper than a table of visits for each follower.
  Status race() {
    const Query backward{query().goal, query().start};
    std::array followers{WallFollower(graph(), query(), to_right_hand),
                         WallFollower(graph(), query(), to_left_hand),
                         WallFollower(graph(), backward, to_right_hand),
                         WallFollower(graph(), backward, to_left_hand)};
    while (true) {
      for (WallFollower& follower : followers) {
        const Status status = take_step(follower);
        if (status == Status::found) {
          follower.retrace(cutter_);
          cutter_.cut(follower.query(), path_);
        }
        if (status != Status::searching) {
          return status;
        }
      }
    }
  }

  void write_turns(Path& turns) override {
    keep_turns((rival_is_shorter_ ? rival_ : path_).view(), turns);
    if (turns.view().front() != query().start) {
      turns.reverse();
    }
  }

  Hand hand_;
  Ends ends_;
  LoopCutter cutter_;
  Path path_;
  Path rival_;
  bool rival_is_shorter_ = false;
};

void configure_crash(const Arguments& arguments, Rules, AlgorithmSetup& setup) {
  const auto hand = named_argument<Hand>(arguments, "hand");
  const auto ends = named_argument<Ends>(arguments, "ends");
  if (ends == Ends::both && hand == Hand::left) {
    setup.warnings.emplace_back("with ends=both, crash uses both hands");
  }
  search_online(setup, [=](const OnlineIndex& index) {
    return std::make_unique<Bug2Solver>(index.graph(), hand, ends);
  });
}

}  // namespace

Algorithm crash_algorithm() {
  return {.name = "crash",
          .summary = "walks at the goal and follows walls; finds a path if one exists",
          .promise = {.quality = Quality::none},
          .support = on_plain_maps(),
          .parameters = {{"hand", "right", "right, left, or best to try both"},
                         {"ends", "one", "one, or both to race both hands from both ends"}},
          .configure = configure_crash};
}

}  // namespace gridpath
