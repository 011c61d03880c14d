#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "api/prepared_map.hpp"

namespace gridpath {

/// One search's copy of a shared map, on which other units' cells are walls.
class OccupiedMap {
 public:
  /// It is prepared for this algorithm, or for the shared map's if the name is empty.
  explicit OccupiedMap(std::string_view algorithm = {}) : algorithm_(algorithm) {}

  /// Whether there is a copy, and it has other walls than these.
  [[nodiscard]] bool has_other_walls(std::vector<Point> barred) const;
  /// The shared map as it is now, with these walls.
  const PreparedMap& follow(const PreparedMap& shared, std::vector<Point> barred);
  /// With the same walls as before.
  void catch_up(const PreparedMap& shared) { change(shared, {}); }

 private:
  void copy(const PreparedMap& shared);
  void change(const PreparedMap& shared, std::span<const Point> rebarred);

  std::string_view algorithm_;
  std::unique_ptr<PreparedMap> map_;
  /// In reading order.
  std::vector<Point> barred_;
  std::uint64_t changes_seen_ = 0;
};

}  // namespace gridpath
