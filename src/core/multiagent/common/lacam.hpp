#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gridpath/basics.hpp"
#include "multiagent/common/agent.hpp"
#include "support/random.hpp"

namespace gridpath::multiagent {

/// A constraint fixes one agent's next node before the other agents choose theirs.
struct Constraint {
  Agent agent;
  Node to;
};

/// This interface moves all agents by one tick, to give LaCAM their next joint position.
class ConfigurationGenerator {
 public:
  virtual ~ConfigurationGenerator() = default;

  /// Returns the nodes to which the agent can step from `node`. They are valid until the next call.
  [[nodiscard]] virtual std::span<const Node> around(Agent agent, Node node) = 0;
  /// Moves the agents one tick on from their nodes `now`, letting them choose in the order of
  /// `ranking`. Returns each one's next node, or nothing if the constraints cannot be met.
  [[nodiscard]] virtual std::span<const Node> generate(std::span<const Node> now,
                                                       std::span<const Agent> ranking,
                                                       std::span<const Constraint> constraints) = 0;
};

/// LaCAM (Okumura, 2023) is a depth-first search over configurations, each of which has a node for
/// every agent. Each time that it returns to a configuration, it generates another successor under
/// other constraints, so that in the end all are tried. It reuses its memory between searches.
class Lacam {
 public:
  /// Begins a search. An agent whose goal is `no_node` may end anywhere. `ranking` is the order in
  /// which the agents choose their first moves.
  void start(std::span<const Node> starts, std::span<const Node> goals,
             std::span<const Agent> ranking, SplitMix64& random);
  /// Runs one step of the search. Returns `no_path` once all reachable joint positions are tried.
  [[nodiscard]] Status advance(ConfigurationGenerator& generator, SplitMix64& random);

  [[nodiscard]] std::size_t bytes() const {
    return configurations_.size() * ((std::size_t{8} * goals_.size()) + 128);
  }

  /// Returns the indices of a found solution's configurations (joint positions), last first. It
  /// takes the shortest chain of known transitions, which leaves out the search's detours.
  [[nodiscard]] std::span<const std::uint32_t> trace_back();
  [[nodiscard]] std::span<const Node> nodes_of(std::uint32_t configuration) const {
    return std::span(nodes_).subspan(configuration * goals_.size(), goals_.size());
  }

  /// Passes the state to a function that saves or restores it.
  void archive(auto& archive) {
    archive(goals_, configurations_, nodes_, rankings_, buckets_, links_, stack_, ranking_);
  }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  struct Configuration {
    std::uint64_t hash = 0;
    std::uint64_t salt = 0;
    /// This numbers the next combination of forced moves to try. It has one mixed-radix digit,
    /// which picks a move, for each of the first `constraint_count` agents in priority order.
    std::uint64_t count = 0;
    std::uint32_t constraint_count = 0;
    std::uint32_t next_in_bucket = none;
    std::uint32_t last_link = none;
    std::uint32_t parent = none;
  };
  struct Link {
    std::uint32_t to;
    std::uint32_t earlier;
  };

  [[nodiscard]] std::span<const Agent> ranking_of(std::uint32_t configuration) const {
    return std::span(rankings_).subspan(configuration * goals_.size(), goals_.size());
  }
  [[nodiscard]] bool is_on_goal(Agent agent, Node node) const {
    return goals_[agent] == node || goals_[agent] == no_node;
  }
  [[nodiscard]] bool is_exhausted(std::uint32_t configuration) const {
    return configurations_[configuration].constraint_count > goals_.size();
  }
  [[nodiscard]] bool is_solution(std::uint32_t configuration) const;
  void next_constraints(std::uint32_t number, ConfigurationGenerator& generator);
  std::uint32_t find_or_add(std::span<const Node> nodes, SplitMix64& random);
  void add_to_bucket(std::uint32_t configuration);
  void link(std::uint32_t from, std::uint32_t to);

  std::vector<Node> goals_;
  std::vector<Configuration> configurations_;
  /// For each configuration, `nodes_` has a row with every agent's node, and `rankings_` a row of
  /// the agents in priority order: those that have been off their goals longest come first.
  std::vector<Node> nodes_;
  std::vector<Agent> rankings_;
  std::vector<std::uint32_t> buckets_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> stack_;
  std::vector<Agent> ranking_;
  std::vector<Constraint> constraints_;
};

}  // namespace gridpath::multiagent
