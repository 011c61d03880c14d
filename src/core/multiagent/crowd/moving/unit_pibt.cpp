#include "multiagent/crowd/moving/unit_pibt.hpp"

#include <algorithm>
#include <utility>

#include "support/sort.hpp"

namespace gridpath::multiagent {

void UnitPibt::decide(UnitId unit) {
  if (!has_decided(unit)) {
    choose(unit, nobody, 0);
  }
}

bool UnitPibt::make_room(UnitId unit) { return push_aside(unit, traffic_->next(unit), true, 0); }

std::span<Point> UnitPibt::rank(UnitId unit, UnitId pusher, bool, RankedCells& ranked) {
  constexpr double tie_break = 1e-5;
  Candidates candidates = wants_->candidates_of(unit, pusher != nobody);
  for (auto& [to, loss] : candidates.all()) {
    if (pusher != nobody && leads(pusher, at(unit), to)) {
      loss += loss > tie_break ? wants_->penalty_for_staying_in_way() : 4 * tie_break;
    }
    if (const UnitId other = in_the_way(unit, to); other != nobody) {
      loss += goal_of(other) == at(other) ? 2 * tie_break : tie_break;
    }
    loss += tie_break * random_->fraction();
  }
  // A large cost can round the random tie-break away, so coordinates settle ties on all platforms.
  sort_range(candidates.all(), [](const auto& one, const auto& other) {
    return one.loss != other.loss
               ? one.loss < other.loss
               : std::pair(one.to.y, one.to.x) < std::pair(other.to.y, other.to.x);
  });
  std::ranges::transform(candidates.all(), ranked.cells.begin(), &Candidates::Candidate::to);
  return std::span(ranked.cells).first(candidates.all().size());
}

}  // namespace gridpath::multiagent
