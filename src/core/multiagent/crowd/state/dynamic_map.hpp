#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "grid/strong_components.hpp"
#include "multiagent/crowd/state/map_state.hpp"
#include "multiagent/crowd/state/traffic.hpp"

namespace gridpath::multiagent {

using Tick = std::int64_t;

/// A door is a cell that the caller opens and closes, for all kinds of unit at once.
struct Door {
  Point cell;
  bool is_closed = false;
  Tick since = 0;

  void archive(Archive& archive) { archive(cell, is_closed, since); }
};

/// This holds a crowd's map both as it is now and with every door open. A cell that closes under a
/// unit may no longer be entered, but becomes a wall only when `close_vacated` finds it empty.
class DynamicMap {
 public:
  /// Makes a map that has no kind of unit yet. `traffic` says where the units stand.
  DynamicMap(Extent extent, Rules rules, const Traffic& traffic)
      : traffic_(&traffic), now_(extent, rules), doors_open_(extent, rules) {}

  void add_kind(Grid grid);
  void add_body(Body body);
  /// Prepares a kind's graphs for a cost of which `Grid::expects` is false.
  void expect_cost(UnitKind kind, double cost);
  /// Sets a cell's cost for one kind, or for all. A wall for all ends a door.
  void set_cost(Point cell, double cost, std::optional<UnitKind> only);
  void set_door(const Door& door);
  void close_vacated();
  /// Updates the graphs after the links of this cell have changed. A link is no door.
  void note_links(Point cell);
  /// Forbids entering the area, where a unit has become idle, or allows it again.
  void set_barred(Area area, bool is_barred);

  [[nodiscard]] const MapState& now() const { return now_; }
  [[nodiscard]] const MapState& doors_open() const { return doors_open_; }
  [[nodiscard]] Extent extent() const { return now_.extent(); }
  [[nodiscard]] UnitKind kind_count() const { return static_cast<UnitKind>(terrain_.size()); }
  /// Returns a kind's costs as the caller has set them, whatever doors and units there are.
  [[nodiscard]] const Grid& terrain(UnitKind kind) const { return terrain_[kind]; }
  [[nodiscard]] bool is_wall_for_all(Point cell) const;

  /// True if, with every door open, a unit that takes this step has some path back. The first call
  /// after a change of the steps reads the whole map.
  [[nodiscard]] bool has_way_back(Body body, Point from, Point to) const;

  [[nodiscard]] bool has_doors() const { return !doors_.empty(); }
  /// Returns the doors in reading order.
  [[nodiscard]] std::vector<Door> doors() const;
  [[nodiscard]] bool has_door_in(Area area) const;
  /// Returns the longest time for which a door in the area has now been closed.
  [[nodiscard]] Tick ticks_closed(Area area, Tick tick) const;

  /// Passes how the map differs from a new one that has the grids of `doors_open()`.
  void archive(Archive& archive);

 private:
  [[nodiscard]] bool is_closed_door(Point cell) const;
  /// Brings a cell of both states into line with the terrain and the doors.
  void refresh(Point cell);

  const Traffic* traffic_;
  std::vector<Grid> terrain_;
  MapState now_;
  MapState doors_open_;
  std::unordered_map<CellIndex, Door> doors_;
  /// These are the strongly connected components of `doors_open_`.
  mutable std::map<Body, StrongComponents> components_;
};

}  // namespace gridpath::multiagent
