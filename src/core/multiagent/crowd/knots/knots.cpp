#include "multiagent/crowd/knots/knots.hpp"

#include <algorithm>

#include "multiagent/crowd/headway.hpp"

namespace gridpath::world {
namespace {

constexpr std::size_t first_cells = 32;
constexpr int last_level = 10;
constexpr Tick first_pause = 23;  // A prime, so that tries do not keep step with a door.
/// While others nearby make headway, a unit is more likely in a queue than in a knot.
constexpr Tick recently = 8;
constexpr int longest_queueing = 300;

constexpr std::uint64_t moves_for_a_part = 6000;
constexpr std::uint64_t moves_for_the_whole = 1'000'000;
/// The members stand still during a search, so a budget allows it about this many ticks.
constexpr std::uint64_t most_ticks = 200;

int top_level(const Headway& headway) { return std::min(6 + (2 * headway.defeats), last_level); }

}  // namespace

bool Knots::will_try(const Unit& unit) const {
  const Headway& headway = unit.headway;
  return headway.verdict == KnotVerdict::none || headway.defeat_version != situation_->version() ||
         (headway.verdict == KnotVerdict::jammed && headway.defeats < most_defeats);
}

bool Knots::is_due(const Unit& unit) const {
  return is_in_knot(unit) && situation_->tick >= unit.headway.next_knot_at &&
         (unit.headway.verdict == KnotVerdict::none ||
          unit.headway.defeat_version != situation_->version());
}

bool Knots::has_work() const {
  return stage_ != Stage::idle ||
         std::ranges::any_of(situation_->units, [this](const Unit& unit) { return is_due(unit); });
}

void Knots::work(Allowance& allowance) {
  if (stage_ != Stage::idle && first().epoch != epoch_) {
    stage_ = Stage::idle;
  }
  while (!allowance.is_spent() && (stage_ != Stage::idle || pick())) {
    if (stage_ == Stage::search) {
      conclude(search_.advance(allowance));
    } else if (region_.grow(allowance)) {
      begin_search(allowance.budget());
    }
  }
}

bool Knots::pick() {
  for (std::size_t tried = 0; tried < situation_->units.size(); ++tried) {
    first_ = (first_ + 1) % situation_->units.size();
    if (is_due(first())) {
      first().headway.next_knot_at = situation_->tick + recently;
      begin_region();
      return true;
    }
  }
  return false;
}

void Knots::begin_region() {
  const Unit& unit = first();
  const std::size_t cells = first_cells * unit.traits.size * unit.traits.size;
  constexpr std::size_t most_cells = 60'000;  // Steps are counted in 16 bits.
  // Every other try after a defeat counts on the doors that are closed now.
  region_.start(unit.at,
                std::min(cells << std::min(unit.headway.knot_level, last_level), most_cells),
                unit.headway.defeats % 2 == 1);
  epoch_ = unit.epoch;
  stage_ = Stage::region;
}

void Knots::find_members() {
  const std::size_t most = 6 + (6 * std::min(first().headway.knot_level, last_level));
  members_.assign(1, first_);
  for (crowds::Node node = 0; node < region_.size(); ++node) {
    const UnitId id = situation_->traffic.standing_on(region_.cell_of(node));
    if (id == nobody || id == first_ || situation_->units[id].at != region_.cell_of(node)) {
      continue;
    }
    if (members_.size() == most) {
      region_.keep(node);
    } else {
      members_.push_back(id);
    }
  }
}

bool Knots::should_wait() const {
  const Unit& unit = situation_->units[first_];
  const bool may_be_queueing = unit.headway.stall < longest_queueing;
  return !region_.contains(unit.at) || std::ranges::any_of(members_, [&](UnitId id) {
    const Unit& other = situation_->units[id];
    const bool is_near = region_.node_at(other.at) < first_cells;
    return !other.is_free() || other.request.is_lost ||
           (is_near && may_be_queueing &&
            situation_->tick - other.headway.gained_at < recently * other.traits.period);
  });
}

void Knots::begin_search(std::uint64_t budget) {
  find_members();
  stage_ = Stage::idle;
  if (should_wait()) {
    return;
  }
  const Headway& headway = first().headway;
  const std::uint64_t moves =
      region_.is_whole() ? moves_for_the_whole * std::min(1 + headway.defeats, most_defeats)
                         : moves_for_a_part * (1 + std::min(headway.knot_level, last_level)) +
                               (4 * members_.size() * region_.size());
  search_.start(members_,
                std::min(moves, most_ticks * std::clamp<std::uint64_t>(budget, 10, moves)));
  party_ = new_party();
  for (const UnitId id : members_) {
    situation_->units[id].party = party_;
    ++situation_->units[id].epoch;
  }
  epoch_ = first().epoch;
  stage_ = Stage::search;
}

void Knots::conclude(Status status) {
  if (status == Status::searching) {
    return;
  }
  stage_ = Stage::idle;
  Headway& headway = first().headway;
  // A knot that forms again and again after it was untied is no better than one that never was.
  const bool is_last = ++headway.knot_level > top_level(headway);
  if (status == Status::found && headway.knot_level <= 2 * last_level) {
    search_.write_routes();
    for (const UnitId id : members_) {
      Unit& unit = situation_->units[id];
      unit.doors = {.is_committed = region_.is_hopeful(), .patience = unit.doors.patience};
      unit.headway.stall = 0;
      unit.headway.verdict = KnotVerdict::none;
      ++unit.routes;
    }
    return;
  }
  for (const UnitId id : members_) {
    situation_->units[id].party = no_party;
  }
  if (region_.is_whole() || is_last) {
    const bool is_proved =
        status == Status::no_path && region_.is_whole() && search_.aims_at_ends();
    admit_defeat(is_proved ? KnotVerdict::deadlocked : KnotVerdict::jammed);
  } else {
    begin_region();
  }
}

/// For all that are caught in it, so that each does not try the same. They stop pushing.
void Knots::admit_defeat(KnotVerdict verdict) {
  const int defeats = first().headway.defeats + 1;
  const int level = first().headway.knot_level;
  for (const UnitId id : members_) {
    Unit& unit = situation_->units[id];
    const bool is_caught =
        region_.node_at(unit.at) < first_cells || (region_.is_whole() && is_stalled(unit));
    if (id == first_ || (is_caught && !unit.is_resting())) {
      unit.headway.verdict = verdict;
      unit.headway.defeats = defeats;
      unit.headway.knot_level = std::max(unit.headway.knot_level, level - 1);
      unit.headway.defeat_version = situation_->version();
      unit.headway.next_knot_at = situation_->tick + (first_pause << std::min(defeats - 1, 12));
    }
  }
}

}  // namespace gridpath::world
