#include "multiagent/mapf/agent_lns.hpp"

#include <algorithm>
#include <mutex>

#include "multiagent/common/lns.hpp"
#include "multiagent/common/sipp.hpp"
#include "multiagent/mapf/neighbourhoods.hpp"

namespace gridpath::multiagent {
namespace {

/// This records the earliest arrival in a safe interval, which suffices where each tick costs 1.
struct EarliestArrival {
  using Cost = int;
  static constexpr int wait_cost = 1;
  int arrival = for_ever;

  [[nodiscard]] bool dominates(int tick, int) const { return arrival <= tick; }
  void record(int tick, int) { arrival = tick; }
  [[nodiscard]] bool try_expand(int tick) const { return tick == arrival; }
};

/// This is SIPP for an agent of one cell with 4 moves. Its open list is a bucket queue.
class AgentSipp : Sipp<AgentSipp, NodeLayout, EarliestArrival> {
 public:
  AgentSipp(const Instance& instance, const ReservationTable<NodeLayout>& table, SplitMix64& random)
      : Sipp({instance.graph.size()}), instance_(&instance), table_(&table), random_(&random) {}

  bool find(Agent agent, const DistanceTables& steps, int latest, NodePath& path) {
    to_goal_ = steps.of(agent);
    return search(instance_->starts[agent], steps.from_start(agent), instance_->goals[agent],
                  latest, path);
  }
  [[nodiscard]] std::uint64_t take_expanded() { return std::exchange(expanded_, 0); }

 private:
  friend Sipp;

  std::span<const Reservation> reservations_on(Node node) const { return table_->on(node); }
  static int cheapest_tick() { return 1; }
  bool pay_for_expansion() { return ++expanded_ > 0; }
  int heuristic_after(const State& from, Node to) const {
    return from.heuristic - to_goal_.gain(from.at, to);
  }
  void for_each_step(const State& from, auto visit) const {
    for (std::uint32_t side = first_side_; side < first_side_ + 4; ++side) {
      if (const Node to = instance_->graph.four_around(from.at)[side % 4]; to != from.at) {
        visit(to, 1, limit_ - heuristic_after(from, to));
      }
    }
  }
  /// True if a step that arrives at `tick` is a swap: the agent that is `leaving` the step's end is
  /// also the one `coming` to its start, in that same tick.
  static bool collides(Node, Node, int tick, Reservation coming, Reservation leaving) {
    return tick == coming.first && tick == leaving.last + 1 && leaving.agent == coming.agent;
  }

  void reset_open(int least_total) {
    least_total_ = least_total;
    buckets_.assign(limit_ + 1, no_state);
    first_bucket_ = buckets_.size();
    below_.clear();
    first_side_ = random_->below(4);
  }
  /// Queues a state by its f-value, `total`. Those at the least possible f-value go by heuristic.
  void push_open(int total, int heuristic, std::uint32_t state) {
    const std::size_t bucket = total > least_total_ ? total : heuristic;
    below_.push_back(std::exchange(buckets_[bucket], state));
    first_bucket_ = std::min(first_bucket_, bucket);
  }
  std::uint32_t pop_open() {
    for (; first_bucket_ < buckets_.size(); ++first_bucket_) {
      if (std::uint32_t& top = buckets_[first_bucket_]; top != no_state) {
        return std::exchange(top, below_[top]);
      }
    }
    return no_state;
  }

  const Instance* instance_;
  const ReservationTable<NodeLayout>* table_;
  SplitMix64* random_;
  GoalDistances to_goal_{};
  std::uint32_t first_side_ = 0;
  /// Each bucket of the open list is a stack, linked through `below_`. This holds their top states.
  std::vector<std::uint32_t> buckets_;
  std::vector<std::uint32_t> below_;
  std::size_t first_bucket_ = 0;
  int least_total_ = 0;
  std::uint64_t expanded_ = 0;
};

/// This is the solution that all LNS threads share. Each improves a copy and writes changes back.
struct SharedSolution {
  std::mutex mutex;
  std::vector<NodePath>* paths;
  /// For each thread, this lists the agents whose paths other threads have changed.
  std::vector<std::vector<Agent>> changed;
};

class AgentLns final : public Lns<NodeLayout, int> {
 public:
  AgentLns(const Instance& instance, const DistanceTables& steps, SharedSolution& shared,
           std::size_t thread, std::uint64_t seed)
      : Lns({instance.graph.size()}),
        instance_(&instance),
        steps_(&steps),
        shared_(&shared),
        thread_(thread),
        random_(seed),
        sipp_(instance, table, random_) {
    std::unique_lock lock(shared.mutex);
    paths = *shared.paths;
    lock.unlock();
    for (Agent agent = 0; agent < paths.size(); ++agent) {
      table.reserve(agent, paths[agent]);
    }
  }

  void run(Effort& effort) {
    constexpr std::uint64_t work_of_a_pick = 20;
    Neighbourhoods picker(*instance_, *steps_, paths, table, random_);
    for (auto next = picker.pick(); !next.empty() && !effort.is_spent(); next = picker.pick()) {
      const int gain = replan(next);
      const std::uint64_t work =
          sipp_.take_expanded() + (paths[next.front()].size() * next.size() / 2) + work_of_a_pick;
      effort.spend(work);
      picker.note_outcome(gain, work);
    }
  }

 private:
  int lower_bound(Agent agent) override { return steps_->from_start(agent); }
  int cost_of(Agent, const Path& path) const override { return static_cast<int>(path.size()) - 1; }

  /// Plans agent `index` of the neighbourhood with a delay of at most `slack`, less the delay that
  /// the agents after it must suffer because other agents still pass over their goals.
  bool find_path(std::size_t index, int slack, Path& path) override {
    for (const Agent later : neighbourhood.subspan(index + 1)) {
      const std::span on_goal = table.on(instance_->goals[later]);
      slack -= on_goal.empty() ? 0 : std::max(0, on_goal.back().last + 1 - lower_bound(later));
    }
    const Agent agent = neighbourhood[index];
    return sipp_.find(agent, *steps_, lower_bound(agent) + slack, path);
  }

  bool accept() override {
    const std::scoped_lock lock(shared_->mutex);
    if (std::vector<Agent>& changed = shared_->changed[thread_];
        !changed.empty() && !merge(changed)) {
      return false;
    }
    for (std::size_t index = 0; index < neighbourhood.size(); ++index) {
      if (paths[neighbourhood[index]] != new_paths[index]) {
        publish(neighbourhood[index], new_paths[index]);
      }
    }
    return Lns::accept();
  }

  void publish(Agent agent, const Path& path) {
    (*shared_->paths)[agent] = path;
    for (std::size_t thread = 0; thread < shared_->changed.size(); ++thread) {
      if (thread != thread_ && std::ranges::count(shared_->changed[thread], agent) == 0) {
        shared_->changed[thread].push_back(agent);
      }
    }
  }

  /// Copies in other threads' paths for the `changed` agents. Returns true if this thread's newly
  /// planned paths are for other agents and do not collide with them.
  bool merge(std::vector<Agent>& changed) {
    const auto is_member = [&](Agent one) { return std::ranges::count(neighbourhood, one) > 0; };
    cancel_new_paths(neighbourhood.size());
    for (const Agent agent : changed) {
      if (!is_member(agent)) {
        table.cancel(agent, paths[agent]);
      }
      paths[agent] = (*shared_->paths)[agent];
    }
    const bool is_untouched = std::erase_if(changed, is_member) == 0;
    for (const Agent agent : changed) {
      table.reserve(agent, paths[agent]);
    }
    changed.clear();
    const bool fits =
        is_untouched && std::ranges::all_of(std::span(new_paths).first(neighbourhood.size()),
                                            [this](const Path& path) { return is_free(path); });
    reserve_neighbourhood(fits);
    return fits;
  }

  /// True if a path neither shares a node nor swaps places with any reserved path.
  [[nodiscard]] bool is_free(const Path& path) const {
    bool fits = true;
    table.for_each_entry(nobody, path, [&](Node node, Reservation stay) {
      const std::span taken = table.on(node);
      const std::size_t next = first_lasting_to(taken, stay.first);
      const Agent leaving = table.agent_at(node, stay.first - 1);
      fits = fits && (next == taken.size() || taken[next].first > stay.last) &&
             (leaving == nobody || leaving != table.agent_at(path[stay.first - 1], stay.first));
    });
    return fits;
  }

  const Instance* instance_;
  const DistanceTables* steps_;
  SharedSolution* shared_;
  std::size_t thread_;
  SplitMix64 random_;
  AgentSipp sipp_;
};

}  // namespace

void improve_by_lns(const Instance& instance, const DistanceTables& steps,
                    std::vector<NodePath>& paths, std::uint64_t seed, const Job& job,
                    Effort& effort) {
  SharedSolution shared{.paths = &paths};
  shared.changed.resize(job.worker_count());
  job.parallel_for(job.worker_count(), [&](std::size_t thread, std::size_t) {
    if (!effort.is_spent()) {
      AgentLns(instance, steps, shared, thread, seed + thread).run(effort);
    }
  });
}

}  // namespace gridpath::multiagent
