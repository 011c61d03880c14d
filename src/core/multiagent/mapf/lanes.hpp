#pragma once

#include <memory>
#include <vector>

#include "multiagent/mapf/distances.hpp"

namespace gridpath::crowds {

/// Prices for steps, and each agent's distances under them. A step against the flow of the others
/// is dearer, so that narrow ways become one-way streets (Chen et al., 2024).
class Lanes {
 public:
  /// Of a wait, and of a step that nothing opposes.
  static constexpr int step_price = 4;

  /// Every step at that price.
  Lanes(const Instance& instance, const Distances& steps);

  /// Routes the agents a few times over, each round the flow of the others. The more `weight`, the
  /// further they go out of their way.
  void lay_out(double weight, Effort& effort);

  [[nodiscard]] const Distances& distances() const { return priced_ ? *priced_ : *steps_; }
  /// What a unit of those distances costs.
  [[nodiscard]] int scale() const { return priced_ ? 1 : step_price; }
  /// `way` is a place in `Roads::around`.
  [[nodiscard]] int price_of(Node from, std::size_t way) const {
    return prices_[(std::size_t{4} * from) + way];
  }
  /// The node itself at the goal.
  [[nodiscard]] Node best_step(Agent agent, Node from) const;

 private:
  void add_flow(const Walk& route, int count, double weight);
  void reprice(Node from, Node to, double weight);
  void measure(Agent agent);

  const Instance* instance_;
  const Distances* steps_;
  std::unique_ptr<Distances> priced_;
  /// By step.
  std::vector<std::uint8_t> prices_;
  std::vector<int> flows_;
  std::vector<int> visits_;
  std::vector<int> sums_;
  std::array<std::vector<Node>, 128> buckets_;
};

}  // namespace gridpath::crowds
