#include "multiagent/mapf/solver.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>

#include "multiagent/mapf/agent_lns.hpp"
#include "multiagent/mapf/agent_pibt.hpp"

namespace gridpath::multiagent {
namespace {

struct RestartStyle {
  /// This indexes `traffic_weights`, which says how much dearer a step against other agents is.
  std::size_t traffic;
  /// These are the settings for local guidance, which is off if their `window` is 0.
  LocalGuidance::Style guidance;
};

constexpr std::array traffic_weights{0.0, 0.03, 0.1};
/// This many entries at the front of `styles` use no local guidance, and so are quick to run.
constexpr std::size_t quick_styles = 2;
constexpr auto styles = std::to_array<RestartStyle>(
    {{1, {0}}, {2, {0}}, {0, {20, 12}}, {1, {20, 12}}, {0, {30, 12}}, {1, {10, 8}}, {2, {20, 12}}});
/// These are thresholds for agents times nodes. Up to the first, `TrafficCosts` take almost no time
/// to compute. Beyond the second, they are not computed.
constexpr double small_for_traffic = 2e6;
constexpr double large_for_traffic = 1.2e7;

std::size_t makespan_of(std::span<const NodePath> paths) {
  return std::ranges::max_element(paths, {}, &NodePath::size)->size() - 1;
}

std::vector<Agent> rank_by_distance(const Instance& instance, const DistanceTables& steps) {
  std::vector<Agent> ranking(instance.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, std::greater(),
                           [&](Agent agent) { return steps.from_start(agent); });
  return ranking;
}

/// This runs LaCAM again and again, and keeps the cheapest solution. No setting (style) of traffic
/// costs and local guidance suits all maps, so it tries each and then favours those that did best.
class Restarts {
 public:
  Restarts(const Instance& instance, const DistanceTables& steps, std::vector<NodePath>& best,
           Effort& effort)
      : instance_(&instance),
        steps_(&steps),
        best_(&best),
        effort_(&effort),
        traffic_(traffic_weights.size()) {
    costs_.fill(never);
  }

  void run(std::uint64_t seed) {
    SplitMix64 random(seed);
    const std::size_t first = size() <= small_for_traffic ? 0 : quick_styles;
    while (!effort_->is_spent()) {
      const std::size_t turn = turns_++;
      run_style(turn < styles.size() ? (first + turn) % styles.size() : pick_style(random), random);
    }
  }

 private:
  static constexpr std::size_t never = ~std::size_t{0};

  [[nodiscard]] double size() const { return 1.0 * instance_->size() * instance_->graph.size(); }

  /// Draws nine random indices into `styles`, and returns the one whose best solution is cheapest.
  std::size_t pick_style(SplitMix64& random) {
    const std::scoped_lock lock(mutex_);
    std::size_t best = random.below(styles.size());
    for (int count = 0; count < 8; ++count) {
      const std::size_t other = random.below(styles.size());
      best = costs_[other] < costs_[best] ? other : best;
    }
    return best;
  }

  const TrafficCosts* traffic_for(std::size_t kind) {
    if (kind > 0 && size() > large_for_traffic) {
      return nullptr;
    }
    std::call_once(is_computed_[kind], [&] {
      traffic_[kind] = std::make_unique<TrafficCosts>(*instance_, *steps_);
      if (kind > 0) {
        traffic_[kind]->compute(traffic_weights[kind], *effort_);
      }
    });
    return effort_->is_spent() ? nullptr : traffic_[kind].get();
  }

  void run_style(std::size_t style, SplitMix64& random) {
    const TrafficCosts* const traffic = traffic_for(styles[style].traffic);
    if (traffic == nullptr) {
      return;
    }
    std::unique_lock lock(mutex_);
    const std::size_t most_steps = (2 * makespan_of(*best_)) + 20;
    lock.unlock();
    std::optional<LocalGuidance> guidance;
    if (styles[style].guidance.window > 0) {
      guidance.emplace(*instance_, *traffic, styles[style].guidance, random, *effort_);
    }
    const LacamSettings settings{&traffic->distances(), rank_by_distance(*instance_, *steps_),
                                 guidance ? &*guidance : nullptr, most_steps};
    std::vector<NodePath> paths;
    if (run_lacam(*instance_, settings, random, *effort_, paths) != Status::found) {
      return;
    }
    lock.lock();
    costs_[style] = std::min(costs_[style], sum_of_costs(paths));
    if (sum_of_costs(paths) < sum_of_costs(*best_)) {
      *best_ = std::move(paths);
    }
  }

  const Instance* instance_;
  const DistanceTables* steps_;
  std::vector<NodePath>* best_;
  Effort* effort_;
  std::array<std::once_flag, traffic_weights.size()> is_computed_;
  std::vector<std::unique_ptr<TrafficCosts>> traffic_;
  std::atomic<std::size_t> turns_ = 0;
  std::mutex mutex_;
  /// For each LaCAM setting in `styles`, this holds the cost of the cheapest solution it has found.
  std::array<std::size_t, styles.size()> costs_{};
};

/// LaCAM is rerun with other settings if its first solution costs over this many times the lower
/// bound. Below that, the effort is better spent on LNS alone.
constexpr double ratio_for_restarts = 1.4;
constexpr double share_for_restarts = 0.25;

// These cap the expansions when there is no time limit. A hundred million take some seconds.
constexpr std::uint64_t expansions_to_solve = 100'000'000;
constexpr std::uint64_t expansions_to_improve = 40'000'000;
constexpr std::uint64_t expansions_for_an_agent = 100'000;

/// Runs LaCAM until it finds `paths`, proves that none exist or spends the effort. A long search
/// seldom recovers, so it restarts after `patience` steps, and a quarter more each time.
Status find_first(const Instance& instance, const DistanceTables& steps, std::size_t patience,
                  SplitMix64& random, Effort& effort, std::vector<NodePath>& paths) {
  LacamSettings settings{.distances = &steps, .ranking = rank_by_distance(instance, steps)};
  Status status = Status::gave_up;
  for (settings.most_steps = patience; status == Status::gave_up && !effort.is_spent();
       settings.most_steps += settings.most_steps / 4) {
    status = run_lacam(instance, settings, random, effort, paths);
    random.shuffle(std::span(settings.ranking));
  }
  return status;
}

}  // namespace

MapfResult solve_mapf(const Instance& instance, std::uint64_t seed, const Workers& workers,
                      Effort& effort) {
  MapfResult outcome;
  const Job all_threads(workers);
  DistanceTables steps(instance);
  if (!steps.count_steps(instance, all_threads, effort)) {
    return outcome;
  }
  int farthest = 0;
  for (Agent agent = 0; agent < instance.size(); ++agent) {
    if (steps.from_start(agent) == DistanceTables::unreachable) {
      return {.status = Status::no_path};
    }
    outcome.lower_bound += steps.from_start(agent);
    farthest = std::max(farthest, steps.from_start(agent));
  }
  SplitMix64 random(seed);
  effort.allow(expansions_to_solve);
  outcome.status =
      find_first(instance, steps, (8 * farthest) + 1000, random, effort, outcome.paths);
  if (outcome.status != Status::found) {
    return outcome;
  }
  outcome.first_solution = effort.elapsed();
  if (sum_of_costs(outcome.paths) == outcome.lower_bound) {
    return outcome;
  }
  effort.allow(std::min(expansions_to_improve, expansions_for_an_agent * instance.size()));
  const Job job = effort.is_timed() ? all_threads : Job({.count = 1});
  const double begun = effort.share_spent();
  if (static_cast<double>(sum_of_costs(outcome.paths)) >
      ratio_for_restarts * static_cast<double>(outcome.lower_bound)) {
    effort.pause_at(begun + (share_for_restarts * (1 - begun)));
    Restarts restarts(instance, steps, outcome.paths, effort);
    const std::uint64_t base = random.next();
    job.parallel_for(job.worker_count(),
                     [&](std::size_t thread, std::size_t) { restarts.run(base + thread); });
    effort.pause_at(1);
  }
  improve_by_lns(instance, steps, outcome.paths, random.next(), job, effort);
  return outcome;
}

}  // namespace gridpath::multiagent
