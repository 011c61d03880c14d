#include "gridpath/world/reserve/joint_search.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "gridpath/grid/area.hpp"
#include "gridpath/grid/direction.hpp"
#include "gridpath/search/length.hpp"
#include "gridpath/world/reserve/distance_table.hpp"
#include "gridpath/world/task.hpp"

namespace gridpath {
namespace {

std::vector<int> sizes_of_trips(const std::vector<Trip>& trips) {
  std::vector<int> sizes(trips.size());
  std::ranges::transform(trips, sizes.begin(),
                         [](const Trip& trip) { return trip.footing.size(); });
  return sizes;
}

std::vector<std::size_t> longest_first(const std::vector<int>& ticks) {
  std::vector<std::size_t> order(ticks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t unit) { return std::pair(-ticks[unit], unit); });
  return order;
}

}  // namespace

JointSearch::JointSearch(std::vector<Trip> trips, const Timetable& others, Worker& worker,
                         Random& random)
    : trips_(std::move(trips)),
      others_(&others),
      worker_(&worker),
      random_(&random),
      pibt_(trips_.front().footing.graph().extent(), sizes_of_trips(trips_)),
      wishes_(trips_.size()) {}

Task<std::vector<Itinerary>> JointSearch::find(std::size_t most_steps) {
  std::vector<Point> starts(trips_.size());
  std::ranges::transform(trips_, starts.begin(), &Trip::start);
  std::vector<Node*> stack(1, node_for(starts, nullptr));
  for (; most_steps > 0 && !stack.empty(); --most_steps) {
    Node& node = *stack.back();
    if (std::ranges::max(node.ticks_away) == 0) {
      co_return itineraries_to(&node);
    }
    for (std::size_t unit = 0; unit < trips_.size(); ++unit) {
      co_await list_wishes(unit, node.cells[unit]);
    }
    const std::vector<std::size_t> order = longest_first(node.ticks_away);
    const std::optional<std::vector<Point>> forced = forced_moves(node.visits++, order);
    if (!forced) {
      stack.pop_back();
      continue;
    }
    for (std::size_t unit = 0; unit < trips_.size(); ++unit) {
      rank_wishes(unit, node.cells[unit]);
    }
    if (auto next = pibt_.next_cells(node.cells, wishes_, order, *forced)) {
      stack.push_back(node_for(std::move(*next), &node));
    }
  }
  co_return std::vector<Itinerary>();
}

bool JointSearch::is_home(std::size_t unit, Point cell) const {
  return trips_[unit].table == nullptr || trips_[unit].table->target() == cell;
}

JointSearch::Node* JointSearch::node_for(std::vector<Point> cells, const Node* parent) {
  const std::string key(reinterpret_cast<const char*>(cells.data()), std::span(cells).size_bytes());
  const auto [entry, is_new] = nodes_.try_emplace(key, Node{std::move(cells), parent});
  Node& node = entry->second;
  for (std::size_t unit = 0; is_new && unit < trips_.size(); ++unit) {
    const int before = parent == nullptr ? 0 : parent->ticks_away[unit];
    node.ticks_away.push_back(is_home(unit, node.cells[unit]) ? 0 : before + 1);
  }
  return &node;
}

Task<bool> JointSearch::list_wishes(std::size_t unit, Point at) {
  const Trip& trip = trips_[unit];
  co_await worker_->expansion();
  wishes_[unit].assign(1, at);
  for (const Direction direction : trip.footing.graph().moves(at)) {
    const Point to = at + step(direction);
    const bool is_taken = any_point_of(square_at(to, trip.footing.size()),
                                       [this](Point cell) { return others_->is_rested_on(cell); });
    if (is_taken || !trip.footing.allows(at, direction)) {
      continue;
    }
    if (trip.table != nullptr && !trip.table->knows(to)) {
      co_await trip.table->learn(to, *worker_);
    }
    wishes_[unit].push_back(to);
  }
  co_return true;
}

void JointSearch::rank_wishes(std::size_t unit, Point at) {
  const DistanceTable* const table = trips_[unit].table;
  random_->shuffle(wishes_[unit]);
  const std::vector<Point> shuffled = wishes_[unit];
  std::ranges::sort(wishes_[unit], {}, [&](Point to) {
    const Length moves = to == at ? 0 : 1;
    return std::pair(table == nullptr ? moves : (*table)[to], std::ranges::find(shuffled, to));
  });
}

/// Visits count through no forced move, each move of the first unit, each pair of moves of the
/// first two, and so on. Nothing once all have been tried.
std::optional<std::vector<Point>> JointSearch::forced_moves(
    std::size_t visit, std::span<const std::size_t> order) const {
  std::vector<Point> forced;
  for (const std::size_t unit : order) {
    if (visit == 0) {
      break;
    }
    --visit;
    forced.push_back(wishes_[unit][visit % wishes_[unit].size()]);
    visit /= wishes_[unit].size();
  }
  return visit == 0 ? std::optional(forced) : std::nullopt;
}

std::vector<Itinerary> JointSearch::itineraries_to(const Node* last) const {
  std::vector<Itinerary> itineraries(trips_.size());
  for (std::size_t unit = 0; unit < trips_.size(); ++unit) {
    for (const Node* node = last; node != nullptr; node = node->parent) {
      itineraries[unit].cells.push_back(node->cells[unit]);
    }
    std::ranges::reverse(itineraries[unit].cells);
  }
  return itineraries;
}

}  // namespace gridpath
