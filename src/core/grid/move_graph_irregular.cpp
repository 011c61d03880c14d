// This file holds the part of `MoveGraph` for links, for cells that are not square, for edges that
// meet, and for leaving a wall.

#include <cmath>

#include "grid/move_graph.hpp"

namespace gridpath {

void MoveGraph::read_all_links() {
  cell_links_ = PageArray<CellLinks>(moves_.size());
  if (!lattice_.is_flat_square()) {
    for_each_point(extent(), [this](Point cell) {
      if (!lattice_.extra_headings(cell).empty()) {
        cell_links_[extent().index_of(cell)].has_extra_steps = has_extra_steps_ = true;
      }
    });
  }
  if (links_) {
    LinkTable::of(*links_).for_each([this](const LinkTable::Entry& link) {
      require_valid({link.cell, link.other, link.cost}, extent());
      note_link(link);
    });
  }
}

void MoveGraph::read_links(Area area) {
  const LinkTable& table = LinkTable::of(*links_);
  portals_.remove_from(area);
  for_each_point(area, [&](Point cell) {
    CellLinks& own = cell_links_[extent().index_of(cell)];
    own = {.has_extra_steps =
               !lattice_.extra_headings(cell).empty() ||
               std::ranges::any_of(table.at(cell, Flow::to),
                                   [](const LinkTable::Entry& link) { return link.cost < wall; })};
    for (const LinkTable::Entry& link : table.at(cell, Flow::from)) {
      note_link(link);
      offer_portal(link);
    }
  });
}

void MoveGraph::note_link(const LinkTable::Entry& link) {
  CellLinks& own = cell_links_[extent().index_of(link.cell)];
  if (const std::optional<Direction> heading = lattice_.heading_between(link.cell, link.other)) {
    own.replaced.add(*heading);
    if (link.cost == wall) {
      own.forbidden.add(*heading);
    }
  }
  if (link.cost < wall) {
    dearest_link_ = std::max(dearest_link_, link.cost);
    own.has_extra_steps = has_extra_steps_ = true;
    cell_links_[extent().index_of(link.other)].has_extra_steps = true;
  }
}

void MoveGraph::offer_portal(const LinkTable::Entry& link) {
  if (const double rate = link.cost / lattice_.distance(link.cell, link.other);
      rate < cheapest_cost()) {
    portals_.add({link.cell, link.other, link.cost, rate});
  }
}

void MoveGraph::list_portals() {
  portals_ = {};
  if (links_) {
    LinkTable::of(*links_).for_each([this](const LinkTable::Entry& link) { offer_portal(link); });
  }
}

void MoveGraph::apply_links(Area area) {
  const auto recheck = [this](std::optional<Point> from, Direction heading) {
    if (from && lattice_.headings().has(heading) && !lattice_.extra_headings(*from).has(heading)) {
      if (const std::optional<Point> to = lattice_.neighbour(*from, heading);
          to && !allows(*from, *to, heading)) {
        const Direction direction = direction_of(*to - *from);
        moves_[extent().index_of(*from)].remove(direction);
        arrivals_[extent().index_of(*to)].remove(opposite(direction));
      }
    }
  };
  // A step into the area, and either way round it, begins at most one cell outside.
  for_each_point(area.grown(1, 1, extent()), [&](Point cell) {
    const CellLinks own = cell_links_[extent().index_of(cell)];
    for (const Direction heading : own.replaced) {
      recheck(cell, heading);
    }
    for (const Direction heading :
         lattice_.is_square() ? own.forbidden& straight_directions : DirectionSet()) {
      // The fence is the first half of a way round two diagonals, and the second half of two more.
      recheck(cell, veer_left(heading));
      recheck(cell, veer_right(heading));
      recheck(lattice_.neighbour(cell, turned(heading, 1)), veer_left(heading));
      recheck(lattice_.neighbour(cell, turned(heading, 3)), veer_right(heading));
    }
  });
}

bool MoveGraph::is_fenced(Point from, Direction heading) const {
  return links_ && cell_links_[extent().index_of(from)].forbidden.has(heading);
}

template <class IsFree>
bool MoveGraph::may_pass(Point from, Point to, Direction heading, IsFree is_free) const {
  if (surface_ && surface_->is_too_steep(extent().index_of(from), extent().index_of(to), heading,
                                         lattice_.is_corner_step(heading))) {
    return false;
  }
  if (!lattice_.is_corner_step(heading) || rules_.corners == Corners::allow) {
    return true;
  }
  const auto has_way = [&](Direction first, Direction second) {
    const std::optional<Point> side = lattice_.neighbour(from, first);
    return side && is_free(*side) && !is_fenced(from, first) && !is_fenced(*side, second);
  };
  const bool has_left = has_way(veer_left(heading), veer_right(heading));
  const bool has_right = has_way(veer_right(heading), veer_left(heading));
  return rules_.corners == Corners::one ? has_left || has_right : has_left && has_right;
}

bool MoveGraph::allows(Point from, Point to, Direction heading) const {
  return open_.test(from) && open_.test(to) &&
         (!links_ || !cell_links_[extent().index_of(from)].replaced.has(heading)) &&
         may_pass(from, to, heading, [this](Point side) { return open_.test(side); });
}

double MoveGraph::lattice_step_cost(Point from, Point to, Direction heading) const {
  const auto cost_at = [this](Point cell) {
    return has_costs() && open_.test(cell) ? costs_[extent().index_of(cell)] : 1;
  };
  const bool is_corner_step = lattice_.is_corner_step(heading);
  double sides = 0;
  int cells = 2;
  if (rules_.step_cost == StepCost::touched && is_corner_step) {
    for (const Direction aside : {veer_left(heading), veer_right(heading)}) {
      if (const std::optional<Point> side = lattice_.neighbour(from, aside);
          side && open_.test(*side)) {
        sides += cost_at(*side);
        ++cells;
      }
    }
  }
  const double terrain =
      pays_ == StepCost::enter ? cost_at(to) : ((cost_at(from) + cost_at(to)) + sides) / cells;
  return surface_
             ? surface_->cost_if_unknown_is_level(extent().index_of(from), extent().index_of(to),
                                                  heading, is_corner_step, terrain)
             : terrain * lattice_.length(heading);
}

std::optional<Step> MoveGraph::extra_step(Point at, Direction heading, Flow flow) const {
  const std::optional<Point> other = lattice_.neighbour(at, heading);
  if (!other) {
    return std::nullopt;
  }
  const auto [from, to] = flow == Flow::from ? std::pair(at, *other) : std::pair(*other, at);
  const Direction travel = flow == Flow::from ? heading : opposite(heading);
  return allows(from, to, travel)
             ? std::optional(Step{*other, lattice_step_cost(from, to, travel), heading})
             : std::nullopt;
}

std::optional<Step> MoveGraph::step_between(Point from, Point to) const {
  const CellIndex cell = extent().index_of(from);
  if (const Direction direction = direction_of(to - from);
      to - from == step(direction) && moves(cell).has(direction)) {
    return Step{to, exact_step_cost(from, to), lattice_.heading_of(from, direction)};
  }
  if (!has_extra_steps(cell) || !open_.test(from) || !open_.test(to)) {
    return std::nullopt;
  }
  if (const double cost = links_ ? links_->cost(from, to).value_or(wall) : wall; cost < wall) {
    return Step{to, cost, std::nullopt};
  }
  const std::optional<Direction> heading = lattice_.heading_between(from, to);
  return heading ? extra_step(from, *heading, Flow::from) : std::nullopt;
}

std::optional<Step> MoveGraph::step_from_wall(Point from, Direction heading) const {
  const std::optional<Point> to = lattice_.neighbour(from, heading);
  const bool is_legal = to && extent().contains(*to + (Point{1, 1} * (rules_.unit_size - 1))) &&
                        !is_fenced(from, heading) &&
                        may_pass(from, *to, heading, [](Point) { return true; });
  return is_legal ? std::optional(Step{*to, lattice_step_cost(from, *to, heading), heading})
                  : std::nullopt;
}

}  // namespace gridpath
