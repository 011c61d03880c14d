#include "search/successor_table.hpp"

namespace gridpath {
namespace {

constexpr DirectionSet all_but_back(Direction taken, DirectionSet) {
  return ~DirectionSet::of(opposite(taken));
}

/// Returns the directions that jump point search's pruning keeps after the step `taken`, with 8
/// moves. `moves_before` holds the legal moves of the cell that the step left. A 45-degree turn is
/// kept after a diagonal, and turns of 45 and 90 degrees to a side where that cell could not turn
/// by 45 (a forced neighbour).
constexpr DirectionSet canonical_with_eight(Direction taken, DirectionSet moves_before) {
  DirectionSet kept = DirectionSet::of(taken);
  for (const auto veer : {veer_left, veer_right}) {
    const bool forced = !moves_before.has(veer(taken));
    if (forced || is_diagonal(taken)) {
      kept.add(veer(taken));
    }
    if (forced) {
      kept.add(veer(veer(taken)));
    }
  }
  return kept;
}

constexpr DirectionSet canonical_with_four(Direction taken, DirectionSet moves_before) {
  const DirectionSet sideways = DirectionSet::of(turned(taken, 1), turned(taken, 3));
  const bool vertical = taken == north || taken == south;
  return DirectionSet::of(taken) | (vertical ? sideways : sideways & ~moves_before);
}

}  // namespace

constexpr SuccessorTable::SuccessorTable(Rule rule) {
  for (std::size_t bits = 0; bits < sets_.size(); ++bits) {
    for (const Direction taken : all_directions) {
      sets_[bits][taken] = rule(taken, {static_cast<std::uint8_t>(bits)});
    }
  }
}

const SuccessorTable& SuccessorTable::onward() {
  static constexpr SuccessorTable table(all_but_back);
  return table;
}

const SuccessorTable& SuccessorTable::canonical(Moves moves) {
  static constexpr SuccessorTable four(canonical_with_four);
  static constexpr SuccessorTable eight(canonical_with_eight);
  return moves == Moves::four ? four : eight;
}

}  // namespace gridpath
