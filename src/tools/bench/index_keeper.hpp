#pragma once

#include <cstddef>
#include <optional>

#include "formats/patch_script.hpp"
#include "grid/grid.hpp"
#include "search/index.hpp"
#include "support/clock.hpp"

namespace gridpath {

/// Keeps an index in step with the map of a dynamic scenario, and times that.
class IndexKeeper {
 public:
  IndexKeeper(Index& index, const Grid& first, const PatchScript* script, Clock clock)
      : index_(&index), map_(first, script), clock_(clock) {}

  [[nodiscard]] const PatchedGrid& map() const { return map_; }

  /// For a new pass.
  void rewind();
  /// Returns the time that the index took, or nothing for a map that never changes.
  [[nodiscard]] std::optional<Nanoseconds> advance_to(std::size_t row);

 private:
  Index* index_;
  PatchedGrid map_;
  Clock clock_;
};

}  // namespace gridpath
