#include "fields/field_sweep.hpp"

#include <algorithm>
#include <cstring>
#include <thread>

#include "support/platform.hpp"
#include "tiles/tile_sweep.hpp"

namespace gridpath {

namespace {

/// The threads share one open list, at which more than this many would mostly wait.
constexpr std::size_t most_sweeping_threads = 4;

/// Holds a flag as a lock. It is held so briefly that waiting beats going to sleep.
class SpinLock {
 public:
  explicit SpinLock(std::atomic_flag& flag) : flag_(&flag) {
    while (flag.test_and_set(std::memory_order_acquire)) {
      for (int spins = 0; flag.test(std::memory_order_relaxed); ++spins) {
        if (spins > 1000) {
          std::this_thread::yield();
        }
      }
    }
  }
  SpinLock(const SpinLock&) = delete;
  SpinLock& operator=(const SpinLock&) = delete;
  ~SpinLock() { flag_->clear(std::memory_order_release); }

 private:
  std::atomic_flag* flag_;
};

/// Copies a rectangle of costs between two tables whose rows have these lengths.
void copy_costs(const double* from, std::size_t from_width, double* to, std::size_t to_width,
                Extent size) {
  for (int y = 0; y < size.height; ++y, from += from_width, to += to_width) {
    // The usual width is a constant, so that the compiler copies without a call.
    size.width == tile_pitch ? std::memcpy(to, from, tile_pitch * sizeof(double))
                             : std::memcpy(to, from, size.width * sizeof(double));
  }
}

}  // namespace

struct FieldSweep::Visit {
  BorderCosts border;
  TileVisit request;
  Point tile;
  /// True if the field may already hold costs for the tile's own cells.
  bool has_costs;
  /// This counts the thread's visits so far.
  std::size_t number;
  int sweeps;
  /// This many of the tile's own cells have a cost.
  std::uint32_t reached;
};

std::optional<std::uint64_t> FieldSweep::run(const Task& task) {
  const Extent map = task.graph->extent();
  queue_.clear();
  tiles_.clear();
  expansions_ = reached_ = 0;
  busy_.clear();
  has_failed_ = false;
  for (const Point source : task.sources) {
    if (task.graph->open().test(source)) {
      task.costs[map.index_of(source)] = 0;
      queue_.seed(tiling().tile_of(source), 0);
    }
  }
  const double reach = task.max_cost / task.graph->cheapest_cost();
  if (task.job == nullptr || reach * reach < cells_worth_threads) {
    work(task);
  } else {
    task.job->parallel_for(std::min(task.job->worker_count(), most_sweeping_threads),
                           [&](std::size_t, std::size_t) { work(task); });
  }
  return has_given_up() ? std::nullopt : std::optional(reached_);
}

/// Dijkstra's algorithm is quicker once the sweeps count as half an expansion for each cell.
bool FieldSweep::has_given_up() const {
  constexpr std::uint64_t expansions_on_trial = 2000;
  return has_failed_ || expansions_ > expansions_on_trial + (reached_ / 2);
}

std::optional<Point> FieldSweep::take_tile(double max_cost) {
  std::optional<Point> taken;
  while (queue_.least_key() < wall && queue_.least_key() <= max_cost) {
    const double key = queue_.least_key();
    const Point tile = queue_.pop();
    if (std::ranges::none_of(busy_, [&](Point other) { return manhattan(other - tile) <= 1; })) {
      busy_.push_back(tile);
      taken = tile;
      break;
    }
    passed_over_.emplace_back(tile, key);
  }
  for (const auto& [tile, key] : passed_over_) {
    queue_.open(tile, key);
  }
  passed_over_.clear();
  return taken;
}

void FieldSweep::work(const Task& task) try {
  Visit visit{};
  for (bool is_visiting = false;; is_visiting ? sweep(task, visit) : std::this_thread::yield()) {
    const SpinLock lock(is_locked_);
    if (is_visiting) {
      finish(visit);
    }
    is_visiting = !has_given_up() && begin(task, visit);
    if (busy_.empty() || has_failed_) {
      return;
    }
  }
} catch (...) {
  const SpinLock lock(is_locked_);
  has_failed_ = true;
  throw;
}

bool FieldSweep::begin(const Task& task, Visit& visit) {
  const std::optional<Point> tile = take_tile(task.max_cost);
  if (tile) {
    TileQueue::State& state = queue_.state_of(*tile);
    visit.tile = *tile;
    visit.has_costs = state.note != 0 || state.is_seeded;
    visit.request = {
        task.graph,    task.flow,      Tiling::corner_of(*tile), queue_.border_of(*tile),
        state.lowered, state.is_seeded};
    if (state.note == 0) {
      tiles_.push_back(*tile);
      state.note = 1;
    }
  }
  return tile.has_value();
}

void FieldSweep::sweep(const Task& task, Visit& visit) const {
  const Extent map = task.graph->extent();
  const Area own = tiling().own_cells_of(visit.tile);
  double* const in_field = task.costs + map.index_of(own.first);
  TileCosts costs;
  costs.fill(wall);
  if (visit.has_costs) {
    copy_costs(in_field, map.width, costs.data(), tile_side, own.extent());
    for (int y = 0; y < tile_side; ++y) {
      double& cost = costs[place_in_tile({tile_pitch, y})];
      cost = std::min(cost, (*visit.request.known[east])[y]);
    }
  } else {
    // The field's rows are needed only after the sweeps, and can come from memory meanwhile.
    for_each_point(Extent{3, own.extent().height}, [&](Point part) {
      prefetch_for_later(in_field + map.index_of({part.x * (own.extent().width - 1) / 2, part.y}));
    });
  }
  visit.sweeps = sweep_tile(visit.request, costs, visit.border);
  if (task.max_cost < wall) {
    std::ranges::replace_if(costs, [&](double cost) { return cost > task.max_cost; }, wall);
  }
  visit.reached = count_reached(costs, own.extent());
  copy_costs(costs.data(), tile_side, in_field, map.width, own.extent());
  if (task.job != nullptr) {
    task.job->poll_at_times(++visit.number);
  }
}

void FieldSweep::finish(const Visit& visit) {
  static constexpr BorderCosts no_estimates{};
  std::erase(busy_, visit.tile);
  std::uint32_t& note = queue_.state_of(visit.tile).note;
  reached_ += (visit.reached + 1) - note;
  note = visit.reached + 1;
  expansions_ += expansions_for(visit.sweeps);
  queue_.offer(visit.tile, visit.border, no_estimates, [](Point, std::uint64_t) {});
}

}  // namespace gridpath
