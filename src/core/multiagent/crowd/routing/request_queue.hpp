#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "multiagent/crowd/state/crowd_state.hpp"

namespace gridpath::multiagent {

/// This lists the units that have asked for a route, in the order in which they are served: urgent
/// ones first, by priority, and then by the time that they have waited.
class RequestQueue {
 public:
  struct Entry {
    UnitId unit = nobody;
    /// If the unit should share a search with others that have its goal, they all stand here.
    std::optional<Area> sharers;
    /// Units with the same goal, kind and size have the same number here.
    std::uint64_t journey = 0;
    std::tuple<int, std::int64_t, Tick, int, std::uint64_t, int, UnitId> rank;
  };

  /// Returns the requests that are open now. The list is valid until the next call.
  [[nodiscard]] std::span<const Entry> collect(const CrowdState& crowd);

 private:
  std::vector<Entry> entries_;
};

}  // namespace gridpath::multiagent
