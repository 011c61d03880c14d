#include <algorithm>
#include <cstring>

#include "algorithms/hub/cells/cell_hub.hpp"
#include "algorithms/hub/cells/label_merge.hpp"
#include "search/fill_cells.hpp"
#include "support/platform.hpp"

namespace gridpath::hub::cells {
namespace {

/// For each direction, this holds the offsets of the cells 1 to `longest_run` steps away. Each
/// packs x and y into one integer, so that one addition moves both coordinates.
constexpr auto run_offsets = [] {
  std::array<std::array<std::int32_t, longest_run>, 8> offsets{};
  for (const Direction direction : all_directions) {
    for (int steps = 1; steps <= longest_run; ++steps) {
      offsets[direction][steps - 1] = steps * (step(direction).x + (step(direction).y * 0x10000));
    }
  }
  return offsets;
}();

class CellHubSolver final : public Solver {
 public:
  CellHubSolver(const MoveGraph& graph, const Tables& tables)
      : Solver(graph, nullptr),
        tables_(&tables),
        searches_{UpwardSearch(tables, forward), UpwardSearch(tables, backward)},
        merger_(tables),
        may_loop_(graph.has_wide_costs() ||
                  std::ranges::any_of(graph.portals().listed(), [&](const auto& portal) {
                    return portal.cost < 1e-4 * graph.cheapest_cost();
                  })) {}

 private:
  void begin() override {
    is_direct_ = graph().is_regular() && goes_directly();
    if (is_direct_) {
      return;
    }
    searches_[forward].start(tables_->nodes[graph().extent().index_of(query().start)]);
    searches_[backward].start(tables_->nodes[graph().extent().index_of(query().goal)]);
  }

  Status search(std::uint64_t) override {
    if (is_direct_) {
      return Status::found;
    }
    // The two searches take turns, so that each waits for memory while the other works.
    for (bool goes_on = true; goes_on;) {
      goes_on = searches_[forward].advance();
      goes_on = searches_[backward].advance() || goes_on;
    }
    meeting_ = merger_.best_hub(searches_);
    for (const UpwardSearch::ReachedNode& entry : searches_[forward].reached()) {
      const UpwardSearch::ReachedNode* const other = searches_[backward].find(entry.node);
      if (other != nullptr && entry.cost + other->cost < meeting_.cost) {
        meeting_ = {entry.cost + other->cost, entry.node, {&entry, other}};
      }
    }
    mutable_counters() = {searches_[0].reached().size() + searches_[1].reached().size(),
                          merger_.entries_read()};
    return meeting_.cost < wall ? Status::found : Status::no_path;
  }

  /// True if a path with at most one bend joins start and goal over the map's cheapest terrain, so
  /// that nothing can beat it. Such paths are common just where hub labels are longest.
  bool goes_directly() {
    const auto [start, goal] = query();
    const Point slant = !graph().has_diagonals() ? Point{goal.x - start.x, 0}
                                                 : sign(goal - start) * shorter_side(goal - start);
    return std::ranges::any_of(std::array{start + slant, goal - slant}, [&](Point bend) {
      bend_ = bend;
      return is_cheapest(query().start, bend) && is_cheapest(bend, query().goal);
    });
  }

  [[nodiscard]] bool is_cheapest(Point from, Point to) const {
    const Direction direction = direction_of(to - from);
    CellIndex cell = graph().extent().index_of(from);
    for (int left = longer_side(to - from); left > 0; --left) {
      if (!graph().moves(cell).has(direction) ||
          graph().cost_per_length(cell, direction) > graph().cheapest_cost()) {
        return false;
      }
      cell = graph().neighbour(cell, direction);
    }
    return true;
  }

  /// Fills `arcs_` with the arcs from the start, and from the goal, up to the node where they meet.
  void trace() {
    std::array<Node, 2> at{};
    std::array<std::uint32_t, 2> entries{};
    for (const Side side : {forward, backward}) {
      arcs_[side].clear();
      searches_[side].trace(*meeting_.reached[side], arcs_[side]);
      at[side] = meeting_.reached[side]->node;
      entries[side] = at[side] == meeting_.hub ? 0 : entry_of_meeting_node(at[side], side);
    }
    while (at[forward] != meeting_.hub || at[backward] != meeting_.hub) {
      for (const Side side : {forward, backward}) {
        if (at[side] != meeting_.hub) {
          const std::size_t slot = tables_->slot_of(at[side], side);
          const Hop hop = tables_->hops[tables_->first_entries[slot] + entries[side]];
          const Arc& arc =
              tables_->arcs[arcs_[side].emplace_back(tables_->first_arcs[slot] + hop.arc)];
          prefetch(&tables_->runs[arc.first_run]);
          at[side] = arc.head;
          entries[side] = hop.entry;
        }
      }
    }
  }

  [[nodiscard]] std::uint32_t entry_of_meeting_node(Node access, Side side) const {
    const Key* const keys = &tables_->keys[tables_->first_entries[tables_->slot_of(access, side)]];
    std::uint32_t entry = 0;
    while ((keys[entry] & tables_->hub_mask) != meeting_.hub) {
      ++entry;
    }
    return entry;
  }

  /// Returns the whole path, from the start to the goal, as runs of steps in one direction.
  std::span<const Run> gather_runs() {
    trace();
    const std::size_t turn = copy_runs(arcs_[forward], 0);
    const std::size_t end = copy_runs(arcs_[backward], turn);
    const std::span descent = std::span(runs_).subspan(turn, end - turn);
    std::ranges::reverse(descent);
    for (Run& run : descent) {
      run ^= opposite(north);  // Opposite directions differ in just this bit.
    }
    return {runs_.data(), end};
  }

  std::size_t copy_runs(std::span<const std::uint32_t> arcs, std::size_t size) {
    for (const std::uint32_t arc : arcs) {
      const std::uint32_t first = tables_->arcs[arc].first_run;
      const std::size_t count = tables_->arcs[arc + 1].first_run - first;
      if (runs_.size() < size + count + Tables::run_padding) [[unlikely]] {
        runs_.resize(2 * (size + count + Tables::run_padding));
      }
      for (std::size_t done = 0; done < count; done += Tables::run_padding) {
        std::memcpy(&runs_[size + done], &tables_->runs[first + done], Tables::run_padding);
      }
      size += count;
    }
    return size;
  }

  /// Writes every cell of the path, in fixed-size blocks whose excess the next block overwrites.
  void write_cells(Path& cells) override {
    if (is_direct_) {
      fill_cells(path(PathForm::turns), cells);
      return;
    }
    const std::span runs = gather_runs();
    PackedPoint* const first = cells.make_room(1 + (runs.size() * longest_run));
    PackedPoint* out = first;
    *out++ = pack(query().start);
    auto at = std::bit_cast<std::int32_t>(*first);
    for (const Run run : runs) {
      if (run >= first_shift) [[unlikely]] {
        if (run < extra_step_mark) {
          at += run_offsets[run % 8][0] * (1 << ((run - first_shift) / 8));
        } else if (std::bit_cast<PackedPoint>(at) != out[-1]) {
          *out++ = std::bit_cast<PackedPoint>(at);
        }
        continue;
      }
      std::array points = run_offsets[run % 8];
      for (std::int32_t& point : points) {
        point += at;
      }
      std::memcpy(out, points.data(), sizeof points);
      at += run_offsets[run % 8][run / 8];
      out += 1 + (run / 8);
    }
    cells.set_size(out - first);
    if (may_loop_) {
      cut_loops(cells, visits_);
    }
  }

  void write_turns(Path& turns) override {
    if (!graph().is_regular()) {
      write_cells(turns);
      return;
    }
    if (is_direct_) {
      turns.push_back(query().start);
      turns.add_leg_to(bend_);
      turns.add_leg_to(query().goal);
      return;
    }
    if (may_loop_) {
      cells_.clear();
      write_cells(cells_);
      for (const Point cell : cells_.view()) {
        turns.add_leg_to(cell);
      }
      return;
    }
    const std::span runs = gather_runs();
    PackedPoint* const first = turns.make_room(1 + runs.size());
    PackedPoint* last = first;
    *first = pack(query().start);
    auto at = std::bit_cast<std::int32_t>(*first);
    int heading = -1;
    for (const Run run : runs) {
      at += run_offsets[run % 8][run / 8];
      last += std::exchange(heading, run % 8) == run % 8 ? 0 : 1;
      *last = std::bit_cast<PackedPoint>(at);
    }
    turns.set_size(last + 1 - first);
  }

  const Tables* tables_;
  std::array<UpwardSearch, 2> searches_;
  LabelMerger merger_;
  /// True if some step costs next to nothing, so that the path through a hub may have a loop.
  bool may_loop_;
  std::vector<std::uint64_t> visits_;
  Path cells_;
  bool is_direct_ = false;
  Point bend_;
  MeetingNode meeting_;
  std::array<std::vector<std::uint32_t>, 2> arcs_;
  std::vector<Run> runs_;
};

}  // namespace

std::unique_ptr<Solver> make_solver(const MoveGraph& graph, const Tables& tables) {
  return std::make_unique<CellHubSolver>(graph, tables);
}

}  // namespace gridpath::hub::cells
