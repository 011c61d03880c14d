#pragma once

#include <array>
#include <memory>
#include <tuple>

#include "grid/lattice.hpp"
#include "grid/link_table.hpp"
#include "gridpath/error.hpp"
#include "support/random.hpp"

namespace gridpath {

/// Returns a random fence, one-way step, step with its own cost, or portal. On a tiny map its two
/// cells may be the same.
inline Link random_link(const Lattice& lattice, Random& random) {
  const auto any_cell = [&] {
    const int x = random.below(lattice.extent().width);
    return Point{x, random.below(lattice.extent().height)};
  };
  constexpr std::array costs{0.0, 0.0, 0.125, 1.0, 3.7, 250.0};
  Link link{any_cell(), any_cell(), costs[random.below(costs.size())], random.chance(0.5)};
  if (random.chance(0.75)) {
    link.to =
        lattice.neighbour(link.from, static_cast<Direction>(random.below(8))).value_or(link.to);
    link.cost = random.chance(0.7) ? wall : link.cost;
  }
  return link;
}

/// Gives the rules oblong cells, or rows in degrees, and takes away what does not go with those.
inline void add_true_lengths(Rules& rules, Random& random) {
  if (rules.topology != Topology::square) {
    return;
  }
  rules.radius = 0;
  rules.clearance = {};
  rules.diagonal_cost = Rules().diagonal_cost;
  rules.aspect = std::array{0.6, 1.0, 2.5}[random.below(3)];
  if (random.chance(0.6) && (rules.wrap == Wrap::none || rules.wrap == Wrap::x)) {
    rules.latitudes = {.north = 1.0 * random.between(0, 55), .south = -1.0 * random.between(1, 55)};
  }
}

/// Gives the rules a random topology, wrapping and links, or at least one of the three. Returns the
/// links to which the rules now point, or null.
inline std::shared_ptr<const Links> make_irregular(Rules& rules, Extent map, Random& random) {
  rules.unit_size = 1;
  rules.topology =
      random.chance(0.5) ? Topology::square : static_cast<Topology>(1 + random.below(8));
  rules.wrap = random.chance(0.5) ? Wrap::none : static_cast<Wrap>(1 + random.below(3));
  try {
    std::ignore = Lattice(map, rules);
  } catch (const Error&) {
    rules.wrap = Wrap::none;
  }
  if (!is_regular(rules)) {
    rules.radius = 0;
    rules.clearance = {};
    rules.diagonal_cost = random.chance(0.2) ? 1.25 : rules.diagonal_cost;
    if (random.chance(0.5)) {
      return nullptr;
    }
  }
  auto links = std::make_shared<const Links>();
  rules.links = links.get();
  const std::size_t most = random.chance(0.6) ? 8 : map.cell_count() / 2;
  for (std::size_t left = random.below(most + 1); left > 0; --left) {
    if (const Link link = random_link(Lattice(map, rules), random); link.from != link.to) {
      LinkTable::owned_by(*links).change({&link, 1}, false);
    }
  }
  return links;
}

}  // namespace gridpath
