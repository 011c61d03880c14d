#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <tuple>
#include <vector>

#include "algorithms/astar/landmarks.hpp"
#include "algorithms/astar/solvers.hpp"
#include "grid/path.hpp"
#include "search/goal_estimate.hpp"
#include "search/open_entry.hpp"
#include "search/ring_queue.hpp"
#include "search/search_order.hpp"
#include "support/platform.hpp"

namespace gridpath {
namespace {

/// This open list has the interface of `RingQueue`, but the oldest entry wins a tie. Under
/// `Ties::shallow` the least cost so far wins first.
template <Ties Rule>
class TieQueue {
 public:
  void reset(const OpenEntry& first, double /*usual step*/) {
    heap_.clear();
    push(first, 0);
  }

  void push(const OpenEntry& entry, double so_far) {
    heap_.push_back({entry, Rule == Ties::shallow ? so_far : 0, ++pushes_});
    std::push_heap(heap_.begin(), heap_.end(), std::greater());
  }

  template <class IsLive>
  bool pop(OpenEntry& entry, IsLive is_live) {
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), std::greater());
      entry = heap_.back().entry;
      heap_.pop_back();
      if (is_live(entry)) {
        return true;
      }
    }
    return false;
  }

 private:
  struct Item {
    OpenEntry entry;
    double so_far;
    std::uint64_t age;

    bool operator>(const Item& other) const {
      return std::tie(entry.key, so_far, age) > std::tie(other.entry.key, other.so_far, other.age);
    }
  };

  std::vector<Item> heap_;
  std::uint64_t pushes_ = 0;
};

/// Returns the median cost of a few cells on the line between a query's ends.
double usual_cost(const MoveGraph& graph, Query query) {
  constexpr int samples = 9;
  std::array<double, samples> costs{};
  int count = 0;
  for (int sample = 0; sample < samples && graph.has_costs(); ++sample) {
    const Point scaled = (query.goal - query.start) * sample;
    const Point at = query.start + Point{scaled.x / (samples - 1), scaled.y / (samples - 1)};
    if (graph.open().test(at)) {
      costs[count++] = graph.cell_cost(graph.extent().index_of(at));
    }
  }
  std::nth_element(costs.begin(), costs.begin() + (count / 2), costs.begin() + count);
  return count == 0 ? 1 : costs[count / 2];
}

template <class OpenList>
class TerrainAstar final : public Solver {
 public:
  TerrainAstar(const OnlineIndex& index, SearchOrder order, const Landmarks* landmarks)
      : Solver(index.graph(), &index.regions(), {.partial = true, .clears = true}),
        order_(order),
        cost_share_(order.ignore_cost ? 0 : 1),
        estimate_(TerrainCosts::heuristic_for(graph(), order)),
        landmarks_(landmarks),
        inverted_costs_(graph().extent().cell_count()),
        arrivals_(graph().extent().cell_count()),
        reached_(graph().extent().cell_count() + 1) {
    if (!graph().is_regular()) {
      goal_estimate_.emplace(graph());
      extra_parents_ = PageArray<PackedPoint>(graph().extent().cell_count());
    }
  }

 private:
  /// This marks an expanded cell in `inverted_costs_`. It beats every real cost, so it stays.
  static constexpr std::uint64_t closed = ~std::uint64_t{0};

  /// This stands in `arrivals_` for a cell whose parent is in `extra_parents_`.
  static constexpr auto by_extra_step = static_cast<Direction>(8);

  /// Maps a lower cost to a higher number, so that the zeros of a new table mean "not reached".
  static std::uint64_t inverted(double cost) { return ~key_of(cost) - 1; }
  static double cost_of(std::uint64_t inverted_cost) {
    return std::bit_cast<double>(~(inverted_cost + 1));
  }

  bool clear(OverheadBudget& overhead) override {
    const std::size_t count = overhead.take_entries(reached_count_);
    reached_count_ -= count;
    for (const CellIndex cell : std::span(reached_.data() + reached_count_, count)) {
      inverted_costs_[cell] = 0;
    }
    return reached_count_ == 0;
  }

  void begin() override {
    last_key_ = 0;
    estimate_ =
        TerrainCosts::heuristic_for(graph(), order_);  // An update may have brought a cheaper cell.
    const auto [start, goal] = query();
    const CellIndex cell = graph().extent().index_of(start);
    goal_cell_ = graph().extent().index_of(goal);
    if (goal_estimate_) {
      goal_estimate_->aim(order_, Flow::to, start, std::array{goal});
    }
    reach(cell, inverted(0), north);
    open_.reset({key_of(estimate(start, cell)), pack(start), 0}, usual_cost(graph(), query()));
    mutable_counters().generated = 1;
    if (is_watched()) {
      note_reached(start, start, 0, estimate(start, cell));
    }
  }

  Status search(std::uint64_t budget) override {
    const Extent extent = graph().extent();
    const auto is_live = [&](const OpenEntry& entry) {
      return inverted_costs_[extent.index_of(entry.at)] != closed;
    };
    for (OpenEntry entry{}; budget > 0; --budget) {
      if (!open_.pop(entry, is_live)) {
        return Status::no_path;
      }
      ++mutable_counters().expanded;
      if (is_watched()) [[unlikely]] {
        last_key_ = std::bit_cast<double>(entry.key);
        note_expanded(entry.at);
      }
      const CellIndex cell = extent.index_of(entry.at);
      if (cell == goal_cell_) {
        return Status::found;
      }
      expand(entry.at, cell);
    }
    return Status::searching;
  }

  void expand(Point from, CellIndex cell) {
    const double so_far = cost_of(std::exchange(inverted_costs_[cell], closed));
    for (const Direction direction : offer_steps(cell, so_far)) {
      const CellIndex next = graph().neighbour(cell, direction);
      const Point at = from + step(direction);
      const double cost = offers_[direction];
      const double rest = estimate(at, next);
      reach(next, inverted(cost), direction);
      open_.push({key_of((cost_share_ * cost) + rest), pack(at), 0}, cost);
      ++mutable_counters().generated;
      if (landmarks_ != nullptr) {
        landmarks_->prefetch(graph().neighbour(next, direction));
      }
      if (is_watched()) [[unlikely]] {
        note_reached(at, from, cost, rest);
      }
    }
    if (graph().has_extra_steps(cell)) [[unlikely]] {
      take_extra_steps(from, so_far);
    }
  }

  GRIDPATH_NOINLINE void take_extra_steps(Point from, double so_far) {
    graph().for_each_extra_step(from, Flow::from, [&](const Step& extra) {
      const CellIndex next = graph().extent().index_of(extra.to);
      if (const double cost = so_far + extra.cost; inverted(cost) > inverted_costs_[next]) {
        const double rest = estimate(extra.to, next);
        reach(next, inverted(cost), by_extra_step);
        extra_parents_[next] = pack(from);
        open_.push({key_of((cost_share_ * cost) + rest), pack(extra.to), 0}, cost);
        ++mutable_counters().generated;
        if (is_watched()) {
          note_reached(extra.to, from, cost, rest);
        }
      }
    });
  }

  /// Writes to `offers_` the cost `so_far` plus each step from `cell`. Returns the improving steps.
  DirectionSet offer_steps(CellIndex cell, double so_far) {
    return graph().with_step_costs([&](auto step_cost) { return offer(cell, so_far, step_cost); });
  }

  /// Does the work of `offer_steps`, without a branch on improvement, which cannot be predicted.
  template <class CostOfStep>
  GRIDPATH_FLATTEN DirectionSet offer(CellIndex cell, double so_far, CostOfStep step_cost) {
    unsigned improved = 0;
    const auto try_step = [&](Direction direction) {
      const CellIndex next = graph().neighbour(cell, direction);
      offers_[direction] = so_far + step_cost(cell, next, direction);
      improved |= static_cast<unsigned>(inverted(offers_[direction]) > inverted_costs_[next])
                  << direction;
    };
    if (const DirectionSet moves = graph().moves(cell); moves == all_directions) {
      [&]<std::size_t... Each>(std::index_sequence<Each...>) {
        (try_step(static_cast<Direction>(Each)), ...);
      }(std::make_index_sequence<8>());
    } else {
      for (const Direction direction : moves) {
        try_step(direction);
      }
    }
    return {static_cast<std::uint8_t>(improved)};
  }

  void reach(CellIndex cell, std::uint64_t inverted_cost, Direction arrival) {
    reached_[reached_count_] = cell;
    reached_count_ += std::exchange(inverted_costs_[cell], inverted_cost) == 0 ? 1 : 0;
    arrivals_[cell] = arrival;
  }

  [[nodiscard]] double estimate(Point at, CellIndex cell) const {
    if (goal_estimate_) [[unlikely]] {
      return (*goal_estimate_)(at);
    }
    const double over_open_ground = estimate_(query().goal - at);
    return landmarks_ == nullptr
               ? over_open_ground
               : std::max(over_open_ground, order_.weight * landmarks_->bound(cell, goal_cell_));
  }

  [[nodiscard]] double least_cost_to(Point at) const override {
    return order_.ignore_cost ? wall : last_key_ - estimate(at, graph().extent().index_of(at));
  }

  void write_turns(Path& turns) override {
    const auto arrival_at = [this](Point at) { return arrivals_[graph().extent().index_of(at)]; };
    if (graph().is_regular()) {
      trace_back(query(), arrival_at, turns);
      return;
    }
    trace_cells(
        query(),
        [&](Point at) {
          return arrival_at(at) == by_extra_step
                     ? Point(extra_parents_[graph().extent().index_of(at)])
                     : at - step(arrival_at(at));
        },
        turns);
  }

  SearchOrder order_;
  double cost_share_;
  HeuristicFunction<double> estimate_;
  /// This replaces `estimate_` on a graph that is not regular.
  std::optional<GoalEstimate> goal_estimate_;
  const Landmarks* landmarks_;
  CellIndex goal_cell_ = 0;
  PageArray<std::uint64_t> inverted_costs_;
  PageArray<Direction> arrivals_;
  PageArray<PackedPoint> extra_parents_;
  /// This lists the cells that the search has reached, so that the next query can reset only those.
  PageArray<CellIndex> reached_;
  std::size_t reached_count_ = 0;
  std::array<double, 8> offers_{};
  OpenList open_;
  /// This is the priority, g + h, of the last node expanded. It is kept only if `is_watched()`.
  double last_key_ = 0;
};

}  // namespace

std::unique_ptr<Solver> make_terrain_astar(const OnlineIndex& index, SearchOrder order,
                                           const Landmarks* landmarks) {
  switch (order.ties) {
    case Ties::shallow:
      return std::make_unique<TerrainAstar<TieQueue<Ties::shallow>>>(index, order, landmarks);
    case Ties::fifo:
      return std::make_unique<TerrainAstar<TieQueue<Ties::fifo>>>(index, order, landmarks);
    case Ties::deep:
      break;
  }
  return std::make_unique<TerrainAstar<RingQueue>>(index, order, landmarks);
}

}  // namespace gridpath
