#include "gridpath/crowd_plan.hpp"

#include <algorithm>

#include "grid/move_graph.hpp"
#include "gridpath/error.hpp"
#include "multiagent/mapf/campaign.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

crowds::Instance instance_for(const GridView& map, std::span<const Journey> journeys) {
  const MoveGraph graph(copy_of(map), {.moves = Moves::four});
  if (graph.has_costs()) {
    throw Error("a crowd is planned on a map without terrain costs", ErrorKind::unsupported);
  }
  crowds::Instance instance{crowds::Roads(graph.open())};
  if (static_cast<double>(instance.roads.size()) * static_cast<double>(journeys.size()) >
      most_crowd_bytes) {
    throw Error(concat(counted(journeys.size(), "unit"), " on ",
                       counted(instance.roads.size(), "free cell"), " would take over ",
                       most_crowd_bytes / 1e9, " GB"),
                ErrorKind::too_large);
  }
  std::vector<bool> is_taken(instance.roads.size());
  for (const auto [start, goal] : journeys) {
    require_inside(graph.extent(), Query{start, goal});
    const crowds::Node node = instance.starts.emplace_back(instance.roads.node_at(start));
    if (node == crowds::no_node || is_taken[node]) {
      throw Error(concat("the start ", to_string(start),
                         node == crowds::no_node ? " is a wall" : " is that of two units"));
    }
    is_taken[node] = true;
    instance.goals.push_back(instance.roads.node_at(goal));
  }
  return instance;
}

bool has_room_for_all(std::vector<crowds::Node> goals) {
  std::ranges::sort(goals);
  return std::ranges::adjacent_find(goals) == goals.end() &&
         std::ranges::count(goals, crowds::no_node) == 0;
}

}  // namespace

CrowdPlan plan_crowd(const GridView& map, std::span<const Journey> journeys,
                     const CrowdOptions& options) {
  crowds::Effort effort(options.time_limit, options.should_stop);
  const crowds::Instance instance = instance_for(map, journeys);
  if (journeys.empty() || !has_room_for_all(instance.goals)) {
    return {.status = journeys.empty() ? Status::found : Status::no_path};
  }
  const crowds::Outcome outcome =
      crowds::run_campaign(instance, options.seed, options.workers, effort);
  CrowdPlan plan{.status = outcome.status,
                 .sum_of_costs = crowds::sum_of_costs(outcome.walks),
                 .lower_bound = outcome.lower_bound,
                 .first_solution_ns = std::chrono::nanoseconds(outcome.first_solution).count(),
                 .expanded = effort.expanded()};
  for (const crowds::Walk& walk : outcome.walks) {
    std::ranges::transform(walk, plan.paths.emplace_back(walk.size()).begin(),
                           [&](crowds::Node node) { return instance.roads.cell_of(node); });
    plan.makespan = std::max(plan.makespan, walk.size() - 1);
  }
  return plan;
}

}  // namespace gridpath
