#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "gridpath/basics.hpp"

namespace gridpath {

constexpr auto names_of(Moves) { return std::to_array<std::string_view>({"4", "8"}); }

[[nodiscard]] constexpr int count_of(Moves moves) { return moves == Moves::four ? 4 : 8; }

constexpr auto names_of(Corners) {
  return std::to_array<std::string_view>({"forbid", "one", "allow"});
}

constexpr auto names_of(StepCost) {
  return std::to_array<std::string_view>({"enter", "mean", "touched"});
}

constexpr auto names_of(UnitPays) { return std::to_array<std::string_view>({"corner", "max"}); }

constexpr auto names_of(Anchor) { return std::to_array<std::string_view>({"centre", "corner"}); }

constexpr auto names_of(Walk) {
  return std::to_array<std::string_view>({"none", "tobler", "langmuir"});
}

constexpr auto names_of(Topology) {
  return std::to_array<std::string_view>({"square", "odd-r", "even-r", "odd-q", "even-q",
                                          "staggered-odd-r", "staggered-even-r", "staggered-odd-q",
                                          "staggered-even-q"});
}

constexpr auto names_of(Wrap) { return std::to_array<std::string_view>({"none", "x", "y", "xy"}); }

constexpr bool is_staggered(Topology topology) { return topology >= Topology::staggered_odd_r; }

constexpr bool is_hexagonal(Topology topology) {
  return topology != Topology::square && !is_staggered(topology);
}

/// True if a topology other than `square` shifts rows, and not columns.
constexpr bool shifts_rows(Topology topology) { return (static_cast<int>(topology) - 1) % 4 < 2; }

/// True if a topology other than `square` shifts the odd rows or columns, and not the even ones.
constexpr bool shifts_odd_lines(Topology topology) { return static_cast<int>(topology) % 2 == 1; }

/// True if the cells are squares, no edges meet, and no links are given or expected.
constexpr bool is_regular(Rules rules) {
  return rules.links == nullptr && rules.topology == Topology::square && rules.wrap == Wrap::none;
}

constexpr bool is_in_degrees(Rules rules) { return rules.latitudes.north != rules.latitudes.south; }

/// True if the cells are not equal squares, so that a step's length depends on where it leads.
constexpr bool has_true_lengths(Rules rules) { return rules.aspect != 1 || is_in_degrees(rules); }

/// True if steps take their costs from a `Surface`.
constexpr bool has_surface(Rules rules) {
  return rules.elevation != nullptr || has_true_lengths(rules);
}

inline constexpr double max_wall_distance = 256;
inline constexpr double max_turn_cost = 1e6;

constexpr bool has_diagonal_cost(Rules rules) {
  return rules.moves == Moves::eight && !is_hexagonal(rules.topology) &&
         rules.diagonal_cost != Rules{}.diagonal_cost;
}

/// True if the clearance raises any cost. No free cell is nearer than 1 to a wall.
constexpr bool has_clearance(Rules rules) {
  return rules.clearance.distance > 1 && rules.clearance.cost > 0;
}

/// True if steps need costs of their own under these rules, even if all free cells cost 1.
constexpr bool adds_costs(Rules rules) {
  return has_diagonal_cost(rules) || has_clearance(rules) || rules.turn_cost > 0 ||
         has_surface(rules) || !is_regular(rules);
}

/// True if some steps may be too steep, so that cells of one region need not be joined by a path.
constexpr bool has_slope_limit(Rules rules) {
  return rules.elevation != nullptr && rules.max_slope != MaxSlope{};
}

/// True if the radius makes any free cell a wall. No centre is under half a cell from a wall.
constexpr bool has_radius(Rules rules) { return rules.radius > 0.5; }

/// Returns the most columns or rows from a wall at which the radius or the clearance alters a cell.
constexpr int margin_width(Rules rules) {
  const int whole_cells = static_cast<int>(rules.radius);
  return std::max(rules.radius - whole_cells > 0.5 ? whole_cells + 1 : whole_cells,
                  has_clearance(rules) ? static_cast<int>(rules.clearance.distance) : 0);
}

constexpr bool allows_any_angle(Rules rules) {
  return rules.moves == Moves::eight && rules.corners == Corners::forbid &&
         !has_diagonal_cost(rules) && rules.turn_cost == 0 && !has_surface(rules) &&
         is_regular(rules);
}

/// Throws an `Error` unless the rules allow any-angle paths, which smoothing makes.
void require_smoothable(Rules rules);

/// Says whether a number is a length or a cost, which `--world` converts from world units.
enum class Quantity : std::uint8_t { plain, length, cost };

/// Describes one number in `Rules`. An enum counts as the position of its value among its names.
struct RuleNumber {
  /// Messages call the number by these words, such as "the turn cost".
  std::string_view label;
  double low;
  double high;
  Quantity quantity;
  double (*get)(Rules);
  void (*set)(Rules&, double);
};

/// Describes one member of `Rules`. Its default is the value that it has in `Rules{}`.
struct Rule {
  /// This is the member's name, such as "unit_size", which Python's keywords and JSON's keys share.
  std::string_view name;
  std::string_view help;
  /// Describes the numbers that make up the rule's value: mostly one, but two for such as the
  /// clearance.
  std::vector<RuleNumber> numbers;
  bool is_whole = false;
  // NOLINTBEGIN(readability-redundant-member-init): a row of the table may omit them.
  /// If the rule is an enum, this holds the names of its values in order. Otherwise it is empty.
  std::vector<std::string_view> choices{};
  // NOLINTEND(readability-redundant-member-init)
  /// For a rule that is no enum, the command's help shows this for the value, as in `--radius N`.
  std::string_view placeholder = "N";
  /// Returns false where the rule cannot change any path, as the corner rule cannot with 4 moves.
  /// No algorithm is refused a rule that has no effect.
  bool (*has_effect)(Rules rules, bool map_has_costs) = [](Rules, bool) { return true; };

  /// True if the rule is an array, of heights or of links, which the command reads from a file.
  /// Its one number is the array's hash, or 0 if there is none, and cannot be set.
  bool is_array = false;
  /// If this names a rule, perhaps this very one, then results leave this one out while that rule
  /// is at its default, and giving this one alone is an error.
  std::string_view needs{};  // NOLINT(readability-redundant-member-init): a row may omit it.
  /// True if one number may be given for both of the rule's numbers.
  bool may_give_one = false;

  [[nodiscard]] bool is_default_in(Rules rules) const;
  /// True unless the rule that this one `needs` is at its default.
  [[nodiscard]] bool applies_in(Rules rules) const;
  /// Returns the position in `choices` of the value that this rule, an enum, has in `rules`.
  [[nodiscard]] std::size_t choice_in(Rules rules) const {
    return static_cast<std::size_t>(numbers.front().get(rules));
  }
};

/// Returns the table of rules, which has a row for each member of `Rules`, in their order. The
/// command's flags, the keys of world files, Python's keywords, the JSON of results, the checks of
/// limits and the key of a stored index all follow this table.
[[nodiscard]] std::span<const Rule> rule_table();

/// Holds the hashes of the rules' heights and links. Each is 0 if there are none.
struct ArrayHashes {
  std::uint64_t elevation = 0;
  std::uint64_t links = 0;

  [[nodiscard]] static ArrayHashes of(Rules rules);
  friend bool operator==(ArrayHashes, ArrayHashes) = default;
};

/// Holds rules with its own copies of their heights and links, which share the caller's data.
class OwnedRules {
 public:
  explicit OwnedRules(Rules rules = {});

  [[nodiscard]] const Rules& get() const { return rules_; }

 private:
  std::shared_ptr<const Elevation> elevation_;
  std::shared_ptr<const Links> links_;
  Rules rules_;
};

void require_valid(Rules rules);
void require_unit_size(int size);

}  // namespace gridpath
