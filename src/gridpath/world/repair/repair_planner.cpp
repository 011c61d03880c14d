#include "gridpath/world/repair/repair_planner.hpp"

#include <algorithm>
#include <cstddef>
#include <deque>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "gridpath/generate/random.hpp"
#include "gridpath/grid/area.hpp"
#include "gridpath/grid/extent.hpp"
#include "gridpath/grid/outcome.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/search/step_costs.hpp"
#include "gridpath/world/repair/lookout.hpp"
#include "gridpath/world/stop_request.hpp"
#include "gridpath/world/traffic.hpp"

namespace gridpath {
namespace {

/// A unit that finds no way round others waits up to this many ticks before it looks again.
constexpr int longest_pause = 4;

class RepairPlanner final : public Planner {
 public:
  RepairPlanner(Situation& situation, std::unique_ptr<Router> router, std::uint64_t seed)
      : situation_(&situation),
        router_(std::move(router)),
        lookout_(situation, *router_),
        traffic_(situation.terrain.grid().extent(), sizes_of(situation.units)),
        random_(seed) {
    for (const Unit& unit : situation.units) {
      walkers_.push_back({.path = {unit.at}});
    }
  }

  std::vector<Point> decide(std::uint64_t& budget) override {
    traffic_.reset(cells_of(situation_->units));
    const bool has_changed = std::exchange(changes_seen_, changes()) != changes();
    for (std::size_t unit = 0; unit < walkers_.size(); ++unit) {
      review(unit, has_changed);
    }
    search(budget);
    while (step_all()) {
    }
    for (std::size_t unit = 0; unit < walkers_.size(); ++unit) {
      if (!try_step(unit) && may_look_again(walkers_[unit])) {
        walkers_[unit].starts_over = true;
        request(unit);
        search(budget);
        try_step(unit);
      }
    }
    return traffic_.next();
  }

  [[nodiscard]] std::span<const Point> plan_of(std::size_t unit) const override {
    return walkers_[unit].path;
  }

  [[nodiscard]] Activity activity() const override {
    if (std::ranges::any_of(queue_,
                            [this](std::size_t unit) { return !walkers_[unit].has_failed; })) {
      return Activity::working;
    }
    return queue_.empty() ? Activity::none : Activity::retrying;
  }

 private:
  struct Walker {
    /// From the unit's cell on.
    std::vector<Point> path;
    std::optional<Point> target;
    bool is_queued = false;
    /// The next search starts at the unit's cell, and not at the end of its path.
    bool starts_over = false;
    bool has_failed = false;
    int pause_until = 0;
    std::optional<std::size_t> failed_version;
    /// The terrain's changes when its last search found no route.
    std::optional<std::size_t> hopeless_at;
  };

  struct Search {
    Query query;
    /// Of the terrain and of the situation, when it began.
    std::size_t changes = 0;
    std::size_t version = 0;
    bool avoids_units = true;
  };

  [[nodiscard]] std::size_t changes() const { return situation_->terrain.changes().count(); }

  void review(std::size_t number, bool has_terrain_changed) {
    Walker& walker = walkers_[number];
    const Unit& unit = situation_->units[number];
    if (walker.path.front() != unit.at) {
      walker.path.erase(walker.path.begin());
    }
    if (has_terrain_changed) {
      cut_where_closed(number);
    }
    if (std::exchange(walker.target, unit.target) != unit.target) {
      walker.starts_over = true;
      walker.hopeless_at.reset();
    }
    if (walker.starts_over ||
        (walker.path.back() != unit.target && walker.hopeless_at != changes())) {
      request(number);
    }
    if (!unit.target) {
      walker.path.resize(1);
    }
  }

  void cut_where_closed(std::size_t unit) {
    std::vector<Point>& path = walkers_[unit].path;
    if (const std::size_t kept = situation_->footing_of(unit).legal_length(path);
        kept < path.size()) {
      situation_->units[unit].cut_at = path[kept];
      path.resize(kept);
    }
  }

  void request(std::size_t unit) {
    Walker& walker = walkers_[unit];
    if (walker.target && !std::exchange(walker.is_queued, true)) {
      queue_.push_back(unit);
    }
  }

  /// First come, first served, so no unit starves.
  void search(std::uint64_t& budget) {
    while (!queue_.empty() && !situation_->should_stop()) {
      const std::size_t unit = queue_.front();
      const Status status =
          search_ || begin_search(unit) ? advance_a_slice(budget) : Status::gave_up;
      if (status == Status::searching && budget == 0) {
        return;
      }
      if (status != Status::searching) {
        end_search(unit, status);
      }
    }
  }

  Status advance_a_slice(std::uint64_t& budget) {
    const std::uint64_t slice = std::min(budget, expansions_per_stop_check);
    std::uint64_t left = slice;
    const Status status = router_->advance(left);
    budget -= slice - left;
    return status;
  }

  void end_search(std::size_t unit, Status status) {
    if (const std::optional<Search> done = std::exchange(search_, std::nullopt);
        !done || conclude(unit, *done, status)) {
      queue_.pop_front();
      walkers_[unit].is_queued = false;
    }
  }

  bool begin_search(std::size_t unit) {
    Walker& walker = walkers_[unit];
    if (walker.target) {
      const Point start =
          std::exchange(walker.starts_over, false) ? traffic_.next()[unit] : walker.path.back();
      search_ = {{start, *walker.target}, changes(), situation_->version};
      lookout_.start(unit, search_->query, cells_taken_from(unit));
    }
    return search_.has_value();
  }

  [[nodiscard]] std::vector<CellIndex> cells_taken_from(std::size_t unit) const {
    std::vector<CellIndex> cells;
    const auto take = [&](Point cell) {
      cells.push_back(situation_->terrain.grid().extent().index_of(cell));
    };
    for (std::size_t other = 0; other < walkers_.size(); ++other) {
      if (const int size = situation_->units[other].size; other != unit) {
        for_each_point(square_at(traffic_.now()[other], size), take);
        for_each_point(square_at(traffic_.next()[other], size), take);
      }
    }
    return cells;
  }

  /// Returns false if it has begun another search for the same unit.
  bool conclude(std::size_t unit, Search done, Status status) {
    Walker& walker = walkers_[unit];
    walker.has_failed = status != Status::found || !done.avoids_units;
    situation_->units[unit].is_blocked =
        status != Status::found && walker.path.back() == done.query.goal;
    if (status == Status::found) {
      adopt(unit, router_->path());
    } else if (walker.path.back() == done.query.goal) {
      walker.pause_until = situation_->tick + random_.between(1, longest_pause);
      walker.failed_version = done.version;
    } else if (done.avoids_units) {
      // They may have gone by the time that it gets there.
      search_ = {done.query, changes(), situation_->version, false};
      lookout_.start(unit, done.query, {});
      return false;
    } else if (walker.target == done.query.goal) {
      situation_->units[unit].has_no_route = true;
      walker.hopeless_at = done.changes;
    }
    return true;
  }

  void adopt(std::size_t unit, const std::vector<Point>& rest) {
    std::vector<Point>& path = walkers_[unit].path;
    // A unit that has taken its step in this tick must keep it.
    const auto from = path.begin() + (traffic_.has_decided(unit) ? 1 : 0);
    if (const auto joint = std::find(from, path.end(), rest.front()); joint != path.end()) {
      path.erase(joint, path.end());
      path.insert(path.end(), rest.begin(), rest.end());
      ++situation_->units[unit].plans_made;
      cut_where_closed(unit);
    }
  }

  /// Returns false if another unit is in its way.
  bool try_step(std::size_t unit) {
    const std::vector<Point>& path = walkers_[unit].path;
    const bool awaits_path =
        search_ && queue_.front() == unit && search_->query.start == path.front();
    if (traffic_.has_decided(unit) || path.size() == 1 || awaits_path) {
      return true;
    }
    if (!traffic_.is_clear(unit, path[1]) ||
        traffic_.undecided_at(unit, path[1]) != Traffic::nobody) {
      return false;
    }
    traffic_.decide(unit, path[1]);
    return true;
  }

  /// Returns whether it made room, into which another unit may follow.
  bool step_all() {
    bool has_moved = false;
    for (std::size_t unit = 0; unit < walkers_.size(); ++unit) {
      has_moved = (!traffic_.has_decided(unit) && try_step(unit) && traffic_.has_decided(unit)) ||
                  has_moved;
    }
    return has_moved;
  }

  [[nodiscard]] bool may_look_again(const Walker& walker) const {
    return situation_->tick >= walker.pause_until && walker.failed_version != situation_->version;
  }

  Situation* situation_;
  std::unique_ptr<Router> router_;
  Lookout lookout_;
  Traffic traffic_;
  Random random_;
  std::vector<Walker> walkers_;
  std::size_t changes_seen_ = 0;
  /// The search in hand is that of the first in the queue.
  std::deque<std::size_t> queue_;
  std::optional<Search> search_;
};

}  // namespace

std::unique_ptr<Planner> make_repair_planner(Situation& situation, std::unique_ptr<Router> router,
                                             std::uint64_t seed) {
  return std::make_unique<RepairPlanner>(situation, std::move(router), seed);
}

}  // namespace gridpath
