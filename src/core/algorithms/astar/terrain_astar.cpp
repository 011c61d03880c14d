#include "algorithms/astar/terrain_astar.hpp"

#include <algorithm>
#include <array>

#include "search/ring_queue.hpp"
#include "search/tie_queue.hpp"
#include "search/trace_back.hpp"

namespace gridpath {
namespace {

/// The median of a few cells between a query's ends.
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
        estimate_(TerrainCosts::estimator(graph(), order)),
        landmarks_(landmarks),
        slack_(graph().extent().cell_count()),
        arrivals_(graph().extent().cell_count()),
        reached_(graph().extent().cell_count() + 1) {}

 private:
  /// More slack than any cost has, so that nothing improves a closed node.
  static constexpr std::uint64_t closed = ~std::uint64_t{0};

  /// A cost turned round, so that a new table's zeros are worse than any.
  static std::uint64_t slack_of(double cost) { return ~key_of(cost) - 1; }
  static double cost_of(std::uint64_t slack) { return std::bit_cast<double>(~(slack + 1)); }

  bool clear(Upkeep& upkeep) override {
    const std::size_t count = upkeep.take_entries(reached_count_);
    reached_count_ -= count;
    for (const CellIndex cell : std::span(reached_.data() + reached_count_, count)) {
      slack_[cell] = 0;
    }
    return reached_count_ == 0;
  }

  void begin() override {
    last_key_ = 0;
    estimate_ =
        TerrainCosts::estimator(graph(), order_);  // An update may have brought a cheaper cell.
    const auto [start, goal] = query();
    const CellIndex cell = graph().extent().index_of(start);
    goal_cell_ = graph().extent().index_of(goal);
    reach(cell, slack_of(0), north);
    open_.reset({key_of(estimate(start, cell)), pack(start), 0}, usual_cost(graph(), query()));
    tally().generated = 1;
    if (is_watched()) {
      note_reached(start, start, 0, estimate(start, cell));
    }
  }

  Status search(std::uint64_t budget) override {
    const Extent extent = graph().extent();
    const auto is_live = [&](const OpenEntry& entry) {
      return slack_[extent.index_of(entry.at)] != closed;
    };
    for (OpenEntry entry{}; budget > 0; --budget) {
      if (!open_.pop(entry, is_live)) {
        return Status::no_path;
      }
      ++tally().expanded;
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
    const double so_far = cost_of(std::exchange(slack_[cell], closed));
    for (const Direction direction : offer_steps(cell, so_far)) {
      const CellIndex next = graph().neighbour(cell, direction);
      const Point at = from + step(direction);
      const double cost = offers_[direction];
      const double rest = estimate(at, next);
      reach(next, slack_of(cost), direction);
      open_.push({key_of((cost_share_ * cost) + rest), pack(at), 0}, cost);
      ++tally().generated;
      if (landmarks_ != nullptr) {
        landmarks_->prefetch(graph().neighbour(next, direction));
      }
      if (is_watched()) [[unlikely]] {
        note_reached(at, from, cost, rest);
      }
    }
  }

  /// Fills `offers_`, and returns the moves that improve a neighbour.
  DirectionSet offer_steps(CellIndex cell, double so_far) {
    return graph().with_step_costs([&](auto step_cost) { return offer(cell, so_far, step_cost); });
  }

  /// Whether a step improves its cell cannot be predicted, so there is no branch on that.
  template <class CostOfStep>
  DirectionSet offer(CellIndex cell, double so_far, CostOfStep step_cost) {
    unsigned improved = 0;
    const auto try_step = [&](Direction direction) {
      const CellIndex next = graph().neighbour(cell, direction);
      offers_[direction] = so_far + step_cost(cell, next, direction);
      improved |= static_cast<unsigned>(slack_of(offers_[direction]) > slack_[next]) << direction;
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

  void reach(CellIndex cell, std::uint64_t slack, Direction arrival) {
    reached_[reached_count_] = cell;
    reached_count_ += std::exchange(slack_[cell], slack) == 0 ? 1 : 0;
    arrivals_[cell] = arrival;
  }

  [[nodiscard]] double estimate(Point at, CellIndex cell) const {
    const double over_open_ground = estimate_(query().goal - at);
    return landmarks_ == nullptr
               ? over_open_ground
               : std::max(over_open_ground, order_.weight * landmarks_->bound(cell, goal_cell_));
  }

  [[nodiscard]] double least_cost_to(Point at) const override {
    return order_.ignore_cost ? wall : last_key_ - estimate(at, graph().extent().index_of(at));
  }

  void write_turns(Path& turns) override {
    trace_back(
        query(), [this](Point at) { return arrivals_[graph().extent().index_of(at)]; }, turns);
  }

  SearchOrder order_;
  double cost_share_;
  Estimator<double> estimate_;
  const Landmarks* landmarks_;
  CellIndex goal_cell_ = 0;
  PageArray<std::uint64_t> slack_;
  PageArray<Direction> arrivals_;
  /// The cells whose slack the next query must clear.
  PageArray<CellIndex> reached_;
  std::size_t reached_count_ = 0;
  std::array<double, 8> offers_{};
  OpenList open_;
  /// The key of the node that was expanded last, if the search is watched.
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
