#include "gridpath/crowd_plan.hpp"

#include <algorithm>

#include "grid/move_graph.hpp"
#include "gridpath/error.hpp"
#include "multiagent/mapf/solver.hpp"
#include "support/message.hpp"
#include "support/sort.hpp"

namespace gridpath {
namespace {

multiagent::Instance instance_for(const GridView& map, std::span<const Journey> journeys) {
  const MoveGraph graph(copy_of(map), {.moves = Moves::four});
  if (graph.has_costs()) {
    throw Error("a crowd is planned on a map without terrain costs", ErrorKind::unsupported);
  }
  multiagent::Instance instance{multiagent::NodeGraph(graph.open())};
  if (static_cast<double>(instance.graph.size()) * static_cast<double>(journeys.size()) >
      most_crowd_bytes) {
    throw Error(concat(counted(journeys.size(), "unit"), " on ",
                       counted(instance.graph.size(), "free cell"), " would take over ",
                       most_crowd_bytes / 1e9, " GB"),
                ErrorKind::too_large);
  }
  std::vector<bool> is_taken(instance.graph.size());
  for (const auto [start, goal] : journeys) {
    require_inside(graph.extent(), Query{start, goal});
    const multiagent::Node node = instance.starts.emplace_back(instance.graph.node_at(start));
    if (node == multiagent::no_node || is_taken[node]) {
      throw Error(concat("the start ", to_string(start),
                         node == multiagent::no_node ? " is a wall" : " is that of two units"));
    }
    is_taken[node] = true;
    instance.goals.push_back(instance.graph.node_at(goal));
  }
  return instance;
}

bool has_room_for_all(std::vector<multiagent::Node> goals) {
  sort_range(goals);
  return std::ranges::adjacent_find(goals) == goals.end() &&
         std::ranges::count(goals, multiagent::no_node) == 0;
}

}  // namespace

CrowdPlan plan_crowd(const GridView& map, std::span<const Journey> journeys,
                     const CrowdOptions& options) {
  multiagent::Effort effort(options.time_limit, options.should_stop);
  const multiagent::Instance instance = instance_for(map, journeys);
  if (journeys.empty() || !has_room_for_all(instance.goals)) {
    return {.status = journeys.empty() ? Status::found : Status::no_path};
  }
  const multiagent::MapfResult outcome =
      multiagent::solve_mapf(instance, options.seed, options.workers, effort);
  CrowdPlan plan{.status = outcome.status,
                 .sum_of_costs = multiagent::sum_of_costs(outcome.paths),
                 .lower_bound = outcome.lower_bound,
                 .first_solution_ns = std::chrono::nanoseconds(outcome.first_solution).count(),
                 .expanded = effort.expanded()};
  for (const multiagent::NodePath& path : outcome.paths) {
    std::ranges::transform(path, plan.paths.emplace_back(path.size()).begin(),
                           [&](multiagent::Node node) { return instance.graph.cell_of(node); });
    plan.makespan = std::max(plan.makespan, path.size() - 1);
  }
  return plan;
}

}  // namespace gridpath
