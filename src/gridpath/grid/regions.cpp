#include "gridpath/grid/regions.hpp"

#include <bit>
#include <span>

namespace gridpath {
namespace {

/// The free cells from column `begin` up to, but not including, `end`.
struct Run {
  int begin;
  int end;
  std::uint32_t id;
};

/// Union-find in which a run's parent is never a later run.
class RunSets {
 public:
  std::uint32_t add() {
    parents_.push_back(size());
    return parents_.back();
  }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(parents_.size()); }

  void join(std::uint32_t a, std::uint32_t b) {
    a = root(a);
    b = root(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  /// Each run's set, numbered in order of first appearance.
  std::vector<std::uint32_t> into_numbers(std::uint32_t& count) && {
    for (std::uint32_t run = 0; run < size(); ++run) {
      parents_[run] = parents_[run] == run ? count++ : parents_[parents_[run]];
    }
    return std::move(parents_);
  }

 private:
  std::uint32_t root(std::uint32_t run) {
    while (parents_[run] != run) {
      run = parents_[run] = parents_[parents_[run]];
    }
    return run;
  }

  std::vector<std::uint32_t> parents_;
};

void find_runs(std::span<const BitMatrix::Word> row, RunSets& sets, std::vector<Run>& runs) {
  runs.clear();
  BitMatrix::Word inside = 0;
  for (std::size_t index = 0; index < row.size(); ++index) {
    for (auto edges = row[index] ^ ((row[index] << 1) | inside); edges != 0; edges &= edges - 1) {
      const int x = static_cast<int>(index * BitMatrix::word_bits) + std::countr_zero(edges);
      if (inside != 0) {
        runs.back().end = x;
      } else {
        runs.push_back({x, x, sets.add()});
      }
      inside ^= 1;
    }
  }
}

/// Joins the runs of two neighbouring rows that overlap when widened by `reach`.
void join_rows(std::span<const Run> upper, std::span<const Run> lower, int reach, RunSets& sets) {
  while (!upper.empty() && !lower.empty()) {
    const Run a = upper.front();
    const Run b = lower.front();
    if (a.begin < b.end + reach && b.begin < a.end + reach) {
      sets.join(a.id, b.id);
    }
    upper = upper.subspan(a.end < b.end ? 1 : 0);
    lower = lower.subspan(a.end < b.end ? 0 : 1);
  }
}

/// A diagonal with a free side cell joins nothing that straight steps do not.
int diagonal_reach(Rules rules) {
  return rules.moves == Moves::eight && rules.corners == Corners::allow ? 1 : 0;
}

}  // namespace

Regions::Regions(const MoveGraph& graph) : words_per_row_(graph.open().words_per_row()) {
  RunSets sets;
  std::vector<Run> upper;
  std::vector<Run> lower;
  words_.reserve(words_per_row_ * graph.extent().height);
  for (int y = 0; y < graph.extent().height; ++y) {
    const auto row = graph.open().row(y);
    std::uint32_t runs_before = sets.size();
    for (std::size_t index = 0; index < row.size(); ++index) {
      words_.push_back({run_starts(row, index), runs_before});
      runs_before += std::popcount(words_.back().starts);
    }
    find_runs(row, sets, lower);
    join_rows(upper, lower, diagonal_reach(graph.rules()), sets);
    std::swap(upper, lower);
  }
  region_of_run_ = std::move(sets).into_numbers(count_);
}

std::uint32_t Regions::of(Point point) const {
  const WordRuns& word = words_[(point.y * words_per_row_) + (point.x / BitMatrix::word_bits)];
  const int started = std::popcount(word.starts << (63 - (point.x % BitMatrix::word_bits)));
  return region_of_run_[word.runs_before + started - 1];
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
