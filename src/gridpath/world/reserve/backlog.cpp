#include "gridpath/world/reserve/backlog.hpp"

#include <algorithm>
#include <utility>

namespace gridpath {
namespace {

/// A prime, so that retries do not keep step with a door.
constexpr int retry_pause = 23;
constexpr int most_doublings = 12;

}  // namespace

void Backlog::add(std::size_t unit) {
  Need& need = needs_[unit];
  if (!std::exchange(need.is_queued, true)) {
    queue_.push_back(unit);
  }
  need.tries = 0;
  need.wait = Wait::none;
  need.version = situation_->version;
}

void Backlog::add_retries() {
  for (std::size_t unit = 0; unit < needs_.size(); ++unit) {
    if (is_worth_retrying(needs_[unit]) && situation_->tick >= needs_[unit].retry_at) {
      add(unit);
    }
  }
}

Activity Backlog::activity() const {
  if (std::ranges::any_of(queue_, [this](std::size_t unit) { return needs_[unit].defeats == 0; })) {
    return Activity::working;
  }
  const bool will_retry =
      std::ranges::any_of(needs_, [this](const Need& need) { return is_worth_retrying(need); });
  return will_retry || !empty() ? Activity::retrying : Activity::none;
}

void Backlog::note_served() { take_first() = {}; }

void Backlog::note_failed_try() {
  const std::size_t unit = first();
  Need& need = take_first();
  need.retry_at = situation_->tick + retry_pause;
  if (++need.tries == tries_in_turn && situation_->tick < need.joint_at) {
    need.wait = Wait::for_joint_tries;
  } else if (need.tries == tries_in_turn + joint_tries) {
    need.wait = Wait::for_any_change;
    need.joint_at = situation_->tick + (retry_pause << std::min(need.defeats++, most_doublings));
  } else {
    need.is_queued = true;
    queue_.push_back(unit);
  }
}

void Backlog::note_no_route(std::size_t terrain_changes) {
  Need& need = take_first();
  need = {.wait = Wait::for_terrain,
          .version = terrain_changes,
          .defeats = std::max(need.defeats, 1),
          .joint_at = need.joint_at};
}

bool Backlog::is_worth_retrying(const Need& need) const {
  switch (need.wait) {
    case Wait::for_terrain:
      return need.version != situation_->terrain.changes().count();
    case Wait::for_any_change:
      return need.version != situation_->version;
    case Wait::for_joint_tries:
      return true;
    case Wait::none:
      break;
  }
  return false;
}

Backlog::Need& Backlog::take_first() {
  Need& need = needs_[first()];
  queue_.pop_front();
  need.is_queued = false;
  return need;
}

}  // namespace gridpath
