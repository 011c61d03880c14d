#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gridpath/basics.hpp"

// The library's public interface. Bad input throws a `std::runtime_error` that names the cause, and
// changes nothing.

namespace gridpath {

/// A map in memory.
struct CostGrid {
  int width = 0;
  int height = 0;
  /// Row by row, what it costs to enter each cell: from 0.001 to 10,000, or `wall`. A diagonal
  /// step costs √2 times as much, and a large unit pays only for its top left cell.
  std::vector<double> costs;
};

/// As the command's `--cells costs`, `--legend` and `--layer`.
struct LoadOptions {
  bool numbers_are_costs = false;
  // NOLINTBEGIN(readability-redundant-member-init): lets a caller omit them without a warning.
  /// Such as "S=3,W=wall".
  std::string legend{};
  /// The tile layer of a Tiled map that has several.
  std::string layer{};
  // NOLINTEND(readability-redundant-member-init)
};

/// Reads a map in any format that the command reads, as its extension names it.
[[nodiscard]] CostGrid load_grid(const std::filesystem::path& file,
                                 const LoadOptions& options = {});

/// A map, prepared for one algorithm. Any number of threads may search it at once, each with a
/// `Search` of its own. A call that changes it must overlap no other call on it or its searches.
class Pathfinder {
 public:
  /// `algorithm` is as for the command's `-a`, such as "hub" or "astar:weight=1.2". An index that
  /// is slow to build is kept in the folder `cache`, if one is given.
  explicit Pathfinder(const CostGrid& grid, std::string_view algorithm = "auto", Rules rules = {},
                      const std::filesystem::path& cache = {});
  Pathfinder(Pathfinder&&) noexcept;
  Pathfinder& operator=(Pathfinder&&) noexcept;
  ~Pathfinder();

  /// What the command would have warned of, such as a heuristic that overestimates.
  [[nodiscard]] const std::vector<std::string>& warnings() const;

  /// `wall` outside the map.
  [[nodiscard]] double cost(Point cell) const;

  /// Needs an algorithm with the feature `update`. It takes no longer on a large map than on a
  /// small one, except that the first cost other than 1 has the map prepared again. That
  /// turns "auto" into "astar" for good, and is refused by an algorithm for plain maps.
  void set_cost(Point cell, double cost);

  /// Wins back the speed that changes have cost. Until then a goal that cannot be reached takes a
  /// whole search to tell, and estimates go by the cheapest cost there has been. It takes time in
  /// step with the map.
  void refresh();

 private:
  friend class Search;
  struct State;

  std::shared_ptr<State> state_;
};

/// One thread's searches on a pathfinder, whose map it keeps alive. It holds memory for each cell,
/// 8 or 12 bytes under "astar", so keep it for many queries.
class Search {
 public:
  explicit Search(const Pathfinder& pathfinder);
  Search(Search&&) noexcept;
  Search& operator=(Search&&) noexcept;
  ~Search();

  /// A whole search.
  Status find(Point from, Point to);

  /// Drops any search under way and begins another, for `advance`.
  void start(Point from, Point to);
  /// Expands at most `budget` nodes, and returns `Status::searching` if there is more to do. An
  /// algorithm without the feature `slice` does it all at once. An unfinished search begins again
  /// if the map has changed, so it needs a spell without changes to end.
  Status advance(std::uint64_t budget);

  // These are valid until the next search, and empty unless this one has found a path.
  /// Every cell from start to goal. For `theta` it is the same as `turns`.
  [[nodiscard]] const std::vector<Point>& path();
  /// Both ends, and the cells at which the direction changes.
  [[nodiscard]] const std::vector<Point>& turns();

  /// Of the path, or 0 if there is none.
  [[nodiscard]] double cost() const;
  /// Nodes so far, or 0 for a plugin that does not count them.
  [[nodiscard]] std::uint64_t expanded() const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace gridpath
