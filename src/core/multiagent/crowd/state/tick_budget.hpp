#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>

#include "support/clock.hpp"

namespace gridpath::multiagent {

/// This counts the expansions that a crowd's searches may still make in one tick.
class TickBudget {
 public:
  /// The caller's cancellation callback, `should_stop`, is polled once in this many expansions.
  static constexpr std::uint64_t slice = 4096;

  /// With a `deadline` on the steady clock, the budget is also spent once that has passed. The
  /// clock is read only after some work, so searches always get on.
  TickBudget(std::uint64_t budget, const std::function<bool()>& should_stop,
             std::optional<Nanoseconds> deadline = std::nullopt)
      : budget_(budget),
        limit_(budget),
        slice_(deadline ? slice_on_the_clock : slice),
        should_stop_(&should_stop),
        deadline_(deadline),
        pause_at_(deadline) {}

  [[nodiscard]] std::uint64_t total() const { return budget_; }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  [[nodiscard]] bool is_spent() const { return is_stopped_ || is_late_ || spent_ >= limit_; }
  /// Returns how many nodes a search may expand before it must call `spend`.
  [[nodiscard]] std::uint64_t at_once() const {
    return is_spent() ? 0 : std::min(limit_ - spent_, slice_ - (spent_ & (slice_ - 1)));
  }

  /// Withholds half of the expansions and of the time, until `release` is called. An odd expansion
  /// is withheld if `rounds_up` is true.
  void hold_back_half(bool rounds_up) {
    limit_ = budget_ - (budget_ / 2) - (rounds_up ? budget_ % 2 : 0);
    if (deadline_) {
      pause_at_ = *deadline_ - ((*deadline_ - steady_now()) / 2);
    }
  }
  void release() {
    limit_ = budget_;
    pause_at_ = deadline_;
    is_late_ = false;
  }

  void spend(std::uint64_t expansions) {
    spent_ += expansions;
    if (expansions > 0 && (spent_ & (slice_ - 1)) == 0) {
      read_clock();
      is_stopped_ = spent_ % slice == 0 && *should_stop_ && (*should_stop_)();
    }
  }
  /// Records that a search spent the time of this many expansions on housekeeping, such as clearing
  /// its tables. Returns true if the tick's separate allowance for that is not yet used up.
  [[nodiscard]] bool spend_on_upkeep(std::uint64_t expansions) {
    upkeep_ += expansions;
    read_clock();
    return upkeep_ < budget_;
  }
  [[nodiscard]] bool take_one() {
    if (is_spent()) {
      return false;
    }
    spend(1);
    return true;
  }
  /// Ends the searches if the deadline has passed. Work that expands no node calls this.
  void read_clock() { is_late_ = pause_at_ && steady_now() >= *pause_at_; }

 private:
  static constexpr std::uint64_t slice_on_the_clock = 128;

  std::uint64_t budget_;
  std::uint64_t limit_;
  /// This is a power of two.
  std::uint64_t slice_;
  const std::function<bool()>* should_stop_;
  std::optional<Nanoseconds> deadline_;
  std::optional<Nanoseconds> pause_at_;
  std::uint64_t spent_ = 0;
  std::uint64_t upkeep_ = 0;
  bool is_stopped_ = false;
  bool is_late_ = false;
};

}  // namespace gridpath::multiagent
