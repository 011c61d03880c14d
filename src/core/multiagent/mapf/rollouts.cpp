#include "multiagent/mapf/rollouts.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>

namespace gridpath::crowds {
namespace {

struct Style {
  /// A place in `lane_weights`.
  std::size_t lanes;
  /// A window of 0 is no lookahead.
  Lookahead::Style lookahead;
};

constexpr std::array lane_weights{0.0, 0.03, 0.1};
/// Those without lookahead are quick, once their lanes are laid.
constexpr std::size_t quick_styles = 2;
constexpr auto styles = std::to_array<Style>(
    {{1, {0}}, {2, {0}}, {0, {20, 12}}, {1, {20, 12}}, {0, {30, 12}}, {1, {10, 8}}, {2, {20, 12}}});
/// In agents times nodes: up to the first, lanes are laid in no time, and past the second not at
/// all.
constexpr double small_for_lanes = 2e6;
constexpr double large_for_lanes = 1.2e7;

std::size_t makespan_of(std::span<const Walk> walks) {
  return std::ranges::max_element(walks, {}, &Walk::size)->size() - 1;
}

class Rollouts {
 public:
  Rollouts(const Instance& instance, const Distances& steps, std::vector<Walk>& best,
           Effort& effort)
      : instance_(&instance),
        steps_(&steps),
        best_(&best),
        effort_(&effort),
        lanes_(lane_weights.size()) {
    costs_.fill(never);
  }

  void run(std::uint64_t seed) {
    Dice dice(seed);
    const std::size_t first = size() <= small_for_lanes ? 0 : quick_styles;
    while (!effort_->is_spent()) {
      const std::size_t turn = turns_++;
      play(turn < styles.size() ? (first + turn) % styles.size() : pick_style(dice), dice);
    }
  }

 private:
  static constexpr std::size_t never = ~std::size_t{0};

  [[nodiscard]] double size() const { return 1.0 * instance_->size() * instance_->roads.size(); }

  /// The best of a few.
  std::size_t pick_style(Dice& dice) {
    const std::scoped_lock lock(mutex_);
    std::size_t best = dice.below(styles.size());
    for (int count = 0; count < 8; ++count) {
      const std::size_t other = dice.below(styles.size());
      best = costs_[other] < costs_[best] ? other : best;
    }
    return best;
  }

  const Lanes* lanes_for(std::size_t kind) {
    if (kind > 0 && size() > large_for_lanes) {
      return nullptr;
    }
    std::call_once(is_laid_[kind], [&] {
      lanes_[kind] = std::make_unique<Lanes>(*instance_, *steps_);
      if (kind > 0) {
        lanes_[kind]->lay_out(lane_weights[kind], *effort_);
      }
    });
    return effort_->is_spent() ? nullptr : lanes_[kind].get();
  }

  void play(std::size_t style, Dice& dice) {
    const Lanes* const lanes = lanes_for(styles[style].lanes);
    if (lanes == nullptr) {
      return;
    }
    std::unique_lock lock(mutex_);
    const std::size_t most_steps = (2 * makespan_of(*best_)) + 20;
    lock.unlock();
    std::optional<Lookahead> lookahead;
    if (styles[style].lookahead.window > 0) {
      lookahead.emplace(*instance_, *lanes, styles[style].lookahead, dice, *effort_);
    }
    const JointSettings settings{&lanes->distances(), rank_by_distance(*instance_, *steps_),
                                 lookahead ? &*lookahead : nullptr, most_steps};
    std::vector<Walk> walks = search_jointly(*instance_, settings, dice, *effort_).walks;
    if (walks.empty()) {
      return;
    }
    lock.lock();
    costs_[style] = std::min(costs_[style], sum_of_costs(walks));
    if (sum_of_costs(walks) < sum_of_costs(*best_)) {
      *best_ = std::move(walks);
    }
  }

  const Instance* instance_;
  const Distances* steps_;
  std::vector<Walk>* best_;
  Effort* effort_;
  std::array<std::once_flag, lane_weights.size()> is_laid_;
  std::vector<std::unique_ptr<Lanes>> lanes_;
  std::atomic<std::size_t> turns_ = 0;
  std::mutex mutex_;
  /// The least of each style's solutions.
  std::array<std::size_t, styles.size()> costs_{};
};

}  // namespace

std::vector<Agent> rank_by_distance(const Instance& instance, const Distances& steps) {
  std::vector<Agent> ranking(instance.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, std::greater(),
                           [&](Agent agent) { return steps.from_start(agent); });
  return ranking;
}

void roll_out(const Instance& instance, const Distances& steps, std::vector<Walk>& best,
              std::uint64_t seed, const Job& job, Effort& effort) {
  Rollouts rollouts(instance, steps, best, effort);
  job.share_out(job.worker_count(),
                [&](std::size_t thread, std::size_t) { rollouts.run(seed + thread); });
}

}  // namespace gridpath::crowds
