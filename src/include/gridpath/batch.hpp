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

/// Answers many queries on all cores. It keeps a `Search` for each thread, so keep it for many
/// calls. It belongs to one thread at a time, and keeps its pathfinder's map alive.
class Batch {
 public:
  /// Is called once for each query, from any of the threads, with the search that has answered it.
  using Take = std::function<void(std::size_t query, Status status, Search& search)>;

  explicit Batch(const Pathfinder& pathfinder);

  // NOLINTBEGIN(readability-redundant-member-init): lets a caller omit them without a warning.
  struct Options {
    Workers workers{};
    /// Asked between queries, on the thread that has the first share. True ends the work with an
    /// `Error` of the kind `cancelled`.
    std::function<bool()> should_stop{};
  };
  // NOLINTEND(readability-redundant-member-init)

  /// From each cell of `from` to the one at the same place in `to`.
  void find_each(std::span<const Point> from, std::span<const Point> to, const Take& take,
                 const Options& options);
  /// The same, for only the costs: `wall` where no path was found.
  [[nodiscard]] std::vector<double> costs(std::span<const Point> from, std::span<const Point> to,
                                          const Options& options);

 private:
  std::shared_ptr<const Pathfinder> pathfinder_;
  std::vector<Search> searches_;
};

}  // namespace gridpath
