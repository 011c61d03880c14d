#include "multiagent/common/lacam.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

namespace gridpath::multiagent {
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

void Lacam::start(std::span<const Node> starts, std::span<const Node> goals,
                  std::span<const Agent> ranking, SplitMix64& random) {
  goals_.assign(goals.begin(), goals.end());
  ranking_.assign(ranking.begin(), ranking.end());
  configurations_.clear();
  nodes_.clear();
  rankings_.clear();
  links_.clear();
  buckets_.assign(first_buckets, none);
  stack_.assign(1, find_or_add(starts, random));
}

Status Lacam::advance(ConfigurationGenerator& generator, SplitMix64& random) {
  while (!stack_.empty() && is_exhausted(stack_.back())) {
    stack_.pop_back();
  }
  if (stack_.empty()) {
    return Status::no_path;
  }
  const std::uint32_t configuration = stack_.back();
  if (is_solution(configuration)) {
    return Status::found;
  }
  next_constraints(configuration, generator);
  std::ranges::copy(ranking_of(configuration), ranking_.begin());
  if (const std::span nodes = generator.generate(nodes_of(configuration), ranking_, constraints_);
      !nodes.empty()) {
    const std::uint32_t next = find_or_add(nodes, random);
    link(configuration, next);
    if (next != configuration && !is_exhausted(next)) {
      stack_.push_back(next);
    }
  }
  return Status::searching;
}

bool Lacam::is_solution(std::uint32_t configuration) const {
  const Agent first = ranking_of(configuration).front();
  return is_on_goal(first, nodes_of(configuration)[first]);
}

void Lacam::next_constraints(std::uint32_t number, ConfigurationGenerator& generator) {
  Configuration& configuration = configurations_[number];
  constraints_.clear();
  std::uint64_t digits = configuration.count++;
  bool is_last = true;
  SplitMix64 turns(configuration.salt);
  for (const Agent agent : ranking_of(number).first(configuration.constraint_count)) {
    const Node here = nodes_of(number)[agent];
    const std::span around = generator.around(agent, here);
    const std::size_t choices = around.size() + 1;
    const std::size_t choice = (digits + turns.below(choices)) % choices;
    constraints_.push_back({agent, choice < around.size() ? around[choice] : here});
    is_last = is_last && digits % choices == choices - 1;
    digits /= choices;
  }
  if (is_last) {
    ++configuration.constraint_count;
    configuration.count = 0;
  }
}

std::uint32_t Lacam::find_or_add(std::span<const Node> nodes, SplitMix64& random) {
  const std::uint64_t hash = hash_of(nodes);
  for (std::uint32_t known = buckets_[hash & (buckets_.size() - 1)]; known != none;
       known = configurations_[known].next_in_bucket) {
    if (configurations_[known].hash == hash && std::ranges::equal(nodes_of(known), nodes)) {
      return known;
    }
  }
  const auto added = static_cast<std::uint32_t>(configurations_.size());
  configurations_.push_back({.hash = hash, .salt = random.next()});
  nodes_.insert(nodes_.end(), nodes.begin(), nodes.end());
  for (const bool on_goal : {false, true}) {
    std::ranges::copy_if(ranking_, std::back_inserter(rankings_),
                         [&](Agent agent) { return is_on_goal(agent, nodes[agent]) == on_goal; });
  }
  if (added == buckets_.size()) {
    buckets_.assign(2 * buckets_.size(), none);
    for (std::uint32_t known = 0; known < added; ++known) {
      add_to_bucket(known);
    }
  }
  add_to_bucket(added);
  return added;
}

void Lacam::add_to_bucket(std::uint32_t configuration) {
  configurations_[configuration].next_in_bucket = std::exchange(
      buckets_[configurations_[configuration].hash & (buckets_.size() - 1)], configuration);
}

void Lacam::link(std::uint32_t from, std::uint32_t to) {
  std::uint32_t& last = configurations_[from].last_link;
  for (std::uint32_t known = last; known != none; known = links_[known].earlier) {
    if (links_[known].to == to) {
      return;
    }
  }
  links_.push_back({to, last});
  last = static_cast<std::uint32_t>(links_.size() - 1);
}

std::span<const std::uint32_t> Lacam::trace_back() {
  const std::uint32_t last = stack_.back();
  std::vector<std::uint32_t>& queue = stack_;
  queue.assign(1, 0);
  for (std::size_t index = 0; index < queue.size(); ++index) {
    for (std::uint32_t link = configurations_[queue[index]].last_link; link != none;
         link = links_[link].earlier) {
      if (const std::uint32_t next = links_[link].to;
          next != 0 && configurations_[next].parent == none) {
        configurations_[next].parent = queue[index];
        queue.push_back(next);
      }
    }
  }
  stack_.clear();
  for (std::uint32_t configuration = last; configuration != none;
       configuration = configurations_[configuration].parent) {
    stack_.push_back(configuration);
  }
  return stack_;
}

}  // namespace gridpath::multiagent
