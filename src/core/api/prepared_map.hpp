#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "algorithms/choice.hpp"
#include "gridpath/pathfinder.hpp"

namespace gridpath {

/// A map and its index, kept in step.
class PreparedMap {
 public:
  /// The new cost of a cell of the area with this number.
  using NewCost = std::function<double(std::size_t area, Point cell)>;

  /// Refuses a map that the choice cannot take. Unless `options` has an index, it prepares nothing.
  PreparedMap(Grid grid, AlgorithmChoice choice, PrepareOptions options);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const AlgorithmChoice& choice() const { return choice_; }
  [[nodiscard]] const PrepareOptions& options() const { return options_; }

  [[nodiscard]] bool is_prepared() const { return is_prepared_; }
  /// Made by the first thread that asks. Searches hold on to one that has been replaced.
  [[nodiscard]] const std::shared_ptr<Index>& index() const;
  [[nodiscard]] Preparation preparation() const;

  /// Throws an `Error` unless the algorithm can follow a change.
  void require_changeable() const;
  /// The areas must lie on the map.
  void set_costs(std::span<const Area> areas, const NewCost& cost_of);
  /// After cells that the grid only borrows have changed.
  void follow(std::span<const Area> areas);

  [[nodiscard]] std::uint64_t changes() const { return forgotten_ + recent_.size(); }
  /// All that has changed since `changes()` was `earlier`, and perhaps more.
  [[nodiscard]] std::vector<Area> changes_since(std::uint64_t earlier) const;
  /// The same one area at a time. It raises `seen`, which must be below `changes()`.
  [[nodiscard]] Area next_change(std::uint64_t& seen) const;

 private:
  void adopt(const std::function<Prepared()>& prepare) const;
  void remember(std::span<const Area> areas);

  Grid grid_;
  AlgorithmChoice choice_;
  PrepareOptions options_;
  mutable std::mutex preparing_;
  mutable std::atomic<bool> is_prepared_ = false;
  mutable std::shared_ptr<Index> index_;
  mutable Preparation preparation_;
  std::vector<Area> recent_;
  std::uint64_t forgotten_ = 0;
};

struct Pathfinder::State {
  std::vector<std::string> warnings;
  /// The owner of the cells, if the map only borrows them.
  std::shared_ptr<const void> lender;
  std::shared_ptr<PreparedMap> map;
};

struct TerrainMap::State {
  Extent extent;
  std::vector<std::uint8_t> classes;
  /// Threads may make pathfinders from one map at once.
  std::mutex joining;
  std::vector<std::weak_ptr<PreparedMap>> borrowers;
};

/// Throws an `Error` unless all of it lies on the map.
[[nodiscard]] Area area_on(Extent map, CellRect cells);

}  // namespace gridpath
