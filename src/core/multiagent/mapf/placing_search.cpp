#include "multiagent/mapf/placing_search.hpp"

#include <algorithm>
#include <bit>
#include <iterator>

namespace gridpath::crowds {
namespace {

constexpr std::size_t first_buckets = 256;

std::uint64_t hash_of(std::span<const Node> nodes) {
  std::uint64_t hash = 0;
  for (const Node node : nodes) {
    hash = (std::rotl(hash, 23) ^ node) * 0x9e37'79b9'7f4a'7c15;
  }
  return hash >> 24;
}

}  // namespace

void PlacingSearch::start(std::span<const Node> starts, std::span<const Node> goals,
                          std::span<const Agent> ranking, Dice& dice) {
  goals_.assign(goals.begin(), goals.end());
  ranking_.assign(ranking.begin(), ranking.end());
  placings_.clear();
  nodes_.clear();
  rankings_.clear();
  links_.clear();
  buckets_.assign(first_buckets, none);
  stack_.assign(1, find_or_add(starts, dice));
}

Status PlacingSearch::advance(Mover& mover, Dice& dice) {
  while (!stack_.empty() && is_spent(stack_.back())) {
    stack_.pop_back();
  }
  if (stack_.empty()) {
    return Status::no_path;
  }
  const std::uint32_t placing = stack_.back();
  if (is_solution(placing)) {
    return Status::found;
  }
  take_orders(placing, mover);
  std::ranges::copy(ranking_of(placing), ranking_.begin());
  if (const std::span nodes = mover.step(nodes_of(placing), ranking_, orders_); !nodes.empty()) {
    const std::uint32_t next = find_or_add(nodes, dice);
    link(placing, next);
    if (next != placing && !is_spent(next)) {
      stack_.push_back(next);
    }
  }
  return Status::searching;
}

bool PlacingSearch::is_solution(std::uint32_t placing) const {
  const Agent first = ranking_of(placing).front();
  return is_home(first, nodes_of(placing)[first]);
}

void PlacingSearch::take_orders(std::uint32_t number, Mover& mover) {
  Placing& placing = placings_[number];
  orders_.clear();
  std::uint64_t digits = placing.count++;
  bool is_last = true;
  Dice turns(placing.salt);
  for (const Agent agent : ranking_of(number).first(placing.order_count)) {
    const Node here = nodes_of(number)[agent];
    const std::span around = mover.around(agent, here);
    const std::size_t choices = around.size() + 1;
    const std::size_t choice = (digits + turns.below(choices)) % choices;
    orders_.push_back({agent, choice < around.size() ? around[choice] : here});
    is_last = is_last && digits % choices == choices - 1;
    digits /= choices;
  }
  if (is_last) {
    ++placing.order_count;
    placing.count = 0;
  }
}

std::uint32_t PlacingSearch::find_or_add(std::span<const Node> nodes, Dice& dice) {
  const std::uint64_t hash = hash_of(nodes);
  for (std::uint32_t known = buckets_[hash & (buckets_.size() - 1)]; known != none;
       known = placings_[known].next_in_bucket) {
    if (placings_[known].hash == hash && std::ranges::equal(nodes_of(known), nodes)) {
      return known;
    }
  }
  const auto added = static_cast<std::uint32_t>(placings_.size());
  placings_.push_back({.hash = hash, .salt = dice.roll()});
  nodes_.insert(nodes_.end(), nodes.begin(), nodes.end());
  for (const bool home : {false, true}) {
    std::ranges::copy_if(ranking_, std::back_inserter(rankings_),
                         [&](Agent agent) { return is_home(agent, nodes[agent]) == home; });
  }
  if (added == buckets_.size()) {
    buckets_.assign(2 * buckets_.size(), none);
    for (std::uint32_t known = 0; known < added; ++known) {
      file(known);
    }
  }
  file(added);
  return added;
}

void PlacingSearch::file(std::uint32_t placing) {
  placings_[placing].next_in_bucket =
      std::exchange(buckets_[placings_[placing].hash & (buckets_.size() - 1)], placing);
}

void PlacingSearch::link(std::uint32_t from, std::uint32_t to) {
  std::uint32_t& last = placings_[from].last_link;
  for (std::uint32_t known = last; known != none; known = links_[known].earlier) {
    if (links_[known].to == to) {
      return;
    }
  }
  links_.push_back({to, last});
  last = static_cast<std::uint32_t>(links_.size() - 1);
}

std::span<const std::uint32_t> PlacingSearch::way_back() {
  const std::uint32_t last = stack_.back();
  std::vector<std::uint32_t>& queue = stack_;
  queue.assign(1, 0);
  for (std::size_t place = 0; place < queue.size(); ++place) {
    for (std::uint32_t link = placings_[queue[place]].last_link; link != none;
         link = links_[link].earlier) {
      if (const std::uint32_t next = links_[link].to; next != 0 && placings_[next].parent == none) {
        placings_[next].parent = queue[place];
        queue.push_back(next);
      }
    }
  }
  stack_.clear();
  for (std::uint32_t placing = last; placing != none; placing = placings_[placing].parent) {
    stack_.push_back(placing);
  }
  return stack_;
}

}  // namespace gridpath::crowds
