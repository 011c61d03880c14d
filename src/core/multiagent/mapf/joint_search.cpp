#include "multiagent/mapf/joint_search.hpp"

#include <algorithm>

#include "multiagent/mapf/pibt.hpp"
#include "multiagent/mapf/placing_search.hpp"

namespace gridpath::crowds {
namespace {

class RoadMover final : public Mover {
 public:
  RoadMover(const Instance& instance, const JointSettings& settings, Dice& dice)
      : roads_(&instance.roads),
        lookahead_(settings.lookahead),
        pibt_(instance, *settings.distances, dice) {}

  std::span<const Node> around(Agent, Node node) override { return roads_->around(node); }

  std::span<const Node> step(std::span<const Node> now, std::span<const Agent> ranking,
                             std::span<const Order> orders) override {
    return pibt_.step(now, ranking, orders,
                      orders.empty() && lookahead_ != nullptr ? lookahead_->advise(now)
                                                              : std::span<const Node>());
  }

 private:
  const Roads* roads_;
  Lookahead* lookahead_;
  Pibt pibt_;
};

std::vector<Walk> walks_of(PlacingSearch& search, Agent agents) {
  std::vector<Walk> walks(agents);
  for (const std::uint32_t placing : search.way_back()) {
    const std::span nodes = search.nodes_of(placing);
    for (Agent agent = 0; agent < agents; ++agent) {
      if (walks[agent].size() != 1 || walks[agent].front() != nodes[agent]) {
        walks[agent].push_back(nodes[agent]);
      }
    }
  }
  std::ranges::for_each(walks, std::ranges::reverse);
  return walks;
}

}  // namespace

JointResult search_jointly(const Instance& instance, const JointSettings& settings, Dice& dice,
                           Effort& effort) {
  RoadMover mover(instance, settings, dice);
  PlacingSearch search;
  search.start(instance.starts, instance.goals, settings.ranking, dice);
  for (std::size_t steps = 0;; ++steps) {
    const Status status = search.advance(mover, dice);
    if (status == Status::found) {
      return {.walks = walks_of(search, instance.size())};
    }
    effort.spend(instance.size());
    if (status == Status::no_path || steps == settings.most_steps ||
        search.bytes() > settings.most_bytes || effort.is_spent()) {
      return {.is_exhausted = status == Status::no_path};
    }
  }
}

}  // namespace gridpath::crowds
