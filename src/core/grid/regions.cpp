#include "grid/regions.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace gridpath {

RegionCount::RegionCount(const MoveGraph& graph, const Regions* earlier) : graph_(&graph) {
  regions_.words_per_row_ = graph.open().words_per_row();
  regions_.words_.reserve(regions_.words_per_row_ * graph.extent().height);
  if (earlier != nullptr) {
    regions_.region_of_run_.reserve(earlier->region_of_run_.size() * 5 / 4);
  }
}

bool RegionCount::advance(OverheadBudget& overhead) {
  for (; rows_read_ < graph_->extent().height; ++rows_read_) {
    if (overhead.is_spent()) {
      return false;
    }
    add_row(graph_->open().row(rows_read_));
    if (!graph_->is_regular()) {
      join_by_extra_steps(overhead);
    }
    overhead.spend(1 + (regions_.words_per_row_ / 8) + (upper_.size() / 2));
  }
  std::vector<std::uint32_t>& runs = regions_.region_of_run_;
  const std::size_t end = runs_numbered_ + overhead.take_entries(runs.size() - runs_numbered_);
  for (std::size_t run = std::exchange(runs_numbered_, end); run < end; ++run) {
    runs[run] = runs[run] == run ? regions_.count_++ : runs[runs[run]];
  }
  return end == runs.size();
}

Regions RegionCount::finish() && {
  OverheadBudget overhead = OverheadBudget::unlimited();
  advance(overhead);
  return std::move(regions_);
}

void RegionCount::add_row(std::span<const BitMatrix::Word> row) {
  auto runs_before = static_cast<std::uint32_t>(regions_.region_of_run_.size());
  for (std::size_t index = 0; index < row.size(); ++index) {
    regions_.words_.push_back({run_starts(row, index), runs_before});
    runs_before += std::popcount(regions_.words_.back().starts);
  }
  find_runs(row);
  join_rows();
  std::swap(upper_, lower_);
}

void RegionCount::find_runs(std::span<const BitMatrix::Word> row) {
  std::vector<std::uint32_t>& parents = regions_.region_of_run_;
  lower_.clear();
  BitMatrix::Word inside = 0;
  for (std::size_t index = 0; index < row.size(); ++index) {
    for (auto edges = row[index] ^ ((row[index] << 1) | inside); edges != 0; edges &= edges - 1) {
      const int x = static_cast<int>(index * BitMatrix::word_bits) + std::countr_zero(edges);
      if (inside != 0) {
        lower_.back().end = x;
      } else {
        parents.push_back(static_cast<std::uint32_t>(parents.size()));
        lower_.push_back({x, x, parents.back()});
      }
      inside ^= 1;
    }
  }
}

/// Merges the regions of the runs of free cells that a step connects across the last two rows read.
void RegionCount::join_rows() {
  const int reach = graph_->passes_between_walls() ? 1 : 0;
  std::span<const Run> upper = upper_;
  std::span<const Run> lower = lower_;
  while (!upper.empty() && !lower.empty()) {
    const Run a = upper.front();
    const Run b = lower.front();
    if (a.begin < b.end + reach && b.begin < a.end + reach) {
      join(a.id, b.id);
    }
    upper = upper.subspan(a.end < b.end ? 1 : 0);
    lower = lower.subspan(a.end < b.end ? 0 : 1);
  }
}

void RegionCount::join_by_extra_steps(OverheadBudget& overhead) {
  const int y = rows_read_;
  const std::span row = graph_->open().row(y);
  rows_as_read_.insert(rows_as_read_.end(), row.begin(), row.end());
  const auto was_open = [this](Point cell) {
    const BitMatrix::Word word =
        rows_as_read_[(cell.y * regions_.words_per_row_) + (cell.x / BitMatrix::word_bits)];
    return ((word >> (cell.x % BitMatrix::word_bits)) & 1) != 0;
  };
  for (const Run run : graph_->has_extra_steps() ? std::span(upper_) : std::span<Run>()) {
    for (int x = run.begin; x < run.end; ++x) {
      graph_->for_each_extra_neighbour({x, y}, [&](Point other) {
        if (other.y <= y && was_open(other)) {
          join(run.id, regions_.run_of(other));
        }
        overhead.spend(1);
      });
    }
    overhead.spend((run.end - run.begin) / OverheadBudget::entries_per_unit);
  }
}

void RegionCount::join(std::uint32_t run, std::uint32_t other_run) {
  const std::uint32_t one = root_of(run);
  const std::uint32_t other = root_of(other_run);
  regions_.region_of_run_[std::max(one, other)] = std::min(one, other);
}

std::uint32_t RegionCount::root_of(std::uint32_t run) {
  std::vector<std::uint32_t>& parents = regions_.region_of_run_;
  while (parents[run] != run) {
    run = parents[run] = parents[parents[run]];
  }
  return run;
}

Regions::Regions(const MoveGraph& graph) : Regions(RegionCount(graph).finish()) {}

std::uint32_t Regions::of(Point point) const { return region_of_run_[run_of(point)]; }

std::uint32_t Regions::run_of(Point point) const {
  const WordRuns& word = words_[(point.y * words_per_row_) + (point.x / BitMatrix::word_bits)];
  const int started = std::popcount(word.starts << (63 - (point.x % BitMatrix::word_bits)));
  return word.runs_before + started - 1;
}

std::vector<std::size_t> Regions::sizes(const MoveGraph& graph) const {
  std::vector<std::size_t> sizes(count_);
  for_each_point(graph.extent(), [&](Point point) {
    if (graph.open().test(point)) {
      ++sizes[of(point)];
    }
  });
  return sizes;
}

std::size_t Regions::bytes() const {
  return (words_.size() * sizeof(WordRuns)) + (region_of_run_.size() * sizeof(std::uint32_t));
}

}  // namespace gridpath
