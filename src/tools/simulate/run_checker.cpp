#include "simulate/run_checker.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "check/step_rules.hpp"
#include "files/text.hpp"
#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/point.hpp"
#include "support/names.hpp"
#include "support/page_array.hpp"

namespace gridpath {
namespace {

class RunChecker {
 public:
  RunChecker(const World& world, const WorldRun& run)
      : world_(&world),
        run_(&run),
        grid_(world.grid),
        doors_open_(is_regular(world.rules) ? Grid() : world.with_doors_open()),
        holders_(PageArray<Hold>::sparse(grid_.extent().cell_count())),
        clocks_(world.units.size()) {
    for (const UnitSpec& unit : world.units) {
      goals_.push_back(unit.goal);
      room_for_all_ += 2 * unit.size;
    }
  }

  Fault check() {
    for (std::size_t unit = 0; unit < goals_.size(); ++unit) {
      const std::vector<Point>& path = run_->units[unit].path;
      if (std::ssize(path) != run_->ticks + 1) {
        return name(unit) + " does not have a cell for each tick from its start";
      }
      if (const Point start = world_->units[unit].at; path.front() != start) {
        return fmt::format("{} begins at {}, and not at its start {}", name(unit),
                           to_string(path.front()), to_string(start));
      }
    }
    for (tick_ = 0; tick_ <= run_->ticks; ++tick_) {
      if (const Fault fault = check_tick()) {
        return fmt::format("at tick {}, {}", tick_, *fault);
      }
    }
    const std::vector done = world_->tasks ? count_tasks(*world_->tasks, *run_)
                                           : std::vector<std::size_t>(goals_.size());
    for (std::size_t unit = 0; unit < done.size(); ++unit) {
      if (const std::size_t claimed = run_->units[unit].tasks_done; claimed != done[unit]) {
        return fmt::format("{} has done {}, and not {}", name(unit), counted(done[unit], "task"),
                           claimed);
      }
    }
    return std::nullopt;
  }

 private:
  using Cell = std::pair<int, int>;
  struct Hold {
    int until = 0;
    std::uint32_t unit = 0;
  };

  [[nodiscard]] std::string name(std::size_t unit) const { return quote(world_->units[unit].name); }
  [[nodiscard]] Point at(std::size_t unit) const { return run_->units[unit].path[tick_]; }
  [[nodiscard]] Point next(std::size_t unit) const { return run_->units[unit].path[tick_ + 1]; }
  [[nodiscard]] Area area(std::size_t unit) const {
    return square_at(at(unit), world_->units[unit].size);
  }

  [[nodiscard]] std::optional<std::size_t> holder_of(Point cell) const {
    const Hold hold =
        grid_.extent().contains(cell) ? holders_[grid_.extent().index_of(cell)] : Hold{};
    return hold.until == tick_ + 1 ? std::optional<std::size_t>(hold.unit) : std::nullopt;
  }

  Fault check_tick() {
    Fault fault = find_holders();
    apply_events();
    for (std::size_t unit = 0; !fault && unit < goals_.size(); ++unit) {
      fault = tick_ < run_->ticks ? check_move(unit) : check_outcome(unit);
    }
    return fault;
  }

  Fault find_holders() {
    Fault fault;
    for (std::size_t unit = 0; unit < goals_.size(); ++unit) {
      for_each_point(area(unit), [&](Point cell) {
        if (const std::optional<std::size_t> other = holder_of(cell)) {
          fault = fmt::format("{} and {} share {}", name(*other), name(unit), to_string(cell));
        }
        holders_[grid_.extent().index_of(cell)] = {tick_ + 1, static_cast<std::uint32_t>(unit)};
      });
    }
    return fault;
  }

  void apply_events() {
    for (const Event& event : world_->events) {
      if (!event.is_due(tick_)) {
        continue;
      }
      for (const Point cell : event.close) {
        closing_.insert({cell.x, cell.y});
      }
      for (const Point cell : event.build) {
        closing_.insert({cell.x, cell.y});
      }
      for (const Point cell : event.open) {
        closing_.erase({cell.x, cell.y});
        grid_.set_cost(cell, world_->open_cost(cell));
      }
      if (const auto order = event.new_goal) {
        goals_[order->unit] = order->goal;
      }
    }
    std::erase_if(closing_, [this](Cell cell) {
      if (!holder_of({cell.first, cell.second})) {
        grid_.set_cost({cell.first, cell.second}, wall);
      }
      return !holder_of({cell.first, cell.second});
    });
  }

  [[nodiscard]] Fault check_move(std::size_t unit) {
    const Point heading = next(unit) - at(unit);
    if (heading == Point{}) {
      return std::nullopt;
    }
    if (!goals_[unit] && !world_->units[unit].quarry) {
      return name(unit) + " moves, though it is idle";
    }
    if (const int period = world_->units[unit].period;
        world_->pace == Pace::steps && !has_paused(unit, period - 1)) {
      return fmt::format("{} moves faster than its period of {} allows", name(unit), period);
    }
    const bool enters_closing = any_point_of(area(unit), [&](Point cell) {
      return closing_.contains({cell.x + heading.x, cell.y + heading.y}) &&
             !area(unit).contains(cell + heading);
    });
    const StepRules rules(grid_, world_->rules_for(world_->units[unit].size));
    if (enters_closing || !rules.allows(at(unit), next(unit))) {
      return fmt::format("{} may not step from {} to {}", name(unit), to_string(at(unit)),
                         to_string(next(unit)));
    }
    if (world_->pace == Pace::terrain && !keeps_pace(rules, unit)) {
      return fmt::format("{} moves faster than the cost of its steps allows", name(unit));
    }
    const bool is_hit =
        !rules.is_regular()
            ? swaps_or_crosses(rules, unit)
            : any_point_of(area(unit), [&](Point cell) { return meets_halfway(unit, cell); });
    return is_hit ? name(unit) + " swaps places or crosses with another unit" : Fault();
  }

  /// Advances the unit's clock by its step's time, and returns true if that ends within this tick.
  /// Less than a tick can be saved up by waiting.
  bool keeps_pace(const StepRules& rules, std::size_t unit) {
    const double end =
        clocks_[unit] + (world_->units[unit].period * rules.cost(at(unit), next(unit)));
    clocks_[unit] = std::max<double>(end, tick_);
    return end <= tick_ + 1 + 1e-6;
  }

  [[nodiscard]] bool has_paused(std::size_t unit, int ticks) const {
    const auto now = run_->units[unit].path.begin() + tick_;
    return tick_ >= ticks && std::count(now - ticks, now, at(unit)) == ticks;
  }

  /// True if the unit is on its goal. One that may stop near its goal need only be within the
  /// length of a queue of all the units.
  [[nodiscard]] bool has_arrived(std::size_t unit) const {
    const std::optional<Point> goal = goals_[unit];
    if (!goal || !world_->units[unit].gathers) {
      return goal == at(unit);
    }
    if (is_regular(world_->rules)) {
      return longer_side(*goal - at(unit)) <= room_for_all_;
    }
    const std::optional<double> steps =
        reference_search({doors_open_, world_->rules}, {at(unit), *goal}, Measure::steps);
    return steps && *steps <= static_cast<double>(room_for_all_);
  }

  /// True if the move of the unit's `cell` swaps or crosses with another unit's, which is exactly
  /// when the two moves have the same midpoint.
  [[nodiscard]] bool meets_halfway(std::size_t unit, Point cell) const {
    const Point doubled_middle = (cell * 2) + next(unit) - at(unit);
    return any_point_of(square_at(cell - Point{1, 1}, 3), [&](Point near) {
      const std::optional<std::size_t> other = holder_of(near);
      return other && *other != unit && (near * 2) + next(*other) - at(*other) == doubled_middle;
    });
  }

  /// Does the work of `meets_halfway` for a unit of one cell on any graph.
  [[nodiscard]] bool swaps_or_crosses(const StepRules& rules, std::size_t unit) const {
    const auto is_taken = [&](std::optional<Point> from, std::optional<Point> to) {
      const std::optional<std::size_t> other = from ? holder_of(*from) : std::nullopt;
      return other && next(*other) == to;
    };
    if (is_taken(next(unit), at(unit))) {
      return true;
    }
    const std::optional<Point> way = rules.heading(at(unit), next(unit));
    if (!way || !rules.neighbours().crosses_corner(*way)) {
      return false;
    }
    const auto [left, right] = rules.neighbours().sides(at(unit), *way);
    return is_taken(left, right) || is_taken(right, left);
  }

  /// True if the unit shares an edge with the other that no link closes, or is at a link to it.
  [[nodiscard]] bool is_beside(std::size_t unit, std::size_t other) const {
    if (is_regular(world_->rules)) {
      return distance_between(area(unit), area(other)) == 1;
    }
    const StepRules rules(grid_, world_->rules);
    const std::optional<Point> way = rules.heading(at(unit), at(other));
    return rules.allows(at(unit), at(other)) &&
           (rules.link(at(unit), at(other)) || (way && !rules.neighbours().crosses_corner(*way)));
  }

  [[nodiscard]] Fault check_outcome(std::size_t unit) const {
    const UnitOutcome outcome = run_->units[unit].outcome;
    const std::optional<std::size_t> quarry = world_->units[unit].quarry;
    const bool is_true = (outcome != UnitOutcome::arrived || has_arrived(unit)) &&
                         (outcome != UnitOutcome::caught || (quarry && is_beside(unit, *quarry)));
    return is_true ? Fault() : fmt::format("{} has not {}", name(unit), name_of(outcome));
  }

  const World* world_;
  const WorldRun* run_;
  Grid grid_;
  /// This is kept only if the rules are not regular.
  Grid doors_open_;
  int tick_ = 0;
  std::int64_t room_for_all_ = 0;
  std::vector<std::optional<Point>> goals_;
  PageArray<Hold> holders_;
  /// This holds the earliest time at which each unit's last move can have ended.
  std::vector<double> clocks_;
  std::set<Cell> closing_;
};

}  // namespace

std::vector<std::size_t> count_tasks(const Tasks& tasks, const WorldRun& run) {
  const std::size_t units = run.units.size();
  std::vector<std::size_t> done(units);
  std::vector<std::size_t> visited(units);
  std::vector<std::size_t> current(units);
  std::iota(current.begin(), current.end(), 0);
  std::size_t unassigned = units;
  for (int tick = 1; tick <= run.ticks; ++tick) {
    for (std::size_t unit = 0; unit < units; ++unit) {
      const std::size_t task = current[unit] % tasks.ends.size();
      const std::size_t first = task == 0 ? 0 : tasks.ends[task - 1];
      visited[unit] += run.units[unit].path[tick] == tasks.cells[first + visited[unit]] ? 1 : 0;
      if (first + visited[unit] == tasks.ends[task]) {
        ++done[unit];
        visited[unit] = 0;
        current[unit] = tasks.is_greedy ? unassigned++ : current[unit] + units;
      }
    }
  }
  return done;
}

Fault check_run(const World& world, const WorldRun& run) { return RunChecker(world, run).check(); }

}  // namespace gridpath
