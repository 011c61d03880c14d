#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "gridpath/world/situation.hpp"

namespace gridpath {

/// The units that need a new itinerary, and how often each has been tried. One that fails goes to
/// the back of the queue, so none starves. One that has failed every try waits for a change.
class Backlog {
 public:
  /// After the tries in turn come the joint ones.
  static constexpr std::size_t tries_in_turn = 8;
  static constexpr std::size_t joint_tries = 3;

  explicit Backlog(const Situation& situation)
      : situation_(&situation), needs_(situation.units.size()) {}

  void add(std::size_t unit);
  /// Adds the failed units whose time has come.
  void add_retries();

  [[nodiscard]] bool empty() const { return queue_.empty(); }
  [[nodiscard]] std::size_t first() const { return queue_.front(); }
  [[nodiscard]] std::size_t tries_of(std::size_t unit) const { return needs_[unit].tries; }
  [[nodiscard]] bool has_given_up(std::size_t unit) const {
    return needs_[unit].wait != Wait::none;
  }
  [[nodiscard]] Activity activity() const;

  // What became of the first.
  void note_served();
  void note_failed_try();
  void note_no_route(std::size_t terrain_changes);

 private:
  enum class Wait : std::uint8_t { none, for_terrain, for_any_change, for_joint_tries };

  struct Need {
    bool is_queued = false;
    std::size_t tries = 0;
    Wait wait = Wait::none;
    /// Of the situation when the tries began, or of the terrain that had no route.
    std::size_t version = 0;
    int retry_at = 0;
    /// Since it was last served. Each doubles the pause before the next joint try.
    int defeats = 0;
    int joint_at = 0;
  };

  [[nodiscard]] bool is_worth_retrying(const Need& need) const;
  Need& take_first();

  const Situation* situation_;
  std::vector<Need> needs_;
  std::deque<std::size_t> queue_;
};

}  // namespace gridpath
