#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "gridpath/error.hpp"
#include "search/solver.hpp"

namespace gridpath {

class IndexWriter;
class Job;
struct CostTable;

/// A map prepared for one algorithm. Queries never change it, so threads share it.
class Index {
 public:
  Index() = default;
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;
  virtual ~Index() = default;

  /// A solver for one thread. It must not outlive the index.
  [[nodiscard]] virtual std::unique_ptr<Solver> make_solver() const = 0;

  [[nodiscard]] virtual const MoveGraph& graph() const = 0;

  /// Fills in the cost of each pair of open cells, row by row, if the index has a quick way to.
  [[nodiscard]] virtual bool tabulate(const CostTable&, const Job&) const { return false; }

  /// The memory that the index holds, if that is known.
  [[nodiscard]] virtual std::optional<std::size_t> bytes() const = 0;

  /// Takes over the cells of `changed` from the grid, for an algorithm with `Feature::update`. A
  /// search that is under way may go on, but its answer may then be wrong.
  virtual void update(const Grid&, std::span<const Area> /*changed*/) {
    throw Error("this algorithm cannot update its index", ErrorKind::unsupported);
  }
  /// Does what updates put off because it takes the whole map.
  virtual void refresh(const Job&) {}

  /// From now on only searches find out that a goal is cut off, and updates count no regions.
  virtual void drop_regions() {}

  /// Writes what is slow to build, for an algorithm with `Feature::cache`.
  virtual void store(IndexWriter&) const {}
};

}  // namespace gridpath
