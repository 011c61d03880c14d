#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gridpath/basics.hpp"
#include "gridpath/observer.hpp"
#include "gridpath/occupancy.hpp"
#include "gridpath/preparation.hpp"

namespace gridpath {

class Pathfinder;

struct QueryOptions {
  /// Short of the goal, gives the path to the reached cell that is nearest to it as the crow flies.
  /// It needs the feature `partial`.
  bool partial = false;
  /// Stops after so many nodes. It needs the feature `slice`.
  std::uint64_t max_expanded = std::numeric_limits<std::uint64_t>::max();
  /// Read as the search starts. The search then keeps a map and an index of its own, which an
  /// algorithm without the feature `update` builds again whenever other cells are barred. There are
  /// two exceptions: "hpa" goes round the units on its path by A*, and after `start`, "jps" stands
  /// in for "jps-plus" if the units have moved.
  const Occupancy* occupancy = nullptr;
  /// Who asks, as reservations name it.
  std::string_view unit{};  // NOLINT(readability-redundant-member-init): as in `PrepareOptions`.
  /// It must outlive the search, and needs the feature `trace`.
  SearchObserver* observer = nullptr;
  /// For a caller with a checker: a plugin's malformed path is given as it is, at a cost of NaN.
  bool keeps_malformed_path = false;
  /// Ends on any cell at most so many columns and rows from a goal, which may then be a wall. It
  /// needs the feature `goals`.
  int within = 0;
  /// Passes these cells first, in order. It cannot be partial. Read as the search starts.
  std::span<const Point> via{};  // NOLINT(readability-redundant-member-init)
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
  Status find(Point from, Point to, const QueryOptions& options);

  /// To the goal that is cheapest to reach, in one search. Blocked goals are passed over. More than
  /// one needs the feature `goals`.
  Status find_nearest(Point from, std::span<const Point> goals, const QueryOptions& options = {});

  /// Drops any search under way and begins another, for `advance`.
  void start(Point from, Point to);
  void start(Point from, Point to, const QueryOptions& options);
  void start_nearest(Point from, std::span<const Point> goals, const QueryOptions& options = {});
  /// Expands at most `budget` nodes, and returns `Status::searching` if there is more to do. Other
  /// work, such as clearing what the last search has left, keeps in step with the budget too, so a
  /// call may expand fewer. An algorithm without the feature `slice` does it all at once.
  ///
  /// The map may change between calls. After the first change the search begins again. After later
  /// ones it goes on, and then mends what they have broken: its path is legal, but may not be the
  /// shortest. If mending takes three times as many calls as the search and 16 more, changes are
  /// breaking the path faster than the budget can mend it. So that it still ends, each further call
  /// then has twice the budget of the one before; `max_expanded` or `stop` ends it sooner.
  Status advance(std::uint64_t budget);
  /// Ends a search that is not done, as `gave_up` or `partial`.
  Status stop();
  /// Pulls the path taut, at any angle, wherever that is no dearer. It needs 8 moves that cut no
  /// corners, with no diagonal cost or turn cost.
  /// The map must be as it was when the path was found. A path in the plane stays as it is.
  void smooth();

  /// Drops any search under way, and does now what would make `start` slow: a lazy index, the index
  /// for an occupancy, and this search's memory. A query with a blocked end waits for no index, and
  /// gives nothing.
  std::optional<Preparation> prepare(Point from, Point to, const QueryOptions& options = {});
  std::optional<Preparation> prepare_nearest(Point from, std::span<const Point> goals,
                                             const QueryOptions& options = {});
  /// For a start that no unit stands on.
  Preparation prepare(const QueryOptions& options = {});

  /// The goal that the path has reached or come nearest to, or else the first.
  [[nodiscard]] Point goal() const;
  /// The name of the algorithm that ran, which for "auto" depends on the query.
  [[nodiscard]] std::string_view resolved() const;

  // These are valid until the next search, and empty or 0 unless this one has a path.
  /// Every cell from start to goal. At any angle it is the same as `turns`.
  [[nodiscard]] const std::vector<Point>& path();
  /// Both ends, and the cells at which the direction changes.
  [[nodiscard]] const std::vector<Point>& turns();
  /// The same as points of the plane. A path that lies in the plane is only told by these, since
  /// the two above round its points down. Any other runs between the centres of its cells.
  [[nodiscard]] const std::vector<PlanePoint>& plane_path();
  /// Such as "3E 2SE". A path at any angle has none.
  [[nodiscard]] std::string directions() const;
  [[nodiscard]] double cost() const;
  /// Or segments, at any angle.
  [[nodiscard]] std::size_t steps() const;
  /// After `smooth`, under "theta", and in the plane.
  [[nodiscard]] bool is_any_angle() const;
  /// Under "anyangle" and "anyangle-hub".
  [[nodiscard]] bool is_in_plane() const;

  /// Nodes so far, or 0 for a plugin that does not count them.
  [[nodiscard]] std::uint64_t expanded() const;
  [[nodiscard]] Counters counters() const;

  /// Why the goal was not reached: an end that is blocked or taken, or the regions that the ends
  /// lie in and the rules under which there is a path. That takes time in step with the map.
  [[nodiscard]] std::string reason() const;
  /// Only the first kind of reason, which is quick to find.
  [[nodiscard]] std::string blockage() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridpath
