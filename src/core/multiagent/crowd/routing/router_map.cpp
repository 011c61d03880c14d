#include "multiagent/crowd/routing/router_map.hpp"

#include <algorithm>
#include <iterator>
#include <string_view>

#include "gridpath/error.hpp"
#include "support/message.hpp"
#include "support/sort.hpp"

namespace gridpath::multiagent {
namespace {

std::unique_ptr<Router> router_for(const CrowdState& crowd, const CrowdSettings& settings,
                                   const RouterGrids& grids) {
  constexpr std::string_view repair_with = "repair:algorithm=";
  const std::string_view name = settings.planner;
  if (name == "traffic") {
    return make_traffic_router(crowd);
  }
  if (name == "dstar") {
    return make_dstar_router(grids, crowd.rules);
  }
  if (name == "reserve" || name == "repair") {
    return make_catalog_router(grids, name == "repair" ? "astar" : "auto", crowd.rules,
                               settings.spell);
  }
  if (name.starts_with(repair_with)) {
    return make_catalog_router(grids, name.substr(repair_with.size()), crowd.rules, settings.spell);
  }
  throw Error(
      concat("unknown planner ", quote(name),
             "; the known ones are reserve, traffic, repair, repair:algorithm=NAME and dstar"));
}

}  // namespace

RouterMap::RouterMap(const CrowdState& crowd, const CrowdSettings& settings, UnitKind kind,
                     const Grid& map)
    : crowd_(&crowd), kind_(kind), grids_{map, map}, router_(router_for(crowd, settings, grids_)) {
  constexpr std::size_t usual_room = 256;
  for (std::vector<CellIndex>* const cells : {&view_.flipped, &shown_.flipped, &scratch_}) {
    cells->reserve(usual_room);
  }
  differences_.reserve(usual_room);
}

void RouterMap::expect_cost(double cost) {
  shared_.reset();
  grids_.among_units.expect_cost(cost);
  grids_.without_units.expect_cost(cost);
  router_->expect_cost(cost);
}

void RouterMap::expect_many_searches() {
  shared_.reset();
  router_->expect_many_searches();
}

void RouterMap::start(const Unit& unit, Query query, bool sees_units) {
  show(unit, query.start, sees_units);
  if (router_->repairs()) {
    last_seen_.resize(crowd_->units.size());
    find_differences(last_seen_[unit.id]);
    last_seen_[unit.id] = view_;
  }
  sharer_ = nobody;
  prefix_.clear();
  router_->start(unit, query, differences_);
}

bool RouterMap::has_shared_search(const Unit& unit) const {
  return shared_ && shared_->goal() == unit.aim() && shared_size_ == unit.traits.size;
}

void RouterMap::start_shared(const Unit& unit, Query query, Area starts) {
  const MoveGraph* const graph = router_->graph_to_share(unit.traits.size);
  if (graph == nullptr || !SharedSearch::suits(*graph)) {
    start(unit, query, false);
    return;
  }
  // A search that began after the unit asked is good enough, even if the map has changed since.
  // Otherwise a map that changes in every tick would leave nothing to share.
  if (!has_shared_search(unit) || unit.request.since > shared_at_ ||
      !graph->open().test(query.start) || !graph->open().test(query.goal)) {
    show(unit, query.start, false);
    shared_at_ = crowd_->tick;
  }
  if (!graph->open().test(unit.aim()) || !graph->open().test(query.goal)) {
    start(unit, query, false);
    return;
  }
  if (!shared_ || !has_shared_search(unit)) {
    if (!shared_ || &shared_->graph() != graph) {
      shared_.emplace(*graph);
    }
    shared_->begin(unit.aim(), starts);
    shared_size_ = unit.traits.size;
  }
  shared_->ask(query.start);
  sharer_ = unit.id;
  query_ = query;
}

/// Brings the router's grids up to date with what this unit sees.
void RouterMap::show(const Unit& unit, Point start, bool sees_units) {
  const MapState& map = crowd_->map.now();
  take_view(unit, start, sees_units);
  find_differences(shown_);
  for (const Point cell : differences_) {
    const bool is_flipped = std::ranges::binary_search(view_.flipped, map.extent().index_of(cell));
    const double ground = map.grid(kind_).cost(cell);
    const double cost = map.is_barred(cell) != is_flipped ? wall : ground;
    const bool is_terrain =
        ground != grids_.without_units.cost(cell) || crowd_->rules.links != nullptr;
    if (is_terrain) {
      grids_.without_units.set_cost(cell, ground);
    }
    if (is_terrain || cost != grids_.among_units.cost(cell)) {
      grids_.among_units.set_cost(cell, cost);
      router_->update(cell, is_terrain);
      if (shared_) {
        shared_->forget();
      }
    }
  }
  shown_ = view_;
}

void RouterMap::take_view(const Unit& unit, Point start, bool sees_units) {
  const MapState& map = crowd_->map.now();
  const Area own = unit.area_at(start);
  view_.changes = map.changes().count();
  view_.flipped.clear();
  const auto flip_where = [&](Area area, auto test) {
    for_each_point(area, [&](Point cell) {
      if (test(cell)) {
        view_.flipped.push_back(map.extent().index_of(cell));
      }
    });
  };
  flip_where(own, [&](Point cell) { return map.is_barred(cell); });
  for (const Unit& other : sees_units ? std::span(crowd_->units) : std::span<const Unit>()) {
    if (other.exists() && other.id != unit.id) {
      flip_where(other.area(),
                 [&](Point cell) { return !own.contains(cell) && !map.is_barred(cell); });
    }
  }
  sort_range(view_.flipped);
}

void RouterMap::find_differences(const View& earlier) {
  scratch_.clear();
  differences_.clear();
  const auto add = [this](Point cell) { differences_.push_back(cell); };
  std::ranges::set_symmetric_difference(earlier.flipped, view_.flipped,
                                        std::back_inserter(scratch_));
  for (const CellIndex cell : scratch_) {
    add(crowd_->map.extent().point_at(cell));
  }
  crowd_->map.now().changes().for_each_since(earlier.changes, add);
}

Status RouterMap::advance(TickBudget& budget) {
  Status status = Status::searching;
  do {
    const std::uint64_t slice = budget.at_once();
    std::uint64_t left = slice;
    status = advance_slice(left);
    budget.spend(slice - left);
    if (status == Status::searching && left > 0 && !budget.spend_on_upkeep(slice)) {
      break;
    }
  } while (status == Status::searching && !budget.is_spent());
  return status;
}

Status RouterMap::advance_slice(std::uint64_t& budget) {
  if (sharer_ != nobody && shared_) {
    const Status status = shared_->advance(budget);
    if (status == Status::searching) {
      return status;
    }
    const Unit& unit = crowd_->units[std::exchange(sharer_, nobody)];
    prefix_.clear();
    if (status == Status::found) {
      // The unit leaves the shared path early enough that it need not turn back to its own cell.
      const int apart = longer_side(query_.goal - unit.aim());
      shared_->write_path(apart == 0 ? 0 : (2 * apart) + 1, prefix_);
      query_.start = prefix_.back();
      prefix_.pop_back();
    }
    router_->start(unit, query_, {});
  }
  return router_->advance(budget);
}

void RouterMap::write(Route& route) {
  router_->write(route);
  for (const Point cell : prefix_ | std::views::reverse) {
    route.prepend(cell);
  }
}

void RouterMap::archive(Archive& archive, bool is_searching) {
  const Grid& base = crowd_->map.doors_open().grid(kind_);
  archive.differences(grids_.among_units, base);
  archive.differences(grids_.without_units, base);
  archive(shown_, last_seen_, shared_size_, shared_at_, sharer_, query_, prefix_);
  router_->archive(archive, is_searching && sharer_ == nobody);
  if (archive.copy(shared_ && shared_->goal())) {
    archive(shared_ ? *shared_ : shared_.emplace(*router_->graph_to_share(shared_size_)));
  }
}

}  // namespace gridpath::multiagent
