#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "gridpath/basics.hpp"
#include "gridpath/preparation.hpp"
#include "gridpath/search.hpp"

namespace gridpath {

/// A batch answers many queries on all cores. It holds a `Search` for each thread, so reuse it for
/// many calls. It belongs to one thread at a time, and keeps its pathfinder's map alive.
class Batch {
 public:
  /// This callback gets each query's number, its status and the search that holds its path. Several
  /// threads may call it at once.
  using Take = std::function<void(std::size_t query, Status status, Search& search)>;

  /// Makes a batch that searches the pathfinder's map.
  explicit Batch(const Pathfinder& pathfinder);

  // NOLINTBEGIN(readability-redundant-member-init): lets a caller omit them without a warning.
  struct Options {
    /// The queries are shared out among these threads.
    Workers workers{};
    /// The first worker calls this between queries. If it returns true, the batch throws an `Error`
    /// of the kind `cancelled`.
    std::function<bool()> should_stop{};
  };
  // NOLINTEND(readability-redundant-member-init)

  /// Searches from `from[i]` to `to[i]` for each i, and passes each answer to `take`. Throws an
  /// `Error` if the lists differ in length or a cell is outside the map.
  void find_each(std::span<const Point> from, std::span<const Point> to, const Take& take,
                 const Options& options);
  /// Returns the cost from `from[i]` to `to[i]` for each i, or `wall` where no path was found.
  /// Throws as `find_each` does.
  [[nodiscard]] std::vector<double> costs(std::span<const Point> from, std::span<const Point> to,
                                          const Options& options);

 private:
  std::shared_ptr<const Pathfinder> pathfinder_;
  std::vector<Search> searches_;
};

}  // namespace gridpath
