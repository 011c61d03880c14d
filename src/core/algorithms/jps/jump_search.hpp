#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "algorithms/jps/jump.hpp"
#include "search/bucket_queue.hpp"
#include "search/node_table.hpp"
#include "search/online_index.hpp"

namespace gridpath {

/// A* over jump points. A jump is a sweep followed by a straight scan, and the cell where the one
/// turns into the other is never queued. `Jumps` supplies the geometry:
///
///   - `length(offset)`: the length of a jump, which is also the heuristic;
///   - `bend(from, to)`: where a jump turns from its sweep into its scan;
///   - `node_count()` and `node_of(jump)`: a number for each cell that can be a jump point;
///   - `expand_start(start, goal, visit)` and `expand(jump, goal, visit)`: they call `visit` with
///     each next jump, or return true if one jump ends at the goal;
///   - `prefetch(jump)`: a hint that it may be expanded soon.
template <class Jumps>
class JumpSearch final : public Solver {
 public:
  JumpSearch(const OnlineIndex& index, Jumps jumps)
      : Solver(index.graph(), &index.regions()),
        jumps_(std::move(jumps)),
        nodes_(jumps_.node_count()),
        open_(2 * Jumps::length({graph().extent().width, graph().extent().height})) {}

 private:
  using Item = BucketQueue::Item;
  static constexpr Item start_visit = 0;
  static constexpr Length not_found = std::numeric_limits<Length>::max();

  /// Records a generated jump point. `link` is the next visit in the same bucket of the open list.
  struct Visit {
    Jump jump;
    Length so_far;
    Item parent;
    Item link;
  };

  void begin() override {
    const Length estimate = Jumps::length(query().goal - query().start);
    nodes_.start_query();
    open_.reset(estimate);
    visits_.assign(1,
                   {{pack(query().start), 0}, 0, start_visit, open_.push(estimate, start_visit)});
    best_ = not_found;
    if (is_watched()) {
      note_reached(query().start, query().start, 0, in_steps(estimate));
    }
  }

  Status search(std::uint64_t budget) override {
    // Growing the list later would copy all of it within one call's budget.
    if (budget != unlimited) [[unlikely]] {
      visits_.reserve(std::min<std::size_t>(graph().extent().cell_count() / 2, 1 << 22));
    }
    const Status status = is_watched() ? expand_up_to<true>(budget) : expand_up_to<false>(budget);
    mutable_counters().generated = visits_.size();
    return status;
  }

  /// Expands at most `budget` nodes. The open list's buckets are unsorted, so the search goes on to
  /// the end of the bucket in which it meets the goal.
  template <bool Watched>
  Status expand_up_to(std::uint64_t budget) {
    while (!open_.empty()) {
      const Item item = open_.pop([this](Item other) { return visits_[other].link; });
      const Visit visit = visits_[item];
      if (best_ != not_found && estimate(visit) >= best_) [[unlikely]] {
        if (BucketQueue::bucket_of(estimate(visit)) > BucketQueue::bucket_of(best_)) {
          break;
        }
      } else if (item == start_visit || nodes_.cost(jumps_.node_of(visit.jump)) == visit.so_far) {
        if (budget-- == 0) {
          visits_[item].link = open_.push(estimate(visit), item);
          return Status::searching;
        }
        expand<Watched>(visit, item);
      }
    }
    return best_ == not_found ? Status::no_path : Status::found;
  }

  [[nodiscard]] Length estimate(const Visit& visit) const {
    return visit.so_far + Jumps::length(query().goal - visit.jump.at);
  }

  template <bool Watched>
  void expand(const Visit& from, Item item) {
    ++mutable_counters().expanded;
    if constexpr (Watched) {
      note_expanded(from.jump.at);
    }
    const Point goal = query().goal;
    const auto generate = [&](Jump jump) {
      const auto node = jumps_.node_of(jump);
      const Length so_far = from.so_far + Jumps::length(Point(jump.at) - from.jump.at);
      if (nodes_.improves(node, so_far)) {
        nodes_.reach(node, so_far, north);
        jumps_.prefetch(jump);
        const Item link =
            open_.push(so_far + Jumps::length(goal - jump.at), static_cast<Item>(visits_.size()));
        visits_.push_back({jump, so_far, item, link});
        if constexpr (Watched) {
          note_reached(jump.at, from.jump.at, in_steps(so_far),
                       in_steps(Jumps::length(goal - jump.at)));
        }
      }
    };
    if (item == start_visit ? jumps_.expand_start(from.jump.at, goal, generate)
                            : jumps_.expand(from.jump, goal, generate)) {
      best_ = estimate(from);
      last_ = item;
    }
  }

  void write_turns(Path& turns) override {
    Point to = query().goal;
    turns.push_back(to);
    for (const Visit* visit = &visits_[last_]; to != query().start;
         visit = &visits_[visit->parent]) {
      turns.add_leg_to(Jumps::bend(visit->jump.at, to));
      turns.add_leg_to(visit->jump.at);
      to = visit->jump.at;
    }
    turns.reverse();
  }

  Jumps jumps_;
  NodeTable<Length> nodes_;
  BucketQueue open_;
  std::vector<Visit> visits_;
  /// `best_` is the length of the shortest path so far, which jumps to the goal from visit `last_`.
  Length best_ = not_found;
  Item last_ = start_visit;
};

}  // namespace gridpath
