#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <thread>
#include <utility>

#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath::multiagent {

/// This limits planning either by time or by a count of expansions. A count gives the same plan on
/// every machine.
class Effort {
 public:
  using Clock = std::chrono::steady_clock;

  /// Sets an optional time limit, and a callback that cancels planning by returning true. The
  /// callback is called only on the thread that constructs this object.
  Effort(std::optional<double> seconds, std::function<bool()> should_stop)
      : seconds_(seconds), should_stop_(std::move(should_stop)) {
    if (const double limit = seconds.value_or(1); !std::isfinite(limit) || limit <= 0) {
      throw Error(concat("the time limit must be a number of seconds above 0, not ", limit));
    }
  }

  [[nodiscard]] bool is_timed() const { return seconds_.has_value(); }
  [[nodiscard]] Clock::duration elapsed() const { return Clock::now() - began_; }
  [[nodiscard]] std::uint64_t expanded() const { return expanded_; }

  void spend(std::uint64_t expansions) {
    expanded_.fetch_add(expansions, std::memory_order_relaxed);
  }
  /// Allows this many more expansions from now on. A time limit overrides the count.
  void allow(std::uint64_t expansions) {
    spent_before_ = expanded_;
    allowed_ = expansions;
  }

  /// Returns the used fraction of the time or expansion limit. It is at least 1 once cancelled.
  [[nodiscard]] double share_spent() {
    if (std::this_thread::get_id() == owner_ && should_stop_ && !is_stopped_) {
      is_stopped_ = should_stop_();
    }
    const double share =
        seconds_ ? std::chrono::duration<double>(elapsed()).count() / *seconds_
                 : static_cast<double>(expanded_ - spent_before_) / static_cast<double>(allowed_);
    return is_stopped_ ? std::max(share, 1.0) : share;
  }
  [[nodiscard]] bool is_stopped() const { return is_stopped_; }
  /// Makes `is_spent` true once this fraction of the limit is used, to save the rest for later.
  void pause_at(double share) { pause_ = share; }
  [[nodiscard]] bool is_spent() { return share_spent() >= pause_; }

 private:
  Clock::time_point began_ = Clock::now();
  std::thread::id owner_ = std::this_thread::get_id();
  std::optional<double> seconds_;
  std::function<bool()> should_stop_;
  std::atomic<std::uint64_t> expanded_ = 0;
  std::uint64_t spent_before_ = 0;
  std::uint64_t allowed_ = ~std::uint64_t{0};
  double pause_ = 1;
  std::atomic<bool> is_stopped_ = false;
};

}  // namespace gridpath::multiagent
