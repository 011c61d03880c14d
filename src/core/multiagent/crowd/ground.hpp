#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "grid/area.hpp"
#include "multiagent/crowd/terrain.hpp"
#include "multiagent/crowd/traffic.hpp"

namespace gridpath::world {

using Tick = std::int64_t;

/// The map, and what any onlooker would remember of it. A door is a cell that has ever opened or
/// closed.
class Ground {
 public:
  Ground(const Grid& grid, Rules rules) : now_(grid, rules), hopeful_(grid, rules) {}

  void add_size(int size);
  /// A cell that is to close under a unit is only barred, until `close_vacated` finds it empty.
  void set_cost(Point cell, double cost, const Traffic& traffic, Tick tick);
  void close_vacated(const Traffic& traffic);
  /// For the cells of an idle unit.
  void set_barred(Area area, bool is_barred);

  [[nodiscard]] const Terrain& now() const { return now_; }
  /// With every door open.
  [[nodiscard]] const Terrain& hopeful() const { return hopeful_; }
  [[nodiscard]] Extent extent() const { return now_.grid().extent(); }

  [[nodiscard]] bool has_doors() const { return !doors_.empty(); }
  [[nodiscard]] bool has_door_in(Area area) const;
  /// The most ticks for which a door in the area has now been closed.
  [[nodiscard]] Tick ticks_closed(Area area, Tick tick) const;

 private:
  struct Door {
    bool is_closed = false;
    Tick since = 0;
  };

  void open(Point cell, double cost, Tick tick);
  void close(Point cell, const Traffic& traffic, Tick tick);

  Terrain now_;
  Terrain hopeful_;
  std::unordered_map<CellIndex, Door> doors_;
  std::vector<Point> closing_;
};

}  // namespace gridpath::world
