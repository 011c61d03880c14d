#include "multiagent/crowd/unit_lns.hpp"

#include <algorithm>
#include <memory>

#include "multiagent/common/lns.hpp"
#include "multiagent/crowd/unit_sipp.hpp"

namespace gridpath::multiagent {
namespace {

// Without a time limit, these three cap LNS's expansions per unit and in all, and its rounds.
constexpr std::uint64_t expansions_for_a_unit = 20'000;
constexpr std::uint64_t most_lns_expansions = 3'000'000;
constexpr std::size_t most_rounds = 60;

constexpr std::size_t largest_neighbourhood = 6;
/// The cached searches for distances to goals are freed once they have closed this many cells.
constexpr std::uint64_t most_cells_closed = 12'000'000;

class UnitLns final : public Lns<SquareLayout, Length> {
 public:
  UnitLns(const CrowdState& crowd, std::uint64_t seed, Effort& effort)
      : Lns({crowd.map.extent(), crowd.units}),
        units_(crowd.units),
        effort_(&effort),
        random_(seed),
        sipp_(table, effort, crowd.map.extent()),
        searches_(crowd.units.size()) {}

  std::vector<Path> improve(std::vector<Path> given, const std::vector<bool>& is_direct) {
    paths = std::move(given);
    direct_costs_.resize(paths.size());
    std::vector<UnitId> movable;
    for (const Unit& unit : units_) {
      if (unit.exists() && !unit.is_idle()) {
        table.reserve(unit.id, paths[unit.id]);
        direct_costs_[unit.id] = is_direct[unit.id] ? cost_of(unit.id, paths[unit.id]) : 0;
        if (is_movable(unit.id)) {
          movable.push_back(unit.id);
        }
      }
    }
    effort_->allow(std::min(most_lns_expansions, expansions_for_a_unit * (movable.size() + 4)));
    bool goes_on = true;
    for (std::size_t round = 0; goes_on && (effort_->is_timed() || round < most_rounds); ++round) {
      goes_on = run_round(movable, round == 0);
    }
    return std::move(paths);
  }

 private:
  /// Replans each unit whose path is dearer than it would be alone, with some units in its way
  /// unless `is_first` is true. Returns false if there is no such unit or the effort is spent.
  bool run_round(std::span<UnitId> movable, bool is_first) {
    bool is_any_delayed = false;
    random_.shuffle(movable);
    for (const UnitId unit : movable) {
      if (effort_->is_spent()) {
        return false;
      }
      if (cells_closed_ > most_cells_closed) {
        std::ranges::fill(searches_, nullptr);
        cells_closed_ = 0;
      }
      if (cost_of(unit, paths[unit]) > lower_bound(unit)) {
        is_any_delayed = true;
        replan(pick_neighbourhood(unit, is_first ? 1 : 1 + random_.below(largest_neighbourhood)));
      }
    }
    return is_any_delayed;
  }

  [[nodiscard]] bool is_movable(UnitId unit) const { return units_[unit].traits.period == 1; }
  [[nodiscard]] int priority_of(UnitId unit) const { return units_[unit].traits.priority; }

  ReverseSearch& search_of(UnitId unit) {
    if (!searches_[unit]) {
      searches_[unit] = std::make_unique<ReverseSearch>(units_[unit].moves, paths[unit].back(),
                                                        units_[unit].at, cells_closed_);
    }
    return *searches_[unit];
  }

  Length cost_of(UnitId unit, const Path& path) const override {
    return cost_along(units_[unit].moves.graph(), path);
  }

  Length lower_bound(UnitId unit) override {
    if (direct_costs_[unit] > 0) {
      return direct_costs_[unit];
    }
    const std::uint64_t before = cells_closed_;
    const Length cost = search_of(unit).cost_from(units_[unit].at);
    effort_->spend(cells_closed_ - before);
    return cost;
  }

  bool find_path(std::size_t index, Length slack, Path& path) override {
    const UnitId unit = neighbourhood[index];
    const auto is_lower = [&](UnitId other) { return priority_of(other) < priority_of(unit); };
    if (std::ranges::any_of(neighbourhood, is_lower)) {
      slack = std::min(slack, delay_of(unit, paths[unit]));
    }
    return sipp_.find(units_[unit], search_of(unit), lower_bound(unit) + slack, path);
  }

  /// Returns the unit, and up to `size` - 1 others that it would meet on a cheapest path.
  std::span<const UnitId> pick_neighbourhood(UnitId unit, std::size_t size) {
    static_cast<void>(search_of(unit).cost_from(units_[unit].at));
    const Path path = search_of(unit).path_from(units_[unit].at, random_);
    std::vector<UnitId> met;
    for (int tick = 0; size > 1 && tick < std::ssize(path); ++tick) {
      const int last = tick + 1 == std::ssize(path) ? for_ever : tick + 1;
      for_each_point(units_[unit].area_at(path[tick]), [&](Point cell) {
        for (const Reservation& other : table.on(cell)) {
          if (other.first <= last && other.last >= tick - 1) {  // The tick before catches a swap.
            met.push_back(other.agent);
          }
        }
      });
    }
    random_.shuffle(std::span(met));
    members_.assign(1, unit);
    for (const UnitId other : met) {
      if (members_.size() < size && is_movable(other) && std::ranges::count(members_, other) == 0 &&
          priority_of(other) <= priority_of(unit)) {
        members_.push_back(other);
      }
    }
    random_.shuffle(std::span(members_).subspan(random_.below(2)));
    return members_;
  }

  std::span<const Unit> units_;
  Effort* effort_;
  SplitMix64 random_;
  UnitSipp sipp_;
  std::vector<std::unique_ptr<ReverseSearch>> searches_;
  std::uint64_t cells_closed_ = 0;
  /// This holds the least cost of each unit for which that is known without a search, and else 0.
  std::vector<Length> direct_costs_;
  std::vector<UnitId> members_;
};

}  // namespace

void improve_by_lns(const CrowdState& crowd, std::vector<std::vector<Point>>& paths,
                    const std::vector<bool>& is_direct, std::uint64_t seed, Effort& effort) {
  paths = UnitLns(crowd, seed, effort).improve(std::move(paths), is_direct);
}

}  // namespace gridpath::multiagent
