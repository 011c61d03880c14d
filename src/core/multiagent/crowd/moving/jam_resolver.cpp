#include "multiagent/crowd/moving/jam_resolver.hpp"

#include <algorithm>

#include "multiagent/crowd/moving/progress.hpp"

namespace gridpath::multiagent {
namespace {

constexpr std::size_t first_cells = 32;
constexpr int last_level = 10;
constexpr Tick first_pause = 23;  // A prime keeps retries out of step with doors.
/// A unit is probably queueing, not jammed, if a neighbour made progress within this many ticks.
constexpr Tick recently = 8;
constexpr int longest_queueing = 300;

constexpr std::uint64_t moves_for_a_part = 6000;
constexpr std::uint64_t moves_for_the_whole = 1'000'000;
/// Jammed units stand still during a search for joint moves, so it may last about this many ticks.
constexpr std::uint64_t most_ticks = 200;

/// All searches since the last change of the map or an order get this many expansions together. In
/// a crowd that fills its map, each unit's jam would otherwise be searched for minutes in turn.
std::uint64_t effort_for(const CrowdState& crowd) {
  return (16 * moves_for_the_whole) + (10'000 * crowd.units.size());
}

int top_level(const Progress& progress) {
  return std::min(6 + (2 * progress.failures), last_level);
}

}  // namespace

bool JamResolver::will_try(const Unit& unit) const {
  const Progress& progress = unit.progress;
  return progress.verdict == JamVerdict::none || progress.failure_version != crowd_->version() ||
         (progress.verdict == JamVerdict::jammed && progress.failures < most_failures);
}

bool JamResolver::is_due(const Unit& unit) const {
  return is_in_jam(unit) && !is_queueing(*crowd_, unit) &&
         crowd_->tick >= unit.progress.next_jam_search_at &&
         (unit.progress.verdict == JamVerdict::none ||
          unit.progress.failure_version != crowd_->version());
}

bool JamResolver::has_work() const {
  return stage_ != Stage::idle ||
         std::ranges::any_of(crowd_->units, [this](const Unit& unit) { return is_due(unit); });
}

void JamResolver::work(TickBudget& budget) {
  if (stage_ != Stage::idle && first().epoch != epoch_) {
    stage_ = Stage::idle;
  }
  if (std::exchange(version_, crowd_->version()) != crowd_->version()) {
    spent_ = 0;
  }
  while (!budget.is_spent() && (stage_ != Stage::idle || pick())) {
    const std::uint64_t before = budget.spent();
    if (stage_ == Stage::search) {
      conclude(search_.advance(budget));
    } else if (spent_ > effort_for(*crowd_)) {
      stage_ = Stage::idle;
      members_.assign(1, first_);
      first().progress.failures = most_failures;
      record_failure(JamVerdict::jammed);
    } else if (region_.grow(budget)) {
      begin_search(budget.total());
    }
    spent_ += budget.spent() - before;
  }
}

bool JamResolver::pick() {
  for (std::size_t tried = 0; tried < crowd_->units.size(); ++tried) {
    first_ = (first_ + 1) % crowd_->units.size();
    if (is_due(first())) {
      first().progress.next_jam_search_at = crowd_->tick + recently;
      begin_region();
      return true;
    }
  }
  return false;
}

void JamResolver::begin_region() {
  const Unit& unit = first();
  const std::size_t cells = first_cells * unit.traits.size * unit.traits.size;
  constexpr std::size_t most_cells = 60'000;  // Steps are counted in 16 bits.
  // After every second failure, the search assumes that the closed doors will open.
  region_.start(unit.at,
                std::min(cells << std::min(unit.progress.jam_level, last_level), most_cells),
                unit.progress.failures % 2 == 1);
  epoch_ = unit.epoch;
  stage_ = Stage::region;
}

void JamResolver::find_members() {
  const std::size_t most = 6 + (6 * std::min(first().progress.jam_level, last_level));
  members_.assign(1, first_);
  for (Node node = 0; node < region_.size(); ++node) {
    const UnitId id = crowd_->traffic.standing_on(region_.cell_of(node));
    if (id == nobody || id == first_ || crowd_->units[id].at != region_.cell_of(node)) {
      continue;
    }
    if (members_.size() == most) {
      region_.keep(node);
    } else {
      members_.push_back(id);
    }
  }
}

bool JamResolver::should_wait() const {
  const Unit& unit = crowd_->units[first_];
  const bool may_be_queueing = unit.progress.stall < longest_queueing || crowd_->is_flowing();
  return !region_.contains(unit.at) || std::ranges::any_of(members_, [&](UnitId id) {
    const Unit& other = crowd_->units[id];
    const bool is_near = region_.node_at(other.at) < first_cells;
    return !other.is_free() || other.request.needs_route ||
           (is_near && may_be_queueing &&
            crowd_->tick - other.progress.gained_at < recently * other.period);
  });
}

void JamResolver::begin_search(std::uint64_t budget) {
  find_members();
  stage_ = Stage::idle;
  if (should_wait()) {
    return;
  }
  const Progress& progress = first().progress;
  const std::uint64_t moves =
      region_.is_whole() ? moves_for_the_whole * std::min(1 + progress.failures, most_failures)
                         : moves_for_a_part * (1 + std::min(progress.jam_level, last_level)) +
                               (4 * members_.size() * region_.size());
  search_.start(members_,
                std::min(moves, most_ticks * std::clamp<std::uint64_t>(budget, 10, moves)));
  group_ = new_group();
  for (const UnitId id : members_) {
    crowd_->units[id].group = group_;
    ++crowd_->units[id].epoch;
  }
  epoch_ = first().epoch;
  stage_ = Stage::search;
}

void JamResolver::conclude(Status status) {
  if (status == Status::searching) {
    return;
  }
  stage_ = Stage::idle;
  Progress& progress = first().progress;
  // Each attempt raises the level, so even a jam that keeps re-forming is given up in the end.
  const bool is_last = ++progress.jam_level > top_level(progress);
  if (status == Status::found && progress.jam_level <= 2 * last_level) {
    search_.write_routes();
    for (const UnitId id : members_) {
      Unit& unit = crowd_->units[id];
      unit.doors = {.is_committed = region_.has_doors_open(), .patience = unit.doors.patience};
      unit.progress.stall = 0;
      unit.progress.verdict = JamVerdict::none;
      ++unit.routes;
    }
    return;
  }
  for (const UnitId id : members_) {
    crowd_->units[id].group = no_group;
  }
  if (region_.is_whole() || is_last) {
    const bool is_proved =
        status == Status::no_path && region_.is_whole() && search_.aims_at_ends();
    record_failure(is_proved ? JamVerdict::deadlocked : JamVerdict::jammed);
  } else {
    begin_region();
  }
}

/// Records on all units caught in the jam that the search for joint moves has failed, so that they
/// stop pushing and do not each repeat the search.
void JamResolver::record_failure(JamVerdict verdict) {
  const int failures = first().progress.failures + 1;
  const int level = first().progress.jam_level;
  for (const UnitId id : members_) {
    Unit& unit = crowd_->units[id];
    const bool is_caught =
        region_.node_at(unit.at) < first_cells || (region_.is_whole() && is_stalled(unit));
    if (id == first_ || (is_caught && !unit.is_resting())) {
      unit.progress.verdict = verdict;
      unit.progress.failures = failures;
      unit.progress.jam_level = std::max(unit.progress.jam_level, level - 1);
      unit.progress.failure_version = crowd_->version();
      unit.progress.next_jam_search_at = crowd_->tick + (first_pause << std::min(failures - 1, 12));
    }
  }
}

void JamResolver::archive(Archive& archive) {
  archive(stage_, first_, epoch_, members_, group_, last_group_, version_, spent_, region_);
  if (stage_ == Stage::search) {
    archive(search_);
  }
}

}  // namespace gridpath::multiagent
