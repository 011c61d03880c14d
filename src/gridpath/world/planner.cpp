#include "gridpath/world/planner.hpp"

#include <fmt/format.h>

#include <string_view>

#include "gridpath/error.hpp"
#include "gridpath/files/text.hpp"
#include "gridpath/world/joint_planner.hpp"
#include "gridpath/world/repair/catalog_router.hpp"
#include "gridpath/world/repair/dstar_router.hpp"
#include "gridpath/world/repair/repair_planner.hpp"
#include "gridpath/world/reserve/reserve_planner.hpp"

namespace gridpath {

std::unique_ptr<Planner> make_planner(const PlannerSettings& settings, const World& world,
                                      Situation& situation) {
  constexpr std::string_view repair_with = "repair:algorithm=";
  const std::string& name = settings.name;
  if (name == "reserve") {
    return suits_joint_planner(world, settings) ? make_joint_planner(world, situation, settings)
                                                : make_reserve_planner(world, situation, settings);
  }
  if (name == "dstar") {
    return make_repair_planner(situation, make_dstar_router(world), settings.seed);
  }
  if (name == "repair" || name.starts_with(repair_with)) {
    const std::string algorithm = name == "repair" ? "astar" : name.substr(repair_with.size());
    return make_repair_planner(
        situation, make_catalog_router(world, algorithm, settings.budget != Solver::unlimited),
        settings.seed);
  }
  throw Error(
      fmt::format("unknown planner {}; the known ones are reserve, repair, "
                  "repair:algorithm=NAME and dstar",
                  quote(name)));
}

void require_planner(const std::string& name, const World& world) {
  Situation situation = opening_situation(world, [] { return true; });
  static_cast<void>(make_planner({name}, world, situation));
}

}  // namespace gridpath
