#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "gridpath/engine/prepared_map.hpp"

namespace gridpath {

/// One search's copy of a shared map, for queries that the shared index cannot answer: other units'
/// cells are walls on it, and "auto" may pick another algorithm.
class OwnMap {
 public:
  /// The shared map as it is now, with these walls.
  const PreparedMap& follow(const PreparedMap& shared, std::vector<Point> barred, bool is_partial);
  /// With the same walls as before.
  void catch_up(const PreparedMap& shared) { change(shared, {}); }

 private:
  void copy(const PreparedMap& shared, bool is_partial);
  void change(const PreparedMap& shared, std::span<const Point> rebarred);

  std::unique_ptr<PreparedMap> map_;
  /// In reading order.
  std::vector<Point> barred_;
  std::uint64_t changes_seen_ = 0;
};

}  // namespace gridpath
