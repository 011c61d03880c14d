#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "gridpath/basics.hpp"
#include "gridpath/error.hpp"
#include "search/solver.hpp"

namespace gridpath {

class IndexWriter;
class Job;

/// Holds the cost from each cell of `from` to each cell of `to`. The costs start as `wall`.
struct CostTable {
  std::span<const Point> from;
  std::span<const Point> to;
  std::span<double> costs;

  [[nodiscard]] std::span<double> row(std::size_t number) const {
    return costs.subspan(number * to.size(), to.size());
  }
};

/// An index is a map prepared for one algorithm. Queries never change it, so threads share it.
class Index {
 public:
  Index() = default;
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;
  virtual ~Index() = default;

  /// Returns a solver for one thread. The solver must not outlive the index.
  [[nodiscard]] virtual std::unique_ptr<Solver> make_solver() const = 0;

  /// Returns a solver for a copy of the map with more walls, which has been prepared for
  /// `Algorithm::fallback`. It needs `Algorithm::guides_fallback`, and must not outlive either
  /// index.
  [[nodiscard]] virtual std::unique_ptr<Solver> make_guided_solver(
      const Index& /*with_more_walls*/) const {
    return nullptr;
  }

  [[nodiscard]] virtual const MoveGraph& graph() const = 0;

  /// Fills in the table's costs between open cells, or returns false if it has no quick method.
  [[nodiscard]] virtual bool tabulate(const CostTable&, const Job&) const { return false; }

  [[nodiscard]] virtual std::optional<std::size_t> bytes() const = 0;

  /// Copies the cells of `changed` from the grid, for an algorithm with `Feature::update`. A search
  /// that is in progress may go on, but its answer may then be wrong.
  virtual void update(const Grid&, std::span<const Area> /*changed*/) {
    throw Error("this algorithm cannot update its index", ErrorKind::unsupported);
  }
  /// Does the work that `update` leaves out as too slow, such as finding the lowest cell cost.
  virtual void refresh(const Job&) {}

  /// True if edits have left a map on which this algorithm is slow, so that `auto` picks again.
  [[nodiscard]] virtual bool is_outgrown() const { return false; }

  /// Stops tracking connected regions. Updates get cheaper, but a cut-off goal takes a full search.
  virtual void drop_regions() {}

  /// Writes the tables that are slow to build, for an algorithm with `Feature::cache`.
  virtual void store(IndexWriter&) const {}
};

struct IndexedSolver {
  explicit IndexedSolver(std::unique_ptr<Index> prepared)
      : index(std::move(prepared)), solver(index->make_solver()) {}

  std::unique_ptr<Index> index;
  std::unique_ptr<Solver> solver;
};

}  // namespace gridpath
