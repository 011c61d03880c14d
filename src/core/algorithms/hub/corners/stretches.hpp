#pragma once

#include <cstdint>
#include <vector>

#include "algorithms/hub/corners/hierarchy.hpp"
#include "grid/path.hpp"

namespace gridpath::hub {

/// A stretch is the turning points along one arc, with both ends. It is stored as this header and
/// then the points, each in a word. A *fork* has no legs, and then the places of two stretches: one
/// to take backward and one to take forward.
struct StretchHeader {
  std::uint32_t legs : 26;
  std::uint32_t first_direction : 3;
  std::uint32_t last_direction : 3;
};

/// Unpacks arcs into stretches, each when it is first asked for.
class StretchWriter {
 public:
  /// At both ends of the words, so that a vector load may run past a stretch. No stretch is at 0.
  static constexpr std::size_t padding = 16;

  /// Arcs of more than `most_hops` become forks, which are smaller and slower.
  StretchWriter(const Hierarchy& hierarchy, std::uint32_t most_hops);

  /// At most this many are taken by an arc's stretch.
  [[nodiscard]] static std::size_t words_for(const Arc& arc, std::uint32_t most_hops) {
    return arc.hops > most_hops ? 3 : (2 * arc.hops) + 2;
  }

  /// Where the stretch of one of a corner's upward arcs is.
  [[nodiscard]] std::uint32_t place_of(Node tail, std::size_t arc);

  [[nodiscard]] PageArray<std::uint32_t> finish() &&;

 private:
  [[nodiscard]] std::size_t arc_between(Node lower, Node higher) const;
  void unpack(Node from, Node to);
  void add_direct(Point to);

  const Hierarchy* hierarchy_;
  std::uint32_t most_hops_;
  std::vector<std::vector<std::uint32_t>> places_;
  std::vector<std::uint32_t> words_;
  Path turns_;
};

}  // namespace gridpath::hub
