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

/// These options apply to one query. Some need a `Feature` of the algorithm.
struct QueryOptions {
  /// If this is true and the goal is not reached, the path leads to the reached cell that is
  /// nearest to the goal in a straight line. This needs the feature `partial`.
  bool partial = false;
  /// The search stops after expanding this many nodes. A limit needs the feature `slice`.
  std::uint64_t max_expanded = std::numeric_limits<std::uint64_t>::max();
  /// The cells of other units count as walls. They are read when the search starts. The search then
  /// keeps its own copy of the map and index, which an algorithm without the feature `update`
  /// rebuilds whenever those cells differ. There are two exceptions: "hpa" goes round the units on
  /// its path by A*, and after `start`, "jps" runs in place of "jps-plus" if the units have moved.
  const Occupancy* occupancy = nullptr;
  /// This is the name of the searching unit, whose own reservations do not block it.
  std::string_view unit{};  // NOLINT(readability-redundant-member-init): optional.
  /// This observer is told of each step. It must outlive the search, and needs the feature `trace`.
  SearchObserver* observer = nullptr;
  /// If this is true, a plugin's malformed path is returned as it is, with a cost of NaN, so that
  /// the caller can check it. Otherwise such a path throws an `Error`.
  bool keeps_malformed_path = false;
  /// The path may end on any cell at most this many cells from a goal, where cells that touch are 1
  /// apart, and the goal may then be a wall. This needs the feature `goals`.
  int within = 0;
  /// The path passes these cells first, in order. They are read when the search starts, and cannot
  /// be combined with `partial`.
  std::span<const Point> via{};  // NOLINT(readability-redundant-member-init)
  /// If this is true, the path may start where the unit has no room. It then crosses as few such
  /// cells as it can, each at cost 1, and A* finds it. Paths at any angle cannot take this.
  bool leave_blocked = false;
};

/// A search answers one thread's queries on a pathfinder, whose map it keeps alive. It holds memory
/// for each cell, 8 or 12 bytes under "astar", so reuse it for many queries.
///
/// The calls that take a query throw an `Error` if a cell is outside the map, there is no goal, or
/// an option needs a feature that the algorithm lacks.
class Search {
 public:
  /// Makes a search on the pathfinder's map.
  explicit Search(const Pathfinder& pathfinder);
  Search(Search&&) noexcept;
  Search& operator=(Search&&) noexcept;
  ~Search();

  /// Runs a whole search and returns its outcome. `path`, `cost` and the like then give the answer.
  Status find(Point from, Point to);
  Status find(Point from, Point to, const QueryOptions& options);

  /// Runs one whole search to whichever goal is cheapest to reach. Blocked goals are ignored. More
  /// than one goal needs the feature `goals`.
  Status find_nearest(Point from, std::span<const Point> goals, const QueryOptions& options = {});

  /// Drops any search under way and begins another, which `advance` then runs in parts.
  void start(Point from, Point to);
  void start(Point from, Point to, const QueryOptions& options);
  /// Begins the search of `find_nearest`, as `start` does.
  void start_nearest(Point from, std::span<const Point> goals, const QueryOptions& options = {});
  /// Expands at most `budget` nodes, and returns `Status::searching` if there is more to do. The
  /// budget also limits other work, such as clearing the last search, so a call may expand fewer.
  /// An algorithm without the feature `slice` does everything in one call. Throws an `Error` if no
  /// search was started.
  ///
  /// The map may change between calls. After the first change the search begins again. After later
  /// ones it goes on, and then repairs what they have broken: its path is legal, but may not be the
  /// shortest. If the repair takes three times as many calls as the search and 16 more, changes are
  /// breaking the path faster than the budget can repair it. So that the search still ends, each
  /// further call then has twice the budget of the one before; `max_expanded` or `stop` ends it
  /// sooner.
  Status advance(std::uint64_t budget);
  /// Ends an unfinished search and returns its status, which is usually `gave_up` or `partial`.
  /// Throws an `Error` if no search was started.
  Status stop();
  /// Replaces parts of the path with straight segments at any angle, wherever that costs no more. A
  /// path in the plane stays as it is. Throws an `Error` if the map has changed since the search,
  /// or unless the rules have 8 moves that cut no corners, on squares, with no diagonal cost, turn
  /// cost, heights, links or wrapping, or if the path leaves a wall.
  void smooth();

  /// Drops any search under way, and does now what would make `start` slow for this query: building
  /// the index, also with `options.occupancy` as walls, and allocating memory. Returns the index's
  /// time and size, or nothing if a blocked start or goal makes it needless to build one.
  std::optional<Preparation> prepare(Point from, Point to, const QueryOptions& options = {});
  /// Works as `prepare` does, for a query with several goals.
  std::optional<Preparation> prepare_nearest(Point from, std::span<const Point> goals,
                                             const QueryOptions& options = {});
  /// Works as `prepare` does, but without a start or goal, so the occupied cells that the searching
  /// unit stands on count as walls too.
  Preparation prepare(const QueryOptions& options = {});

  /// Returns the goal that the path has reached or come nearest to, or with no path the first goal.
  [[nodiscard]] Point goal() const;
  /// Returns the name of the algorithm that ran, which for "auto" depends on the query.
  [[nodiscard]] std::string_view resolved() const;

  /// Returns every cell from start to goal, or only the `turns` of a path at any angle. Like
  /// `turns` and `plane_path`, it is empty if there is no path, and valid until the next search or
  /// `smooth`.
  [[nodiscard]] const std::vector<Point>& path();
  /// Returns both ends of the path, and the cells at which its direction changes. Both ends of a
  /// link, and of a step across edges that meet, are among them.
  [[nodiscard]] const std::vector<Point>& turns();
  /// Returns each position in `path`, or in `turns`, from which a link leads to the next.
  [[nodiscard]] const std::vector<std::size_t>& links();
  [[nodiscard]] const std::vector<std::size_t>& links_in_turns();
  /// Returns how many cells at the start of `path` have no room for the unit, under
  /// `leave_blocked`.
  [[nodiscard]] std::size_t blocked_cells() const;
  /// Returns the ends and turns of the path as points of the plane. These are cell centres unless
  /// `is_in_plane()`, in which case only this call is exact, and `path` and `turns` round down.
  [[nodiscard]] const std::vector<PlanePoint>& plane_path();
  /// Returns the path as step counts and compass points, such as "3E 2SE", or "" if `is_any_angle`.
  /// A link is written as the cell to which it leads, such as "@7,2".
  [[nodiscard]] std::string directions() const;
  /// Returns the cost of the path, or 0 if there is none.
  [[nodiscard]] double cost() const;
  /// Returns the number of steps in the path, or of segments in a path at any angle.
  [[nodiscard]] std::size_t steps() const;
  /// True if the path runs at any angle, as it does after `smooth`, under "theta" and in the plane.
  [[nodiscard]] bool is_any_angle() const;
  /// True if the path runs between points of the plane, as under "anyangle" and "anyangle-hub".
  [[nodiscard]] bool is_in_plane() const;

  /// Returns the number of nodes expanded so far, or 0 for a plugin that does not count them.
  [[nodiscard]] std::uint64_t expanded() const;
  /// Returns the numbers of nodes expanded and generated for this query so far.
  [[nodiscard]] Counters counters() const;

  /// Returns why the goal was not reached, or "" if it was. The text names an end that is blocked
  /// or occupied, or else the regions of the two ends and the rules under which a path would exist.
  /// The time is proportional to the map's size.
  [[nodiscard]] std::string reason() const;
  /// Returns which end is blocked or occupied, or "" if none is. Unlike `reason`, it is quick.
  [[nodiscard]] std::string blockage() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridpath
