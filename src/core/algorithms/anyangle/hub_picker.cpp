#include "algorithms/anyangle/hub_picker.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <utility>

namespace gridpath::plane {
namespace {

class Forest {
 public:
  Forest(std::vector<std::vector<Branch>> trees, CornerId corner_count)
      : firsts_(corner_count + 2) {
    for (std::vector<Branch>& tree : trees) {
      const auto root = static_cast<std::uint32_t>(branches_.size());
      for (const Branch& branch : std::exchange(tree, {})) {
        branches_.push_back({branch.corner, root + branch.parent, branch.size});
        paths_.push_back(branch.size);
        ++firsts_[branch.corner + 2];
      }
    }
    std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
    places_.resize(branches_.size());
    for (std::uint32_t place = 0; place < branches_.size(); ++place) {
      places_[firsts_[branches_[place].corner + 1]++] = place;
    }
    uncovered_ = branches_.size();
  }

  [[nodiscard]] std::size_t uncovered() const { return uncovered_; }

  /// A corner near a tree's root lies on most of that tree's paths by chance, so its best counts
  /// little.
  [[nodiscard]] std::uint64_t worth_of(CornerId corner) const {
    std::uint64_t sum = 0;
    std::uint32_t most = 0;
    for (const std::uint32_t place : places_of(corner)) {
      sum += paths_[place];
      most = std::max(most, paths_[place]);
    }
    return (8 * (sum - most)) + most;
  }

  void cover(CornerId corner) {
    for (const std::uint32_t place : places_of(corner)) {
      if (const std::uint32_t paths = paths_[place]; paths > 0) {
        uncovered_ -= paths;
        std::fill_n(paths_.data() + place, branches_[place].size, 0);
        for (std::uint32_t above = place; branches_[above].parent != above;) {
          above = branches_[above].parent;
          paths_[above] -= paths;
        }
      }
    }
  }

 private:
  [[nodiscard]] std::span<const std::uint32_t> places_of(CornerId corner) const {
    return {places_.data() + firsts_[corner], places_.data() + firsts_[corner + 1]};
  }

  std::vector<Branch> branches_;
  /// Through each branch, and not yet covered.
  std::vector<std::uint32_t> paths_;
  /// Of each corner's branches.
  std::vector<std::uint32_t> places_;
  std::vector<std::uint32_t> firsts_;
  std::size_t uncovered_ = 0;
};

}  // namespace

std::vector<CornerId> pick_hubs(std::vector<std::vector<Branch>> trees, CornerId corner_count,
                                bool is_whole) {
  Forest forest(std::move(trees), corner_count);
  std::priority_queue<std::pair<std::uint64_t, CornerId>> best;
  for (CornerId corner = 0; corner < corner_count; ++corner) {
    if (const std::uint64_t worth = forest.worth_of(corner); worth > 0) {
      best.emplace(worth, corner);
    }
  }
  std::vector<CornerId> hubs;
  for (const std::size_t enough = is_whole ? 0 : forest.uncovered() / 4;
       forest.uncovered() > enough;) {
    const auto [listed, corner] = best.top();
    best.pop();
    if (const std::uint64_t worth = forest.worth_of(corner); worth < listed) {
      best.emplace(worth, corner);
    } else {
      hubs.push_back(corner);
      forest.cover(corner);
    }
  }
  return hubs;
}

}  // namespace gridpath::plane
