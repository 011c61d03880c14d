#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gridpath/basics.hpp"

namespace gridpath {

/// A link sets the step from one cell to another, in place of the step that the map would have.
struct Link {
  Point from;
  Point to;
  /// `wall` forbids the step. A number, from 0 to a thousand million, is the step's whole cost, and
  /// between cells that are not neighbours it makes a portal.
  double cost = wall;
  /// If this is true, the link sets the step back too.
  bool both = false;

  friend constexpr bool operator==(Link, Link) = default;
};

class LinkTable;

/// This holds a map's links, for `Rules::links`. It never changes, and its copies share the links.
class Links {
 public:
  /// A map has at most this many links, of which one that sets both steps counts as two.
  static constexpr std::size_t most = 20'000'000;

  /// Throws an `Error` if a link has a bad cost, joins a cell to itself or names a cell that no map
  /// has, if two links give one step different costs, or if there are more than `most`.
  explicit Links(std::span<const Link> links = {});

  /// Returns the number of steps that the links set.
  [[nodiscard]] std::size_t size() const;
  /// Returns a link for each step that is set, sorted by their cells row by row.
  [[nodiscard]] std::vector<Link> all() const;
  /// Returns the cost that a link gives this step, or nothing if none does.
  [[nodiscard]] std::optional<double> cost(Point from, Point to) const;
  /// Returns a number below 2^53 that depends on every link but not on their order, and is never 0.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  friend class LinkTable;
  std::shared_ptr<LinkTable> table_;
};

}  // namespace gridpath
