#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "simulate/world.hpp"

namespace gridpath {

/// This hands out the tasks of a lifelong world, and tracks which cell each unit must visit next.
class TaskProgress {
 public:
  /// Gives each unit its first task.
  TaskProgress(const Tasks& tasks, std::size_t units);

  [[nodiscard]] Point goal_of(std::size_t unit) const {
    return tasks_->cells[assigned_[unit].next_cell];
  }
  [[nodiscard]] std::size_t done_by(std::size_t unit) const { return assigned_[unit].done; }
  /// Notes that the unit is on its goal, and gives it the next one.
  void note_arrival(std::size_t unit);

 private:
  struct Assigned {
    std::size_t next_cell = 0;
    std::size_t end_cell = 0;
    std::size_t done = 0;
  };

  void assign_next(std::size_t unit);

  const Tasks* tasks_;
  std::vector<Assigned> assigned_;
  std::size_t handed_out_ = 0;
};

/// Returns tasks of one cell each for a world whose units have goals. Each unit's first task is its
/// goal, and the later ones are random cells that it can reach and leave again.
[[nodiscard]] Tasks random_tasks(const World& world, std::uint64_t seed);

}  // namespace gridpath
