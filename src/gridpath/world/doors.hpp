#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "gridpath/grid/area.hpp"
#include "gridpath/grid/extent.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/world/situation.hpp"
#include "gridpath/world/terrain.hpp"
#include "gridpath/world/world.hpp"

namespace gridpath {

/// Opens and closes cells, and remembers what any onlooker would.
class Doors {
 public:
  Doors(const World& world, Situation& situation)
      : world_(&world), situation_(&situation), hopeful_(world) {}

  void open(Point cell);
  /// A cell with a unit on it is only barred, until `close_vacated` finds it empty.
  void close(Point cell);
  void close_vacated();

  /// The terrain with every cell open that has ever been.
  [[nodiscard]] Terrain& hopeful() { return hopeful_; }
  [[nodiscard]] const Terrain& hopeful() const { return hopeful_; }
  [[nodiscard]] bool exist() const { return !doors_.empty(); }
  /// Whether a cell of the area has ever opened or closed.
  [[nodiscard]] bool lie_in(Area area) const;
  /// The most ticks for which a cell of the area has now been closed.
  [[nodiscard]] int ticks_closed(Area area) const;

 private:
  enum class State : std::uint8_t { open, closed };

  struct Door {
    State state = State::open;
    int since = 0;
  };

  [[nodiscard]] bool is_stood_on(Point cell) const;
  [[nodiscard]] CellIndex number_of(Point cell) const {
    return world_->grid.extent().index_of(cell);
  }

  const World* world_;
  Situation* situation_;
  Terrain hopeful_;
  std::map<CellIndex, Door> doors_;
  std::vector<Point> closing_;
};

}  // namespace gridpath
