#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "algorithms/choice.hpp"
#include "grid/link_table.hpp"
#include "gridpath/pathfinder.hpp"

namespace gridpath {

class Connectivity;

/// This holds a map and its index, and updates the index when the map changes.
class PreparedMap {
 public:
  /// Gives the new cost of `cell`. `area` is the position of its area in the list for `set_costs`.
  using NewCost = std::function<double(std::size_t area, Point cell)>;

  /// Throws an `Error` if the algorithm does not accept the map. An index stored in `options` is
  /// loaded now; otherwise the first call of `index()` builds one.
  PreparedMap(Grid grid, AlgorithmChoice choice, PrepareOptions options);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const AlgorithmChoice& choice() const { return choice_; }
  /// Returns the algorithm whose index this is, which differs from `choice()` under "auto".
  [[nodiscard]] const AlgorithmChoice& picked() const { return picked_; }
  [[nodiscard]] const PrepareOptions& options() const { return options_; }

  [[nodiscard]] bool is_prepared() const { return is_prepared_; }
  /// Returns the index, which the first thread that asks for it builds. It is shared so that
  /// searches can keep an index that has been replaced.
  [[nodiscard]] const std::shared_ptr<Index>& index() const;
  [[nodiscard]] Preparation preparation() const;
  [[nodiscard]] std::vector<std::byte> save_index() const;

  void require_changeable() const;
  /// Throws an `Error` unless `set_costs` takes this change. Returns true if it has terrain costs.
  [[nodiscard]] bool check_costs(std::span<const Area> areas, const NewCost& cost_of) const;
  /// Changes the cells of the areas, which must lie on the map, and updates the index.
  void set_costs(std::span<const Area> areas, const NewCost& cost_of);
  /// Sets each link, or removes it if `removes` is true, and updates the index.
  void change_links(std::span<const Link> links, bool removes);
  /// Updates the index after someone else has changed the cells or the links of these areas.
  void follow(std::span<const Area> areas);

  /// Returns the number of areas that have changed so far.
  [[nodiscard]] std::uint64_t changes() const { return forgotten_ + recent_.size(); }
  /// Returns the next changed area for a reader that has handled `seen` changes, fewer than
  /// `changes()`, and advances `seen`. A reader that is too far behind gets the whole map, once.
  [[nodiscard]] Area next_change(std::uint64_t& seen) const;

 private:
  void adopt(const std::function<Prepared()>& prepare) const;
  void remember(std::span<const Area> areas);
  /// Has "auto" pick again for a map that changes. The next call of `index()` builds the index.
  void pick_again();
  /// Replaces the map and the algorithm at once, after building their index.
  void prepare_again(AlgorithmChoice choice, Grid grid);

  Grid grid_;
  AlgorithmChoice choice_;
  PrepareOptions options_;
  AlgorithmChoice picked_;
  /// True once `Index::is_outgrown` has made "auto" pick again.
  bool was_outgrown_ = false;
  mutable std::mutex preparing_;
  mutable std::atomic<bool> is_prepared_ = false;
  mutable std::shared_ptr<Index> index_;
  mutable Preparation preparation_;
  std::vector<Area> recent_;
  std::uint64_t forgotten_ = 0;
};

struct Pathfinder::State {
  std::vector<std::string> warnings;
  /// This keeps the `TerrainMap` alive whose cells the map uses. It is null if the map has its own.
  std::shared_ptr<const void> cell_owner;
  std::shared_ptr<PreparedMap> map;
  std::mutex connectivity_mutex;
  /// This is made when it is first needed.
  std::shared_ptr<Connectivity> connectivity;
};

struct TerrainMap::State {
  Extent extent;
  std::vector<std::uint8_t> classes;
  /// Guards the list of pathfinders that share these cells, since threads may add to it at once.
  std::mutex borrowers_mutex;
  std::vector<std::weak_ptr<PreparedMap>> borrowers;
};

/// Returns the rectangle as an area. Throws an `Error` unless all of it lies on the map.
[[nodiscard]] Area area_on(Extent map, CellRect cells);

}  // namespace gridpath
