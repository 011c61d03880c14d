#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

namespace gridpath::multiagent {

/// This counts the expansions that a crowd's searches may still make in one tick.
class TickBudget {
 public:
  /// The caller's cancellation callback, `should_stop`, is polled once in this many expansions.
  static constexpr std::uint64_t slice = 4096;

  TickBudget(std::uint64_t budget, const std::function<bool()>& should_stop)
      : budget_(budget), limit_(budget), should_stop_(&should_stop) {}

  [[nodiscard]] std::uint64_t total() const { return budget_; }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  [[nodiscard]] bool is_spent() const { return is_stopped_ || spent_ >= limit_; }
  /// Returns how many nodes a search may expand before it must call `spend`.
  [[nodiscard]] std::uint64_t at_once() const {
    return is_spent() ? 0 : std::min(limit_ - spent_, slice - (spent_ % slice));
  }

  /// Withholds this many expansions of the tick's budget, until a later call sets another number.
  void hold_back(std::uint64_t expansions) { limit_ = budget_ - expansions; }

  void spend(std::uint64_t expansions) {
    spent_ += expansions;
    if (expansions > 0 && spent_ % slice == 0 && *should_stop_) {
      is_stopped_ = (*should_stop_)();
    }
  }
  /// Records that a search spent the time of this many expansions on housekeeping, such as clearing
  /// its tables. Returns true if the tick's separate allowance for that is not yet used up.
  [[nodiscard]] bool spend_on_upkeep(std::uint64_t expansions) {
    upkeep_ += expansions;
    return upkeep_ < budget_;
  }
  [[nodiscard]] bool take_one() {
    if (is_spent()) {
      return false;
    }
    spend(1);
    return true;
  }

 private:
  std::uint64_t budget_;
  std::uint64_t limit_;
  const std::function<bool()>* should_stop_;
  std::uint64_t spent_ = 0;
  std::uint64_t upkeep_ = 0;
  bool is_stopped_ = false;
};

}  // namespace gridpath::multiagent
