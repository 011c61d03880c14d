#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "gridpath/grid/outcome.hpp"
#include "gridpath/grid/path.hpp"

namespace gridpath {

class MoveGraph;
class Regions;

/// The work done on a query so far.
struct Counters {
  /// For an algorithm that does not count.
  static constexpr std::uint64_t unknown = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;

  friend bool operator==(Counters, Counters) = default;
};

[[nodiscard]] inline std::optional<std::uint64_t> if_known(std::uint64_t count) {
  return count == Counters::unknown ? std::nullopt : std::optional(count);
}

/// Answers queries for one thread. It keeps its scratch memory, so once it has warmed up a query
/// allocates nothing.
class Solver {
 public:
  static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  virtual ~Solver() = default;

  /// Drops any search in progress and begins another. Throws if an end is outside the map.
  void start(Query query);

  /// Expands at most `budget` nodes. `Status::searching` means that it is not done yet.
  Status advance(std::uint64_t budget = unlimited) {
    if (status_ == Status::searching) {
      status_ = search(budget);
    }
    return status_;
  }

  Status solve(Query query) {
    start(query);
    return advance();
  }

  /// The path that was found, or an empty one. It is valid until the next `start`.
  [[nodiscard]] PathView path(PathForm form = PathForm::cells);

  /// The cost of `path()`, added up from its steps.
  [[nodiscard]] virtual double cost();

  [[nodiscard]] Counters counters() const { return counters_; }

 protected:
  /// Without `regions`, the algorithm must find out for itself that a goal is unreachable.
  Solver(const MoveGraph& graph, const Regions* regions) : graph_(&graph), regions_(regions) {}

  [[nodiscard]] const MoveGraph& graph() const { return *graph_; }
  [[nodiscard]] Query query() const { return query_; }
  [[nodiscard]] Status status() const { return status_; }
  [[nodiscard]] Counters& tally() { return counters_; }

 private:
  /// Sets up a search for `query()`, whose ends are open and differ.
  virtual void begin() = 0;
  virtual Status search(std::uint64_t budget) = 0;
  /// Fills an empty path after a search has found one.
  virtual void write_turns(Path& turns) = 0;
  virtual void write_cells(Path& cells);

  [[nodiscard]] Status screen() const;

  const MoveGraph* graph_;
  const Regions* regions_;
  Query query_;
  Status status_ = Status::no_path;
  Counters counters_;
  Path turns_;
  Path cells_;
};

}  // namespace gridpath
