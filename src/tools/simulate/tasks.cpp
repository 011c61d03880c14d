#include "simulate/tasks.hpp"

#include <algorithm>

#include "grid/strong_components.hpp"
#include "support/random.hpp"

namespace gridpath {

TaskProgress::TaskProgress(const Tasks& tasks, std::size_t units)
    : tasks_(&tasks), assigned_(units) {
  for (std::size_t unit = 0; unit < units; ++unit) {
    assign_next(unit);
  }
}

void TaskProgress::assign_next(std::size_t unit) {
  Assigned& own = assigned_[unit];
  const std::size_t number =
      tasks_->is_greedy ? handed_out_++ : (own.done * assigned_.size()) + unit;
  const std::size_t task = number % tasks_->ends.size();
  own.next_cell = task == 0 ? 0 : tasks_->ends[task - 1];
  own.end_cell = tasks_->ends[task];
}

void TaskProgress::note_arrival(std::size_t unit) {
  if (Assigned& own = assigned_[unit]; ++own.next_cell == own.end_cell) {
    ++own.done;
    assign_next(unit);
  }
}

Tasks random_tasks(const World& world, std::uint64_t seed) {
  // Each unit gets up to this many tasks before they repeat, and all together about `most_tasks`.
  constexpr std::size_t most_rounds = 1024;
  constexpr std::size_t most_tasks = 4'000'000;
  const MoveGraph graph(world.grid, world.rules);
  const StrongComponents components(graph);
  std::vector<std::vector<PackedPoint>> cells_of(components.sizes().size());
  for_each_point(graph.extent(), [&](Point cell) {
    if (graph.open().test(cell)) {
      cells_of[components.of(cell)].push_back(pack(cell));
    }
  });
  const std::size_t units = world.units.size();
  Tasks tasks;
  tasks.cells.resize(units * std::clamp<std::size_t>(most_tasks / units, 2, most_rounds));
  Random seeds(seed);
  for (std::size_t unit = 0; unit < units; ++unit) {
    SplitMix64 random(seeds.next());
    const UnitSpec& spec = world.units[unit];
    const Point first = spec.goal.value_or(spec.at);
    const std::vector<PackedPoint>& cells =
        cells_of[components.of(graph.open().test(first) ? first : spec.at)];
    tasks.cells[unit] = first;
    for (std::size_t task = unit + units; task < tasks.cells.size(); task += units) {
      do {
        tasks.cells[task] = cells[random.below(cells.size())];
      } while (cells.size() > 1 && tasks.cells[task] == tasks.cells[task - units]);
    }
  }
  for (std::size_t task = 1; task <= tasks.cells.size(); ++task) {
    tasks.ends.push_back(task);
  }
  return tasks;
}

}  // namespace gridpath
