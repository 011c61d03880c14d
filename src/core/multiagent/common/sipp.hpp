#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "multiagent/common/reservation_table.hpp"

namespace gridpath::multiagent {

/// SIPP, safe interval path planning (Phillips and Likhachev, 2011), is A* for one agent among
/// reserved paths. A state is a place during a safe interval, so waiting adds no states. Interval
/// `i` of a place is the time before its reservation `i`, and may be empty.
///
/// `Derived` supplies the steps, the heuristic and the open list: see `AgentSipp` and `UnitSipp`.
/// A `Label` records the arrivals in one interval, and says which of them are worth expanding.
template <class Derived, class Layout, class Label>
class Sipp {
  friend Derived;
  using Place = typename Layout::Place;
  using Cost = typename Label::Cost;
  static constexpr std::uint32_t no_state = ~std::uint32_t{0};

  struct State {
    Place at;
    std::uint32_t interval;
    int tick;
    Cost cost;
    Cost heuristic;
    std::uint32_t parent;
  };
  /// This locates a place's arrival records, one for each safe interval: they begin at index
  /// `first` of `labels_`. It is valid only if `search` is the number of the current search.
  struct LabelRange {
    std::uint32_t search = 0;
    std::uint32_t first = 0;
  };

  explicit Sipp(const Layout& layout) : ranges_(layout.extent) {}
  Derived& self() { return static_cast<Derived&>(*this); }

  /// Writes a path from `start` after which the agent can stay on `goal` for ever, or returns false
  /// if it finds none that costs at most `limit`. `heuristic` estimates the cost from `start`. The
  /// agent's own path must not be reserved.
  bool search(Place start, Cost heuristic, Place goal, Cost limit, std::vector<Place>& path) {
    ++searches_;
    labels_.clear();
    states_.clear();
    const std::span on_goal = self().reservations_on(goal);
    goal_free_at_ = on_goal.empty() ? 0 : on_goal.back().last + 1;
    limit_ = limit;
    const State first{start, 0, 0, 0, heuristic, no_state};
    if (goal_free_at_ > for_ever || !is_within_limit(first)) {
      return false;
    }
    self().reset_open(total_of(first));
    add(first, label_of(start, 0));
    for (std::uint32_t number = self().pop_open(); number != no_state; number = self().pop_open()) {
      const State state = states_[number];
      if (!labels_[ranges_[state.at].first + state.interval].try_expand(state.tick)) {
        continue;
      }
      if (state.at == goal && state.interval == on_goal.size()) {
        write(number, path);
        return true;
      }
      if (!self().pay_for_expansion()) {
        break;
      }
      const std::span here = self().reservations_on(state.at);
      const Reservation coming = state.interval < here.size()
                                     ? Reservation(here[state.interval])
                                     : Reservation{for_ever, for_ever, nobody};
      self().for_each_step(state, [&](Place to, Cost cost, int last_tick) {
        step_to(state, number, coming, to, cost, std::min(last_tick, coming.first));
      });
    }
    return false;
  }

  /// Extends `from`, which is state number `parent`, by a step of `cost` to the earliest arrival by
  /// `last_tick` in each safe interval of `to`. `coming` is the next reservation of `from`'s place.
  void step_to(const State& from, std::uint32_t parent, Reservation coming, Place to, Cost cost,
               int last_tick) {
    const int soonest = from.tick + 1;
    if (last_tick < soonest) {
      return;
    }
    const std::span taken = self().reservations_on(to);
    for (auto index = static_cast<std::uint32_t>(first_lasting_to(taken, soonest));
         index <= taken.size(); ++index) {
      const Reservation leaving =
          index > 0 ? Reservation(taken[index - 1]) : Reservation{-1, -1, nobody};
      int tick = std::max(soonest, leaving.last + 1);
      if (tick > last_tick) {
        return;
      }
      const int last =
          index < taken.size() ? std::min(last_tick, taken[index].first - 1) : last_tick;
      while (tick <= last && self().collides(from.at, to, tick, coming, leaving)) {
        ++tick;
      }
      if (tick <= last) {
        const Cost waiting = (tick - soonest) * Label::wait_cost;
        offer(from, {to, index, tick, from.cost + waiting + cost, 0, parent});
      }
    }
  }

  void offer(const State& from, State state) {
    if (Label& label = label_of(state.at, state.interval);
        !label.dominates(state.tick, state.cost)) {
      state.heuristic = self().heuristic_after(from, state.at);
      if (is_within_limit(state)) {
        add(state, label);
      }
    }
  }

  void add(const State& state, Label& label) {
    label.record(state.tick, state.cost);
    self().push_open(total_of(state), state.heuristic, static_cast<std::uint32_t>(states_.size()));
    states_.push_back(state);
  }

  /// Returns the state's A* f-value, allowing for the wait until others have last left the goal.
  [[nodiscard]] Cost total_of(const State& state) {
    const Cost until_free = std::max(goal_free_at_ - state.tick, 0) * self().cheapest_tick();
    return state.cost + std::max(state.heuristic, until_free);
  }
  [[nodiscard]] bool is_within_limit(const State& state) {
    return state.heuristic != std::numeric_limits<Cost>::max() && total_of(state) <= limit_;
  }

  Label& label_of(Place place, std::uint32_t interval) {
    LabelRange& range = ranges_.edit(place);
    if (range.search != searches_) {
      range = {searches_, static_cast<std::uint32_t>(labels_.size())};
      labels_.resize(labels_.size() + self().reservations_on(place).size() + 1);
    }
    return labels_[range.first + interval];
  }

  void write(std::uint32_t number, std::vector<Place>& path) const {
    path.resize(states_[number].tick + 1);
    for (auto end = path.end(); number != no_state; number = states_[number].parent) {
      const auto first = path.begin() + states_[number].tick;
      std::fill(first, std::exchange(end, first), states_[number].at);
    }
  }

  std::uint32_t searches_ = 0;
  Cost limit_ = 0;
  int goal_free_at_ = 0;
  typename Layout::template Table<LabelRange> ranges_;
  std::vector<Label> labels_;
  std::vector<State> states_;
};

}  // namespace gridpath::multiagent
