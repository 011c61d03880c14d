#include "multiagent/mapf/campaign.hpp"

#include <cmath>

#include "multiagent/mapf/refiner.hpp"
#include "multiagent/mapf/rollouts.hpp"

namespace gridpath::crowds {
namespace {

/// Over the lower bound. Below this, refining gets further alone.
constexpr double jammed = 1.4;
constexpr double share_for_rollouts = 0.25;

// Without a time limit. A hundred million expansions take some seconds.
constexpr std::uint64_t expansions_to_solve = 100'000'000;
constexpr std::uint64_t expansions_to_improve = 40'000'000;
constexpr std::uint64_t expansions_for_an_agent = 100'000;

/// A search that has gone astray seldom recovers, so it begins again, with more patience each time.
JointResult find_first(const Instance& instance, const Distances& steps, std::size_t patience,
                       Dice& dice, Effort& effort) {
  JointSettings settings{.distances = &steps, .ranking = rank_by_distance(instance, steps)};
  JointResult result;
  for (settings.most_steps = patience;
       result.walks.empty() && !result.is_exhausted && !effort.is_spent();
       settings.most_steps += settings.most_steps / 4) {
    result = search_jointly(instance, settings, dice, effort);
    dice.shuffle(std::span(settings.ranking));
  }
  return result;
}

}  // namespace

Outcome run_campaign(const Instance& instance, std::uint64_t seed, const Workers& workers,
                     Effort& effort) {
  Outcome outcome;
  const Job all_threads(workers);
  Distances steps(instance);
  if (!steps.count_steps(instance, all_threads, effort)) {
    return outcome;
  }
  int farthest = 0;
  for (Agent agent = 0; agent < instance.size(); ++agent) {
    if (steps.from_start(agent) == Distances::unreachable) {
      return {.status = Status::no_path};
    }
    outcome.lower_bound += steps.from_start(agent);
    farthest = std::max(farthest, steps.from_start(agent));
  }
  Dice dice(seed);
  effort.allow(expansions_to_solve);
  JointResult first = find_first(instance, steps, (8 * farthest) + 1000, dice, effort);
  if (first.walks.size() != instance.size()) {
    outcome.status = first.is_exhausted ? Status::no_path : Status::gave_up;
    return outcome;
  }
  outcome.status = Status::found;
  outcome.first_solution = effort.elapsed();
  outcome.walks = std::move(first.walks);
  if (sum_of_costs(outcome.walks) == outcome.lower_bound) {
    return outcome;
  }
  effort.allow(std::min(expansions_to_improve, expansions_for_an_agent * instance.size()));
  const Job job = effort.is_timed() ? all_threads : Job({.count = 1});
  const double begun = effort.share_spent();
  if (static_cast<double>(sum_of_costs(outcome.walks)) >
      jammed * static_cast<double>(outcome.lower_bound)) {
    effort.pause_at(begun + (share_for_rollouts * (1 - begun)));
    roll_out(instance, steps, outcome.walks, dice.roll(), job, effort);
    effort.pause_at(1);
  }
  refine(instance, steps, outcome.walks, dice.roll(), job, effort);
  return outcome;
}

}  // namespace gridpath::crowds
