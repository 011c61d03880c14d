#include "multiagent/crowd/routing/lookout.hpp"

#include <algorithm>
#include <iterator>
#include <string_view>

#include "gridpath/error.hpp"
#include "multiagent/crowd/routing/catalog_router.hpp"
#include "multiagent/crowd/routing/dstar_router.hpp"
#include "support/message.hpp"

namespace gridpath::world {
namespace {

std::unique_ptr<Router> router_for(const CrowdSettings& settings, const Grid& map, Rules rules) {
  constexpr std::string_view repair_with = "repair:algorithm=";
  const std::string& name = settings.planner;
  if (name == "dstar") {
    return make_dstar_router(map, rules);
  }
  if (name == "reserve" || name == "repair") {
    return make_catalog_router(name == "repair" ? "astar" : "auto", rules, settings.spell);
  }
  if (name.starts_with(repair_with)) {
    return make_catalog_router(name.substr(repair_with.size()), rules, settings.spell);
  }
  throw Error(concat("unknown planner ", quote(name),
                     "; the known ones are reserve, repair, repair:algorithm=NAME and dstar"));
}

}  // namespace

Lookout::Lookout(const Situation& situation, const CrowdSettings& settings)
    : situation_(&situation),
      map_(situation.ground.now().grid()),
      router_(router_for(settings, map_, situation.rules)) {
  constexpr std::size_t usual_room = 256;
  for (std::vector<CellIndex>* const cells : {&view_.flipped, &shown_.flipped, &scratch_}) {
    cells->reserve(usual_room);
  }
  differences_.reserve(usual_room);
}

void Lookout::start(const Unit& unit, Query query, bool sees_units) {
  const Terrain& terrain = situation_->ground.now();
  look(unit, query.start, sees_units);
  find_differences(shown_);
  for (const Point cell : differences_) {
    const bool is_flipped = std::ranges::binary_search(view_.flipped, map_.extent().index_of(cell));
    const double cost = terrain.is_barred(cell) != is_flipped ? wall : terrain.grid().cost(cell);
    if (cost != map_.cost(cell)) {
      map_.set_cost(cell, cost);
      router_->update(map_, cell);
    }
  }
  shown_ = view_;
  if (router_->mends()) {
    last_seen_.resize(situation_->units.size());
    find_differences(last_seen_[unit.id]);
    last_seen_[unit.id] = view_;
  }
  router_->start(unit, query, differences_);
}

void Lookout::show_first_cost(Point cell, double cost) {
  map_.set_cost(cell, cost);
  router_->update(map_, cell);
}

void Lookout::look(const Unit& unit, Point start, bool sees_units) {
  const Terrain& terrain = situation_->ground.now();
  const Area own = unit.area_at(start);
  view_.changes = terrain.changes().count();
  view_.flipped.clear();
  const auto flip_where = [&](Area area, auto test) {
    for_each_point(area, [&](Point cell) {
      if (test(cell)) {
        view_.flipped.push_back(map_.extent().index_of(cell));
      }
    });
  };
  flip_where(own, [&](Point cell) { return terrain.is_barred(cell); });
  for (const Unit& other : sees_units ? std::span(situation_->units) : std::span<const Unit>()) {
    if (other.exists() && other.id != unit.id) {
      flip_where(other.area(),
                 [&](Point cell) { return !own.contains(cell) && !terrain.is_barred(cell); });
    }
  }
  std::ranges::sort(view_.flipped);
}

void Lookout::find_differences(const View& earlier) {
  scratch_.clear();
  differences_.clear();
  const auto add = [this](Point cell) { differences_.push_back(cell); };
  std::ranges::set_symmetric_difference(earlier.flipped, view_.flipped,
                                        std::back_inserter(scratch_));
  for (const CellIndex cell : scratch_) {
    add(map_.extent().point_at(cell));
  }
  situation_->ground.now().changes().for_each_since(earlier.changes, add);
}

Status Lookout::advance(Allowance& allowance) {
  Status status = Status::searching;
  do {
    const std::uint64_t slice = allowance.at_once();
    std::uint64_t left = slice;
    status = router_->advance(left);
    allowance.spend(slice - left);
    if (status == Status::searching && left > 0 && !allowance.spend_on_upkeep(slice)) {
      break;
    }
  } while (status == Status::searching && !allowance.is_spent());
  return status;
}

}  // namespace gridpath::world
