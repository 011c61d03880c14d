#include "gridpath/crowds/joint_search.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "gridpath/crowds/pibt.hpp"

namespace gridpath::crowds {
namespace {

struct Placing {
  std::vector<Node> nodes;
  /// Those that have been away from their goals the longest come first.
  std::vector<Agent> ranking;
  /// The sets of orders are tried by their size, and within that as the digits of `count`.
  std::uint32_t order_count = 0;
  std::uint64_t count = 0;
  std::uint64_t salt = 0;
  std::vector<Placing*> successors;
  const Placing* parent = nullptr;
};

std::uint64_t hash_of(std::span<const Node> nodes) {
  std::uint64_t hash = 0;
  for (const Node node : nodes) {
    hash = (std::rotl(hash, 23) ^ node) * 0x9e37'79b9'7f4a'7c15;
  }
  return hash;
}

class JointSearch {
 public:
  JointSearch(const Instance& instance, const JointSettings& settings, Dice& dice)
      : instance_(&instance),
        settings_(&settings),
        dice_(&dice),
        pibt_(instance, *settings.distances, dice) {}

  JointResult run(Effort& effort) {
    std::vector<Placing*> stack{&find_or_add(instance_->starts, settings_->ranking)};
    const std::size_t most_placings =
        settings_->most_bytes / ((std::size_t{8} * instance_->size()) + 256);
    for (std::size_t steps = 0; !stack.empty(); ++steps) {
      Placing& placing = *stack.back();
      if (placing.nodes == instance_->goals) {
        return {.walks = walks_to(placing)};
      }
      if (steps == settings_->most_steps || placings_.size() > most_placings || effort.is_spent()) {
        return {};
      }
      effort.spend(instance_->size());
      if (placing.order_count > instance_->size()) {
        stack.pop_back();
      } else if (Placing* const next = try_successor(placing);
                 next != nullptr && next != &placing) {
        stack.push_back(next);
      }
    }
    return {.is_exhausted = true};
  }

 private:
  Placing* try_successor(Placing& placing) {
    const bool is_first = placing.order_count == 0;
    take_orders(placing);
    const std::span advice = is_first && settings_->lookahead != nullptr
                                 ? settings_->lookahead->advise(placing.nodes)
                                 : std::span<const Node>();
    const std::span nodes = pibt_.step(placing.nodes, placing.ranking, orders_, advice);
    if (nodes.empty()) {
      return nullptr;
    }
    Placing& next = find_or_add(nodes, placing.ranking);
    if (std::ranges::count(placing.successors, &next) == 0) {
      placing.successors.push_back(&next);
    }
    return next.order_count > instance_->size() ? nullptr : &next;
  }

  void take_orders(Placing& placing) {
    orders_.clear();
    std::uint64_t digits = placing.count++;
    bool is_last = true;
    Dice turns(placing.salt);
    for (const Agent agent : std::span(placing.ranking).first(placing.order_count)) {
      const std::span around = instance_->roads.around(placing.nodes[agent]);
      const std::size_t choices = around.size() + 1;
      const std::size_t choice = (digits + turns.below(choices)) % choices;
      orders_.push_back({agent, choice < around.size() ? around[choice] : placing.nodes[agent]});
      is_last = is_last && digits % choices == choices - 1;
      digits /= choices;
    }
    if (is_last) {
      ++placing.order_count;
      placing.count = 0;
    }
  }

  Placing& find_or_add(std::span<const Node> nodes, std::span<const Agent> ranking) {
    const std::uint64_t hash = hash_of(nodes);
    for (auto [known, end] = by_hash_.equal_range(hash); known != end; ++known) {
      if (std::ranges::equal(known->second->nodes, nodes)) {
        return *known->second;
      }
    }
    Placing& placing = placings_.emplace_back(
        Placing{.nodes = {nodes.begin(), nodes.end()}, .salt = dice_->roll()});
    placing.ranking.reserve(nodes.size());
    for (const bool is_home : {false, true}) {
      std::ranges::copy_if(ranking, std::back_inserter(placing.ranking), [&](Agent agent) {
        return (nodes[agent] == instance_->goals[agent]) == is_home;
      });
    }
    by_hash_.emplace(hash, &placing);
    return placing;
  }

  /// By the fewest of the steps that are known, which leaves out the search's detours.
  std::vector<Walk> walks_to(const Placing& last) {
    std::vector<Placing*> queue{&placings_.front()};
    for (std::size_t place = 0; place < queue.size(); ++place) {
      for (Placing* const next : queue[place]->successors) {
        if (next->parent == nullptr && next != queue.front()) {
          next->parent = queue[place];
          queue.push_back(next);
        }
      }
    }
    std::vector<Walk> walks(instance_->size());
    for (const Placing* placing = &last; placing != nullptr; placing = placing->parent) {
      for (Agent agent = 0; agent < walks.size(); ++agent) {
        if (walks[agent].size() != 1 || walks[agent].front() != placing->nodes[agent]) {
          walks[agent].push_back(placing->nodes[agent]);
        }
      }
    }
    std::ranges::for_each(walks, std::ranges::reverse);
    return walks;
  }

  const Instance* instance_;
  const JointSettings* settings_;
  Dice* dice_;
  Pibt pibt_;
  std::deque<Placing> placings_;
  std::unordered_multimap<std::uint64_t, Placing*> by_hash_;
  std::vector<Order> orders_;
};

}  // namespace

JointResult search_jointly(const Instance& instance, const JointSettings& settings, Dice& dice,
                           Effort& effort) {
  return JointSearch(instance, settings, dice).run(effort);
}

}  // namespace gridpath::crowds
