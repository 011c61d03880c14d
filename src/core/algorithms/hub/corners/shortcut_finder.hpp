#pragma once

#include <utility>
#include <vector>

#include "algorithms/hub/corners/corner_graph.hpp"

namespace gridpath::hub {

/// An edge that takes the place of two, when the corner between them is removed.
struct Shortcut {
  Node tail;
  Arc arc;
};

/// Works out what removing a corner would take. One thread's scratch memory.
class ShortcutFinder {
 public:
  /// No route through a corner that is `leaving` can stand in for a shortcut.
  ShortcutFinder(const std::vector<Arcs>& arcs, const std::vector<std::uint8_t>& leaving);

  /// A shortcut for each pair of neighbours that has no other route as short. The search for one
  /// expands at most `effort` corners; less gives needless shortcuts, never too few. For a guess,
  /// only one in `stride` of the neighbours is taken.
  [[nodiscard]] const std::vector<Shortcut>& shortcuts_for(Node middle, int effort,
                                                           std::size_t stride = 1);

 private:
  void spread(Node source, Node avoided, Length radius, int effort);
  void relax(Node tail, Node avoided, Length radius, std::size_t effort);
  [[nodiscard]] bool has_witness(Node target, Length length) const;

  const std::vector<Arcs>* arcs_;
  const std::vector<std::uint8_t>* leaving_;
  std::vector<Length> distance_;
  std::vector<Node> reached_;
  /// As many of the nearest open corners as may still be expanded, with the nearest last.
  std::vector<std::pair<Length, Node>> nearest_;
  Arcs by_length_;
  std::vector<Shortcut> shortcuts_;
};

}  // namespace gridpath::hub
