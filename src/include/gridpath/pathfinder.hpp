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
#include "gridpath/error.hpp"
#include "gridpath/field.hpp"
#include "gridpath/frame.hpp"
#include "gridpath/maps.hpp"
#include "gridpath/preparation.hpp"
#include "gridpath/search.hpp"
#include "gridpath/version.hpp"

// The whole public interface. Bad input throws an `Error`, and changes nothing.

namespace gridpath {

/// How a file is read; the manual's page on formats has the details.
struct LoadOptions {
  bool numbers_are_costs = false;
  // NOLINTBEGIN(readability-redundant-member-init): lets a caller omit them without a warning.
  /// Such as "S=3,W=wall".
  std::string legend{};
  /// The layer of a Tiled or LDtk map that has several.
  std::string layer{};
  /// Such as "csv", where no extension names it.
  std::string format{};
  /// The grey level below which a pixel is a wall.
  std::optional<int> threshold{};
  /// Hears what the reader assumed or ignored.
  std::function<void(std::string_view)> on_note{};
  /// 0 is free and 1 is a wall, and any other number is an error.
  bool numbers_are_walls = false;
  /// More layers. The dearest cell wins.
  std::vector<std::string> layers{};
  /// The property of Tiled's tiles that makes them walls, or is their cost. As `NAME=VALUE`, the
  /// tiles with that value are the walls.
  std::string property{};
  /// The level of an LDtk project that has several.
  std::string level{};
  /// For a ROS map, whose unknown space is otherwise a wall.
  bool unknown_is_free = false;
  /// Tiled's tiles are walls if they have collision shapes, and otherwise free.
  bool shapes = false;
  /// What an oversized or offset tile takes up: its own "cell", or all cells under its "image".
  std::string footprint{};
  /// For a picture with unknown space, which is refused unless this or `unknown_is_free` is set.
  bool unknown_is_wall = false;
  /// Whether a CSV's first row or column that counts 0, 1, 2... is a header, and so holds no cells.
  std::optional<bool> header{};
  // NOLINTEND(readability-redundant-member-init)
};

/// Reads a map in any format that the command reads. It is no part of `gridpath::core`.
[[nodiscard]] CostGrid load_grid(const std::filesystem::path& file,
                                 const LoadOptions& options = {});

struct PlacedGrid {
  CostGrid grid;
  Frame frame;
};

/// The same, for a ROS map or an ESRI grid. Throws an `Error` for one that lies nowhere.
[[nodiscard]] PlacedGrid load_placed_grid(const std::filesystem::path& file,
                                          const LoadOptions& options = {});

/// A map, prepared for one algorithm and one kind of unit. Any number of threads may search it at
/// once, each with a `Search` of its own. A call that changes it must overlap no other call on it
/// or its searches.
class Pathfinder {
 public:
  /// `algorithm` is a name with any arguments, such as "hub" or "astar:weight=1.2".
  explicit Pathfinder(const GridView& grid, std::string_view algorithm = "auto", Rules rules = {},
                      const PrepareOptions& options = {});
  /// `cache` is as in `PrepareOptions`.
  explicit Pathfinder(const CostGrid& grid, std::string_view algorithm = "auto", Rules rules = {},
                      const std::filesystem::path& cache = {});
  /// Shares the map's cells, and keeps them alive. Each class on the map needs a cost or `wall`.
  Pathfinder(const TerrainMap& map, std::span<const double> cost_of_class,
             std::string_view algorithm = "auto", Rules rules = {},
             const PrepareOptions& options = {});
  Pathfinder(Pathfinder&&) noexcept;
  Pathfinder& operator=(Pathfinder&&) noexcept;
  ~Pathfinder();

  /// What the constructor had to warn of, such as a heuristic that overestimates.
  [[nodiscard]] const std::vector<std::string>& warnings() const;
  /// The name of what runs, which for "auto" depends on the map.
  [[nodiscard]] std::string_view resolved() const;
  /// False only while a lazy index is still to be built.
  [[nodiscard]] bool is_prepared() const;
  [[nodiscard]] Preparation preparation() const;
  /// For `PrepareOptions::index`. It needs the feature `cache`.
  [[nodiscard]] std::vector<std::byte> save_index() const;

  /// `wall` outside the map.
  [[nodiscard]] double cost(Point cell) const;

  /// The first cell that stops the straight line between two cells' centres, if any. As under
  /// "theta", the unit must fit on every cell that the line touches, if only at a corner.
  [[nodiscard]] std::optional<Point> first_wall(Point from, Point to) const;

  /// The exact cost on the grid from each cell of `from` to each of `to`, row by row, or `wall`.
  /// "hub" reads them from its labels, and any other algorithm leaves them to fields. It has the
  /// threads and the progress of a build, and takes up to 100 million pairs.
  [[nodiscard]] std::vector<double> matrix(std::span<const Point> from,
                                           std::span<const Point> to) const;

  // These need the feature `update`, and a map that is not shared. Over many calls they take no
  // longer on a large map than on a small one, except under "astar:landmarks", where a cheaper cell
  // is followed up through all that lies behind it. The first cost other than 1 has the map
  // prepared again, which turns "auto" into "astar" for good and is refused by an algorithm for
  // plain maps.
  void set_cost(Point cell, double cost);
  /// Of two changes to one cell, the later counts.
  void set_costs(std::span<const CellCost> changes);
  void fill(CellRect cells, double cost);

  /// Never needed for right answers. Estimates go by the cheapest cost there has been, until this
  /// finds the cheapest there is. It takes time in step with the map. Landmarks are placed afresh,
  /// with progress, and stay as they were if that is cancelled.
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
