// These functions decide which request is served when. dispatcher_stages.cpp serves one.

#include "multiagent/crowd/routing/dispatcher.hpp"

#include <algorithm>

namespace gridpath::multiagent {
namespace {

/// Requests that are not urgent get about this many expansions in a tick, so that a door which
/// concerns hundreds of units causes no long tick. Starting a search counts as a few expansions.
constexpr std::uint64_t background_expansions = 1500;
constexpr std::uint64_t expansions_to_start = 10;
/// Under `traffic` they get this many for each unit, which go into routes that are this old.
constexpr std::uint64_t expansions_to_renew = 20;
constexpr Tick route_lifetime = 50;

}  // namespace

void Dispatcher::add_kind(const Grid& map) {
  RouterMap& added = router_maps_.emplace_back(*crowd_, *settings_, crowd_->map.kind_count(), map);
  if (map.has_costs() && router_maps_.size() > 1) {
    try {
      added.router().require_costs();
    } catch (const Error&) {
      router_maps_.pop_back();
      throw;
    }
  }
}

void Dispatcher::serve(TickBudget& budget) {
  if (job_.stage != Stage::done && job_.epoch != crowd_->units[job_.unit].epoch) {
    job_.stage = Stage::done;
  }
  const std::span requests = queue_.collect(*crowd_);
  if (job_.stage != Stage::done && !requests.empty() &&
      outranks_job(crowd_->units[requests.front().unit])) {
    abandon();
  }
  background_ = 0;
  if (!advance_job(budget)) {
    return;
  }
  for (const RequestQueue::Entry& entry : requests) {
    Unit& unit = crowd_->units[entry.unit];
    if (budget.is_spent() || (!unit.request.is_urgent && !has_background_left()) ||
        !run(unit, entry.sharers, budget)) {
      return;
    }
  }
  renew_old_routes(budget);
}

bool Dispatcher::has_background_left() const {
  return background_ <=
         std::max<std::uint64_t>(background_expansions,
                                 crowd_->flows ? expansions_to_renew * crowd_->units.size() : 0);
}

/// Under `traffic` the best route changes as the others do, so units take turns to get a new one.
void Dispatcher::renew_old_routes(TickBudget& budget) {
  const std::size_t count = crowd_->flows ? crowd_->units.size() : 0;
  for (std::size_t seen = 0; seen < count && !budget.is_spent() && has_background_left(); ++seen) {
    last_renewed_ = (last_renewed_ + 1) % count;
    Unit& unit = crowd_->units[last_renewed_];
    if (crowd_->tick - unit.request.routed_at >= route_lifetime && unit.is_free() &&
        unit.open_steps() > 0 && !unit.is_shut_out() &&
        (crowd_->is_flowing() || unit.progress.stall == 0)) {
      unit.request.routed_at = crowd_->tick;
      crowd_->ask(unit, RouteNeed::better_route, false);
      if (!run(unit, std::nullopt, budget)) {
        return;
      }
    }
  }
}

bool Dispatcher::run(Unit& unit, std::optional<Area> sharers, TickBudget& budget) {
  const std::uint64_t before = budget.spent();
  job_ = {unit.id, unit.epoch, std::exchange(unit.request.need, RouteNeed::none),
          unit.request.is_urgent, sharers};
  if (job_.need != RouteNeed::none && unit.is_free()) {
    begin(unit);
  }
  const bool is_done = advance_job(budget);
  background_ += job_.is_urgent ? 0 : expansions_to_start + budget.spent() - before;
  budget.read_clock();
  return is_done;
}

bool Dispatcher::outranks_job(const Unit& unit) const {
  return unit.request.needs_route && unit.id != job_.unit &&
         (job_.need == RouteNeed::better_route ||
          unit.traits.priority > crowd_->units[job_.unit].traits.priority);
}

void Dispatcher::abandon() {
  if (std::exchange(job_.stage, Stage::done) != Stage::done &&
      job_.epoch == crowd_->units[job_.unit].epoch) {
    Unit& unit = crowd_->units[job_.unit];
    unit.request.tries_goal = unit.request.tries_goal || job_.tries_goal;
    crowd_->ask(unit, job_.need, job_.is_urgent);
  }
}

void Dispatcher::note_moves() {
  if (job_.stage != Stage::done && trail_.back() != crowd_->units[job_.unit].at) {
    trail_.push_back(crowd_->units[job_.unit].at);
  }
}

Activity Dispatcher::activity() const {
  const bool is_busy = job_.stage != Stage::done;
  if (is_busy && job_.need == RouteNeed::new_route && !crowd_->units[job_.unit].is_chaser() &&
      !crowd_->units[job_.unit].has_given_up()) {
    return crowd_->units[job_.unit].request.needs_route ? Activity::working : Activity::retrying;
  }
  return is_busy ? Activity::retrying : Activity::none;
}

void Dispatcher::archive(Archive& archive) {
  archive(job_, trail_, last_renewed_, reach_, places_);
  for (UnitKind kind = 0; kind < router_maps_.size(); ++kind) {
    router_maps_[kind].archive(archive, uses_router() &&
                                            crowd_->units[job_.unit].traits.kind == kind &&
                                            crowd_->units[job_.unit].epoch == job_.epoch);
  }
  for (const Unit& unit : crowd_->units) {
    if (unit.exists()) {
      router_map(unit.traits.kind).router().add_size(unit.traits.size);
    }
  }
  if ((job_.stage == Stage::careful || job_.stage == Stage::any_side) &&
      crowd_->units[job_.unit].epoch == job_.epoch) {
    archive(search_);
  }
}

}  // namespace gridpath::multiagent
