#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

namespace gridpath::world {

/// The expansions that are left in a tick.
class Allowance {
 public:
  /// A long search asks this often whether it is to stop.
  static constexpr std::uint64_t slice = 4096;

  Allowance(std::uint64_t budget, const std::function<bool()>& should_stop)
      : budget_(budget), limit_(budget), should_stop_(&should_stop) {}

  [[nodiscard]] std::uint64_t budget() const { return budget_; }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  [[nodiscard]] bool is_spent() const { return is_stopped_ || spent_ >= limit_; }
  /// How many may be expanded before `spend` is called.
  [[nodiscard]] std::uint64_t at_once() const {
    return is_spent() ? 0 : std::min(limit_ - spent_, slice - (spent_ % slice));
  }

  /// Keeps a part of the budget for later.
  void hold_back(std::uint64_t expansions) { limit_ = budget_ - expansions; }

  void spend(std::uint64_t expansions) {
    spent_ += expansions;
    if (expansions > 0 && spent_ % slice == 0 && *should_stop_) {
      is_stopped_ = (*should_stop_)();
    }
  }
  /// A search has had a slice of so many expansions, but needed it for upkeep such as clearing its
  /// tables. Returns whether the tick can afford another such slice.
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

}  // namespace gridpath::world
