#pragma once

#include <cstdint>
#include <vector>

#include "gridpath/algorithms/hub/hierarchy.hpp"
#include "gridpath/grid/path.hpp"

namespace gridpath::hub {

/// A stretch is the turning points along one arc, with both ends. It is stored as this header and
/// then the points, each in a word.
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

  explicit StretchWriter(const Hierarchy& hierarchy);

  /// At most this many are taken by an arc's stretch.
  [[nodiscard]] static std::size_t words_for(const Arc& arc) { return (2 * arc.hops) + 2; }

  /// Where the stretch of one of a corner's upward arcs is.
  [[nodiscard]] std::uint32_t place_of(Node tail, std::size_t arc);

  [[nodiscard]] PageArray<std::uint32_t> finish() &&;

 private:
  void unpack(Node from, Node to);
  void add_direct(Point to);

  const Hierarchy* hierarchy_;
  std::vector<std::vector<std::uint32_t>> places_;
  std::vector<std::uint32_t> words_;
  Path turns_;
};

}  // namespace gridpath::hub
