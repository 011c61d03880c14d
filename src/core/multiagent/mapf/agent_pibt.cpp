#include "multiagent/mapf/agent_pibt.hpp"

#include <algorithm>
#include <limits>

#include "multiagent/common/lacam.hpp"
#include "multiagent/common/pibt.hpp"

namespace gridpath::multiagent {
namespace {

/// This is PIBT for agents of one cell with 4 moves, which know their exact distances.
class AgentPibt final : public ConfigurationGenerator, Pibt<AgentPibt, Node> {
 public:
  AgentPibt(const Instance& instance, const LacamSettings& settings, SplitMix64& random)
      : instance_(&instance),
        distances_(settings.distances),
        guidance_(settings.guidance),
        random_(&random),
        next_(instance.size()),
        standing_(instance.graph.size(), nobody),
        claims_(instance.graph.size(), nobody) {}

  std::span<const Node> around(Agent, Node node) override { return instance_->graph.around(node); }

  std::span<const Node> generate(std::span<const Node> now, std::span<const Agent> ranking,
                                 std::span<const Constraint> constraints) override {
    now_ = now;
    advice_ = constraints.empty() && guidance_ != nullptr ? guidance_->advise(now)
                                                          : std::span<const Node>();
    for (Agent agent = 0; agent < now.size(); ++agent) {
      standing_[now[agent]] = agent;
      next_[agent] = no_node;
    }
    const auto obey = [this](Constraint given) {
      return is_clear(given.agent, given.to) && move(given.agent, given.to);
    };
    const auto decide = [this](Agent agent) {
      const bool is_unclaimed = may_stay(agent, false);
      return has_decided(agent) || choose(agent, nobody, 0) || is_unclaimed;
    };
    const bool is_valid =
        std::ranges::all_of(constraints, obey) && std::ranges::all_of(ranking, decide);
    for (Agent agent = 0; agent < now.size(); ++agent) {
      standing_[now[agent]] = nobody;
      if (has_decided(agent)) {
        claims_[next_[agent]] = nobody;
      }
    }
    return is_valid ? next_ : std::span<const Node>();
  }

 private:
  friend Pibt;
  static constexpr bool ranks_lazily = false;
  static constexpr int most_depth = std::numeric_limits<int>::max();

  struct RankedNodes {
    Node best;
    std::array<Node, 5> nodes;
    std::size_t count;
  };

  /// Returns the agent's node and its neighbours, sorted by distance to the goal, then by how much
  /// they obstruct `pusher` and other agents, and then at random.
  RankedNodes candidates_of(Agent agent, Agent pusher) {
    const Node here = now_[agent];
    const GoalDistances to_goal = distances_->of(agent);
    std::uint64_t chance = random_->next();
    std::array<std::uint64_t, 5> keys{};
    RankedNodes ranked{};
    const auto add = [&](Node node) {
      const std::uint32_t score =
          ((128 - to_goal.gain(here, node)) << 12) + (hindrance_of(agent, node, pusher) << 8);
      const std::uint64_t key = ((score + (chance & 0xff)) << 32) + node;
      chance >>= 8;
      std::size_t index = ranked.count++;
      for (; index > 0 && keys[index - 1] > key; --index) {
        keys[index] = keys[index - 1];
      }
      keys[index] = key;
    };
    add(here);
    for_each_step(agent, here, add);
    std::ranges::transform(keys, ranked.nodes.begin(),
                           [](std::uint64_t key) { return static_cast<Node>(key); });
    ranked.best = ranked.nodes.front();
    return ranked;
  }

  /// Returns a score for how much the agent's step to `node` hinders others (Okumura and Nagai,
  /// 2025). It is higher if the node is occupied, or lies on the way of the agent's `pusher`.
  [[nodiscard]] int hindrance_of(Agent agent, Node node, Agent pusher) const {
    const Agent other = standing_[node];
    const int of_pusher = pusher != nobody && leads(pusher, now_[agent], node) ? 4 : 0;
    if (other == nobody || other == agent) {
      return of_pusher;
    }
    return of_pusher + (goal_of(other) == node ? 2 : 1);
  }

  /// Returns the nodes of `ranked` in the order to try them. The one that local guidance advises
  /// comes first, unless the agent `backs_out` of a corridor to let another pass.
  std::span<Node> rank(Agent agent, Agent, bool backs_out, RankedNodes& ranked) const {
    const std::span nodes = std::span(ranked.nodes).first(ranked.count);
    if (!backs_out && !advice_.empty()) {
      const auto advised = std::ranges::find(nodes, advice_[agent]);
      std::rotate(nodes.begin(), advised, advised + 1);
    }
    return nodes;
  }

  Node at(Agent agent) const { return now_[agent]; }
  Node goal_of(Agent agent) const { return instance_->goals[agent]; }
  Agent standing_on(Node node) const { return standing_[node]; }
  bool has_decided(Agent agent) const { return next_[agent] != no_node; }
  bool may_stay(Agent agent, bool) const { return claims_[now_[agent]] == nobody; }
  bool is_clear(Agent agent, Node to) const {
    return claims_[to] == nobody && (standing_[to] == nobody || next_[standing_[to]] != at(agent));
  }
  Agent in_the_way(Agent, Node to) const {
    return standing_[to] != nobody && !has_decided(standing_[to]) ? standing_[to] : nobody;
  }
  bool move(Agent agent, Node to) {
    next_[agent] = to;
    claims_[to] = agent;
    return true;
  }
  void stay(Agent agent) { move(agent, now_[agent]); }
  /// Does nothing: when a push fails, the pushed agent stays and so overwrites the node's claim.
  static void take_back_to(bool) {}

  void for_each_step(Agent, Node from, auto visit) const {
    std::ranges::for_each(instance_->graph.around(from), visit);
  }
  void for_each_neighbour(Agent agent, Node node, auto visit) const {
    for_each_step(agent, node, visit);
  }
  bool is_dead_end(Agent, Node node) const { return instance_->graph.around(node).size() == 1; }
  bool leads(Agent agent, Node from, Node to) const {
    return distances_->of(agent).gain(from, to) > 0;
  }
  bool pushes_on(Agent agent, Node from, Node to) const { return leads(agent, from, to); }
  bool wants_back_from(Agent agent, Node from, Node to, bool) const {
    return leads(agent, from, to);
  }
  static bool may_pull(Agent, Node, Node to, const RankedNodes& all) { return to == all.nodes[0]; }
  static bool may_push(Agent, Agent) { return true; }
  static bool may_swap(Agent, Agent) { return true; }
  static bool may_be_corridor(Agent, Node) { return true; }

  const Instance* instance_;
  const DistanceTables* distances_;
  LocalGuidance* guidance_;
  SplitMix64* random_;
  std::span<const Node> now_;
  std::span<const Node> advice_;
  std::vector<Node> next_;
  /// For each node, these hold the agent that is on it now, and the agent that will be on it next.
  std::vector<Agent> standing_;
  std::vector<Agent> claims_;
};

std::vector<NodePath> paths_of(Lacam& lacam, Agent agents) {
  std::vector<NodePath> paths(agents);
  for (const std::uint32_t configuration : lacam.trace_back()) {
    const std::span nodes = lacam.nodes_of(configuration);
    for (Agent agent = 0; agent < agents; ++agent) {
      if (paths[agent].size() != 1 || paths[agent].front() != nodes[agent]) {
        paths[agent].push_back(nodes[agent]);
      }
    }
  }
  std::ranges::for_each(paths, std::ranges::reverse);
  return paths;
}

}  // namespace

Status run_lacam(const Instance& instance, const LacamSettings& settings, SplitMix64& random,
                 Effort& effort, std::vector<NodePath>& paths) {
  constexpr std::size_t most_bytes = 400'000'000;
  AgentPibt pibt(instance, settings, random);
  Lacam lacam;
  lacam.start(instance.starts, instance.goals, settings.ranking, random);
  for (std::size_t steps = 0;; ++steps) {
    const Status status = lacam.advance(pibt, random);
    if (status == Status::found) {
      paths = paths_of(lacam, instance.size());
      return status;
    }
    effort.spend(instance.size());
    if (status == Status::no_path || steps == settings.most_steps || lacam.bytes() > most_bytes ||
        effort.is_spent()) {
      return status == Status::no_path ? status : Status::gave_up;
    }
  }
}

}  // namespace gridpath::multiagent
