#pragma once

#include <cstdint>

#include "search/length.hpp"

namespace gridpath::hub {

/// A corner that one end of a query reaches.
struct Anchor {
  /// From that end.
  Length distance;
  /// The jump point at which the route to it begins.
  PackedPoint jump_point;
  /// The place of the corner's label, or, before a climb, its rank.
  std::uint32_t note;
};

}  // namespace gridpath::hub
