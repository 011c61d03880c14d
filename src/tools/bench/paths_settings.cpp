#include "bench/paths_settings.hpp"

#include <cstdint>

#include "gridpath/error.hpp"

namespace gridpath {

PathForm PathsSettings::path_form() const {
  // Every cell is a turning point too, to the checker.
  constexpr std::array forms{PathForm::turns, PathForm::any_angle, PathForm::plane};
  return forms[static_cast<std::size_t>(form)];
}

Promise PathsSettings::full_promise() const {
  const GivenQuality given =
      promise.value_or(bound ? GivenQuality::bounded : GivenQuality::shortest);
  if ((given == GivenQuality::bounded) != bound.has_value()) {
    throw Error(bound ? "--bound is only for --promise bounded"
                      : "--promise bounded needs --bound");
  }
  if (given == GivenQuality::fewest_steps && form != GivenForm::steps) {
    throw Error("--promise fewest_steps is only for --form steps");
  }
  constexpr std::array qualities{Quality::shortest, Quality::bounded, Quality::fewest_steps,
                                 Quality::none};
  Promise full{.quality = qualities[static_cast<std::size_t>(given)],
               .bound = bound.value_or(1),
               .complete = !may_give_up,
               .in_plane = form == GivenForm::plane};
  if (form == GivenForm::any_angle) {  // Only this quality may undercut the shortest grid path.
    full.quality = Quality::any_angle;
    full.bound = given == GivenQuality::none ? unbounded : full.bound;
  }
  return full;
}

void PathsSettings::require_support(Rules rules, const Grid& grid) const {
  if (form != GivenForm::steps && (rules.moves != Moves::eight || rules.turn_cost > 0)) {
    throw Error("segments at any angle need --moves 8, and no --turn-cost");
  }
  if (form != GivenForm::plane) {
    return;
  }
  if (rules.corners != Corners::forbid || adds_costs(rules) || grid.has_costs()) {
    throw Error("--form plane needs --corners forbid, and a map and rules without costs");
  }
  if (2 * std::max(grid.width(), grid.height()) > INT16_MAX) {
    throw Error("the map is too large for --form plane");
  }
}

}  // namespace gridpath
