#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gridpath/algorithms.hpp"
#include "gridpath/basics.hpp"
#include "gridpath/batch.hpp"
#include "gridpath/crowd.hpp"
#include "gridpath/crowd_plan.hpp"
#include "gridpath/elevation.hpp"
#include "gridpath/error.hpp"
#include "gridpath/field.hpp"
#include "gridpath/frame.hpp"
#include "gridpath/links.hpp"
#include "gridpath/maps.hpp"
#include "gridpath/preparation.hpp"
#include "gridpath/search.hpp"
#include "gridpath/version.hpp"

// This header includes the whole public interface. A call with bad input throws an `Error`, and
// changes nothing.

namespace gridpath {

/// These options say how a map file is read. The manual's page on formats has the details.
struct LoadOptions {
  /// If this is true, each number in a map of numbers, such as a CSV file, is that cell's cost.
  bool numbers_are_costs = false;
  // NOLINTBEGIN(readability-redundant-member-init): lets a caller omit them without a warning.
  /// The legend gives costs to the map's symbols, such as "S=3,W=wall".
  std::string legend{};
  /// This names the layer to read, in a Tiled or LDtk map that has several.
  std::string layer{};
  /// This names the format, such as "csv", if the file's extension does not.
  std::string format{};
  /// A pixel is a wall if its grey level is below this threshold.
  std::optional<int> threshold{};
  /// This is called with a note on each thing that the reader assumed or ignored.
  std::function<void(std::string_view)> on_note{};
  /// If this is true, 0 is a free cell, 1 is a wall, and any other number is an error.
  bool numbers_are_walls = false;
  /// This names further layers to read. Each cell gets its highest cost on any of the layers.
  std::vector<std::string> layers{};
  /// This names the property of Tiled's tiles that makes them walls or gives their cost. In the
  /// form `NAME=VALUE`, the tiles with that value are the walls.
  std::string property{};
  /// This names the level to read, in an LDtk project that has several.
  std::string level{};
  /// If this is true, cells marked as unexplored are free. In a ROS map they are otherwise walls.
  bool unknown_is_free = false;
  /// If this is true, Tiled's tiles are walls if they have collision shapes, and otherwise free.
  bool shapes = false;
  /// This says which cells an oversized or offset tile of a Tiled map affects: "cell" for only the
  /// one that stores it, or "image" for all that its image reaches into.
  std::string footprint{};
  /// If this is true, cells marked as unexplored are walls. A picture that has such cells is
  /// refused unless this or `unknown_is_free` is set.
  bool unknown_is_wall = false;
  /// This says whether a CSV file's first row or column, if it counts 0, 1, 2..., is a header and
  /// so holds no cells.
  std::optional<bool> header{};
  /// If this is true, Tiled's polylines are fences, which forbid steps and block no cell.
  bool thin = false;
  /// This numbers the band to read, from 1, in a GeoTIFF that has several.
  std::optional<int> band{};
  // NOLINTEND(readability-redundant-member-init)
};

/// Reads a map in any format that the command reads. Throws an `Error` if the file cannot be read
/// or is malformed, or if it needs `load_map`. The library `gridpath::core` lacks this function;
/// link `gridpath::io`.
[[nodiscard]] CostGrid load_grid(const std::filesystem::path& file,
                                 const LoadOptions& options = {});

/// This holds a map and the rules that its file sets.
struct MapWithRules {
  CostGrid grid;
  /// Tiled's hexagonal and staggered maps set this.
  Topology topology = Topology::square;
  /// These are the fences that `LoadOptions::thin` makes.
  Links links;
  /// A ROS map or a raster has a frame. Steps have their true lengths under `frame->applied_to`.
  std::optional<Frame> frame{};  // NOLINT(readability-redundant-member-init): it may be omitted.
};

/// Reads a map as `load_grid` does, even one that sets rules.
[[nodiscard]] MapWithRules load_map(const std::filesystem::path& file,
                                    const LoadOptions& options = {});

/// Reads links from a CSV file with the head x1,y1,x2,y2,cost, and optionally both. Of the options,
/// `on_note` applies. Throws as `load_grid` does.
[[nodiscard]] Links load_links(const std::filesystem::path& file, const LoadOptions& options = {});

/// This holds a map and where it lies in the world.
struct PlacedGrid {
  CostGrid grid;
  Frame frame;
};

/// Reads a ROS map or a raster with its frame. Throws as `load_grid` does, and also if the file
/// does not say where the map lies.
[[nodiscard]] PlacedGrid load_placed_grid(const std::filesystem::path& file,
                                          const LoadOptions& options = {});

/// This holds a file's heights, and where they lie in the world if the file says so.
struct LoadedElevation {
  Elevation elevation;
  /// Only a raster has a frame. `frame->applied_to` gives rules its cell size.
  std::optional<Frame> frame;
};

/// Reads heights from a CSV, JSON, NumPy, ESRI or GeoTIFF file, or a grey picture. Of the options,
/// `format`, `header`, `band` and `on_note` apply. Throws as `load_grid` does.
[[nodiscard]] LoadedElevation load_elevation(const std::filesystem::path& file,
                                             const LoadOptions& options = {});

/// A pathfinder is a map that is prepared for one algorithm and one kind of unit. Any number of
/// threads may search it at once, each with its own `Search`. A call that changes the map must not
/// overlap any other call on the pathfinder or its searches.
class Pathfinder {
 public:
  /// Copies the map and builds the algorithm's index. `algorithm` is a name with any arguments,
  /// such as "hub" or "astar:weight=1.2". Throws an `Error` if an argument is invalid, the
  /// algorithm does not support the rules or the map, a stored index does not fit, or the build is
  /// cancelled.
  explicit Pathfinder(const GridView& grid, std::string_view algorithm = "auto", Rules rules = {},
                      const PrepareOptions& options = {});
  /// Works as the first constructor does, with `cache` as the only one of the `PrepareOptions`.
  explicit Pathfinder(const CostGrid& grid, std::string_view algorithm = "auto", Rules rules = {},
                      const std::filesystem::path& cache = {});
  /// Shares the cells of a terrain map, and keeps them alive. Throws as the first constructor does,
  /// and also unless `cost_of_class` has a cost or `wall` for each class on the map.
  Pathfinder(const TerrainMap& map, std::span<const double> cost_of_class,
             std::string_view algorithm = "auto", Rules rules = {},
             const PrepareOptions& options = {});
  Pathfinder(Pathfinder&&) noexcept;
  Pathfinder& operator=(Pathfinder&&) noexcept;
  ~Pathfinder();

  /// Returns the constructor's warnings, such as that the heuristic overestimates.
  [[nodiscard]] const std::vector<std::string>& warnings() const;
  /// Returns the name of the algorithm that runs, which for "auto" depends on the map.
  [[nodiscard]] std::string_view resolved() const;
  /// True unless a lazy index has yet to be built.
  [[nodiscard]] bool is_prepared() const;
  /// Returns the time and memory that the index took. A lazy index is built first.
  [[nodiscard]] Preparation preparation() const;
  /// Returns the index as bytes for `PrepareOptions::index`. Throws an `Error` unless the algorithm
  /// has the feature `cache`.
  [[nodiscard]] std::vector<std::byte> save_index() const;

  /// Returns a cell's cost, or `wall` outside the map.
  [[nodiscard]] double cost(Point cell) const;

  /// True if the unit can stand with its top left cell on `cell`. No index is needed.
  [[nodiscard]] bool has_room(Point cell) const;

  // The next three calls need no index, and throw an `Error` for a cell outside the map. The first
  // call that asks about paths makes a copy of the map's steps, which the later ones share in turn.

  /// True if a path leads from one cell to the other.
  [[nodiscard]] bool connected(Point from, Point to) const;
  /// True if no path would lead from `from` to `to` if these cells were walls. The map is
  /// unchanged.
  [[nodiscard]] bool would_block(std::span<const Point> walls, Point from, Point to) const;
  /// Returns the cell nearest to `cell` in a straight line on which the unit has room, if there is
  /// one. If `from` is given, a path must lead to it from there, and ties go to that side.
  [[nodiscard]] std::optional<Point> nearest_free(Point cell,
                                                  std::optional<Point> from = std::nullopt) const;

  /// Returns the first cell that blocks the straight line between two cells' centres, or nothing if
  /// the line is clear. As under "theta", the unit must fit on every cell that the line touches,
  /// even at a corner. Throws an `Error` if an end is outside the map, or if the rules have links,
  /// wrapping or a topology.
  [[nodiscard]] std::optional<Point> first_wall(Point from, Point to) const;

  /// Returns the exact cost on the grid from each cell of `from` to each cell of `to`, with a row
  /// for each of `from`, and `wall` where there is no path. "hub" reads the costs from its labels,
  /// and other algorithms compute fields. The call uses the workers and the progress function of
  /// `PrepareOptions`. Throws an `Error` for a cell outside the map, or for over 100 million pairs.
  [[nodiscard]] std::vector<double> matrix(std::span<const Point> from,
                                           std::span<const Point> to) const;

  /// This gets a pair's positions in `from` and in `to`, its cost, and every cell of a cheapest
  /// path. If there is none, the cost is `wall` and there are no cells.
  using PathTaker = std::function<void(std::size_t, std::size_t, double, std::span<const Point>)>;
  /// Works as `matrix` does, and passes each pair's path to `take`, row by row.
  void matrix_paths(std::span<const Point> from, std::span<const Point> to,
                    const PathTaker& take) const;

  /// Returns for each cell, row by row, the cost of the cheapest path through it from any cell of
  /// `from` to any cell of `to`. It is `wall` where that is over `max_cost`, or there is no such
  /// path. Throws an `Error` as `Field::compute` does, and under a turn cost.
  [[nodiscard]] std::vector<double> corridor(std::span<const Point> from, std::span<const Point> to,
                                             double max_cost = wall) const;

  /// Changes a cell's cost. Throws an `Error` if the cell or the cost is invalid, the algorithm
  /// lacks the feature `update`, or the cells belong to a `TerrainMap`.
  ///
  /// On average a change takes no longer on a large map than on a small one, except under
  /// "astar:landmarks", where a lowered cost spreads to all cells behind it. The first cost other
  /// than 1 or `wall` has the map prepared again, except under "overlay", and an algorithm that
  /// takes no costs refuses it. "auto" then picks again, as it does once if edits leave a map that
  /// its pick does not suit.
  void set_cost(Point cell, double cost);
  /// Changes several cells as `set_cost` does. Of two changes to one cell, the later counts.
  void set_costs(std::span<const CellCost> changes);
  /// Changes every cell of a rectangle as `set_cost` does.
  void fill(CellRect cells, double cost);
  /// Throws the `Error` with which `fill` would refuse this change, and changes nothing.
  void check_fill(CellRect cells, double cost) const;

  /// Adds a link, or replaces the one that its step has. Throws an `Error` if the link is invalid,
  /// or the algorithm lacks the feature `update` or takes no links. The first link has the map
  /// prepared again, unless `Rules::links` was set, if only to an empty `Links`.
  void set_link(const Link& link);
  /// Sets several links as `set_link` does. Of two links for one step, the later counts.
  void set_links(std::span<const Link> links);
  /// Gives a step back to the map, and with `both` the step back too. A step that has no link stays
  /// as it is. Throws as `set_link` does.
  void remove_link(Point from, Point to, bool both = false);
  /// Returns a copy of the links as they are now.
  [[nodiscard]] Links links() const;

  /// Speeds up searches after changes; right answers never depend on it. Until it is called, the
  /// heuristic assumes the lowest cost that the map has ever had. The time is proportional to the
  /// map's size. Any landmarks are placed again, and stay as they were if that is cancelled.
  void refresh();

 private:
  friend class Batch;
  /// The copy shares the map and its index.
  Pathfinder(const Pathfinder&) = default;
  [[nodiscard]] bool has_threads() const;

  friend class Field;
  friend class Search;
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace gridpath
