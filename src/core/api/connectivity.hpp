#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "grid/bit_matrix.hpp"
#include "grid/live_regions.hpp"
#include "search/heap_queue.hpp"

namespace gridpath {

class PreparedMap;

/// Returns a flag for each cell that legal steps lead to from `start`.
[[nodiscard]] std::vector<bool> reachable_from(const MoveGraph& graph, Point start);

/// This says whether a path joins two cells, now or with more walls. It keeps its own copy of a
/// map's graph, on which it can try walls while other threads search the map.
class Connectivity {
 public:
  explicit Connectivity(const PreparedMap& map);
  Connectivity(const Connectivity&) = delete;
  Connectivity& operator=(const Connectivity&) = delete;
  ~Connectivity() = default;

  /// Applies the map's latest changes to the copy. Returns false if it takes a new copy instead.
  [[nodiscard]] bool catch_up(const PreparedMap& map);

  [[nodiscard]] bool has_path(Query query);
  [[nodiscard]] bool has_path_with(std::span<const Point> walls, Query query);
  /// Returns the open cell nearest to `cell`, of those to which a path leads if `from` is given.
  [[nodiscard]] std::optional<Point> nearest_open(Point cell, std::optional<Point> from);

 private:
  /// This is a greedy search from one end of a query towards the other.
  struct Flood {
    Flow flow;
    BitMatrix is_reached;
    std::vector<PackedPoint> reached;
    HeapQueue open;
  };

  [[nodiscard]] bool regions_are_exact() const {
    return graph_.is_regular() && !has_slope_limit(graph_.rules());
  }
  [[nodiscard]] bool floods_meet(Query query);

  Grid grid_;
  MoveGraph graph_;
  LiveRegions regions_;
  std::uint64_t changes_seen_;
  std::array<Flood, 2> floods_;
};

}  // namespace gridpath
