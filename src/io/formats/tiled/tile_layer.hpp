#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/tiled/canvas.hpp"

namespace gridpath::tiled {

/// Gives the costs of a map's tile layers to the cells that their tiles take up.
class TileLayers {
 public:
  TileLayers(const Canvas& canvas, bool is_infinite)
      : canvas_(&canvas), is_infinite_(is_infinite) {}

  void lay(const Layer& layer);
  /// Throws an `Error` if the cells of a tile of cost 1 were unclear, and the finished `grid` has
  /// cheaper cells, so that they matter.
  void require_clear_ground(const Grid& grid) const;

 private:
  /// Describes what one tile does to the map, relative to the cell in which its layer stores it.
  struct Stamp {
    double cost = 1;
    std::optional<Point> cell;
    std::vector<Outline> outlines;
  };

  [[nodiscard]] Stamp stamp_of(std::uint32_t flagged_id, double cost, const Layer& layer);
  [[nodiscard]] Stamp stamp_in_doubt(double cost, std::string_view doubt, const Layer& layer);
  void press(const Stamp& stamp, Point cell) const;
  void count_cells(std::size_t count);

  const Canvas* canvas_;
  bool is_infinite_;
  std::size_t cells_read_ = 0;
  /// This is the error message for the first tile of cost 1 whose cells are not clear.
  std::string doubt_about_ground_;
};

}  // namespace gridpath::tiled
