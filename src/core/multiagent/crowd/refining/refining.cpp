#include "multiagent/crowd/refining/refining.hpp"

#include <algorithm>
#include <memory>

#include "multiagent/crowd/refining/interval_search.hpp"

namespace gridpath::world {
namespace {

// Without a time limit.
constexpr std::uint64_t expansions_for_a_unit = 20'000;
constexpr std::uint64_t most_expansions = 3'000'000;
constexpr std::size_t rounds = 60;

constexpr std::size_t largest_group = 6;
/// Beyond so many cells in all, the tables of distances are dropped and made again as needed.
constexpr std::uint64_t most_cells_known = 12'000'000;

class Refining {
 public:
  Refining(const Situation& situation, std::vector<std::vector<Point>>& walks, std::uint64_t seed,
           crowds::Effort& effort)
      : situation_(&situation),
        walks_(&walks),
        effort_(&effort),
        dice_(seed),
        timetable_(situation.ground.extent()),
        search_(timetable_, effort, situation.ground.extent()),
        tables_(walks.size()) {
    for (const Unit& unit : situation.units) {
      if (unit.exists() && !unit.is_idle()) {
        timetable_.book(unit.id, unit.traits.size, walks[unit.id]);
        if (is_movable(unit.id)) {
          delayed_.push_back(unit.id);
        }
      }
    }
  }

  /// The first round takes each unit alone.
  void run() {
    const std::vector<UnitId> all = delayed_;
    effort_->allow(std::min(most_expansions, expansions_for_a_unit * (all.size() + 4)));
    bool is_any_delayed = true;
    for (std::size_t round = 0; is_any_delayed && (effort_->is_timed() || round < rounds);
         ++round) {
      is_any_delayed = false;
      dice_.shuffle(std::span(delayed_));
      for (const UnitId unit : delayed_) {
        if (effort_->is_spent()) {
          return;
        }
        forget_if_full();
        if (price_of(unit, (*walks_)[unit]) > least_price(unit)) {
          is_any_delayed = true;
          improve(unit, round == 0 ? 1 : 1 + dice_.below(largest_group));
        }
      }
    }
  }

 private:
  [[nodiscard]] const Unit& unit_of(UnitId unit) const { return situation_->units[unit]; }
  [[nodiscard]] bool is_movable(UnitId unit) const { return unit_of(unit).traits.period == 1; }
  [[nodiscard]] Length price_of(UnitId unit, std::span<const Point> walk) const {
    return price_along(unit_of(unit).footing.graph(), walk);
  }

  DistanceTable& table_of(UnitId unit) {
    if (!tables_[unit]) {
      tables_[unit] = std::make_unique<DistanceTable>(unit_of(unit).footing, (*walks_)[unit].back(),
                                                      unit_of(unit).at, cells_known_);
    }
    return *tables_[unit];
  }

  Length least_price(UnitId unit) {
    const std::uint64_t before = cells_known_;
    const Length price = table_of(unit).price_from(unit_of(unit).at);
    effort_->spend(cells_known_ - before);
    return price;
  }

  void forget_if_full() {
    if (cells_known_ > most_cells_known) {
      std::ranges::fill(tables_, nullptr);
      cells_known_ = 0;
    }
  }

  /// With those that it would meet if it were alone.
  void gather_group(UnitId unit, std::size_t size) {
    const std::vector<Point> way = table_of(unit).route_from(unit_of(unit).at, dice_);
    std::vector<UnitId> met;
    for (int tick = 0; size > 1 && tick < std::ssize(way); ++tick) {
      // The tick before catches a swap.
      timetable_.for_each_holder(unit_of(unit).area_at(way[tick]), tick - 1,
                                 tick + 1 == std::ssize(way) ? Timetable::for_ever : tick + 1,
                                 [&](UnitId other) { met.push_back(other); });
    }
    dice_.shuffle(std::span(met));
    group_.assign(1, unit);
    for (const UnitId other : met) {
      if (group_.size() < size && is_movable(other) && std::ranges::count(group_, other) == 0 &&
          unit_of(other).traits.priority <= unit_of(unit).traits.priority) {
        group_.push_back(other);
      }
    }
    dice_.shuffle(std::span(group_).subspan(dice_.below(2)));
  }

  void improve(UnitId first, std::size_t size) {
    gather_group(first, size);
    int lowest = unit_of(first).traits.priority;
    Length slack = 0;
    for (const UnitId unit : group_) {
      lowest = std::min(lowest, unit_of(unit).traits.priority);
      slack += price_of(unit, (*walks_)[unit]) - least_price(unit);
      timetable_.cancel(unit, unit_of(unit).traits.size, (*walks_)[unit]);
    }
    drafts_.clear();
    for (const UnitId unit : group_) {
      const Length least = least_price(unit);
      const Length own_slack = price_of(unit, (*walks_)[unit]) - least;
      std::vector<Point> walk = search_.find(
          {unit_of(unit).footing, &table_of(unit), unit_of(unit).at},
          least + (unit_of(unit).traits.priority > lowest ? std::min(slack, own_slack) : slack));
      if (walk.empty()) {
        break;
      }
      slack -= price_of(unit, walk) - least;
      timetable_.book(unit, unit_of(unit).traits.size, walk);
      drafts_.push_back(std::move(walk));
    }
    drafts_.size() == group_.size() ? commit() : restore();
  }

  void commit() {
    for (std::size_t place = 0; place < group_.size(); ++place) {
      (*walks_)[group_[place]] = std::move(drafts_[place]);
    }
  }

  void restore() {
    for (std::size_t place = 0; place < drafts_.size(); ++place) {
      timetable_.cancel(group_[place], unit_of(group_[place]).traits.size, drafts_[place]);
    }
    for (const UnitId unit : group_) {
      timetable_.book(unit, unit_of(unit).traits.size, (*walks_)[unit]);
    }
  }

  const Situation* situation_;
  std::vector<std::vector<Point>>* walks_;
  crowds::Effort* effort_;
  crowds::Dice dice_;
  Timetable timetable_;
  IntervalSearch search_;
  std::vector<std::unique_ptr<DistanceTable>> tables_;
  std::uint64_t cells_known_ = 0;
  std::vector<UnitId> delayed_;
  std::vector<UnitId> group_;
  std::vector<std::vector<Point>> drafts_;
};

}  // namespace

void refine_walks(const Situation& situation, std::vector<std::vector<Point>>& walks,
                  std::uint64_t seed, crowds::Effort& effort) {
  Refining(situation, walks, seed, effort).run();
}

}  // namespace gridpath::world
