#include "algorithms/anyangle/labels.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "algorithms/anyangle/pruned_dijkstra.hpp"
#include "support/sort.hpp"

namespace gridpath::anyangle {
namespace {

constexpr std::size_t bytes_per_entry = sizeof(Labels::Entry) + sizeof(std::uint32_t);
constexpr std::size_t bytes_per_node = bytes_per_entry + sizeof(Labels::Node);
/// Every corner takes at least these bytes. It has a label for each face of its wall, and each
/// label has an index, an entry for the corner as its own hub, and an entry that marks the end.
constexpr std::size_t bytes_per_corner = 2 * (sizeof(std::uint32_t) + (2 * bytes_per_entry));

/// Estimates of the labels' size are rough, so none ends a build that is below this many nodes.
constexpr std::size_t quick_to_build = 1'000'000;

/// Returns all corners in a scrambled order that is the same on every run. Any prefix of the order
/// is spread over the map.
std::vector<CornerId> scattered(CornerId count) {
  std::vector<CornerId> corners(count);
  std::iota(corners.begin(), corners.end(), 0);
  sort_range(corners, {}, [](CornerId corner) { return corner * 0x9e37'79b9U; });
  return corners;
}

/// Estimates, from the first corners of `order`, how many pairs of corners see each other. Each
/// pair needs a label entry, if only while the labels are built.
double estimate_nodes(const CornerTable& corners, std::span<const CornerId> order) {
  const std::span sample = order.first(std::min<std::size_t>(order.size(), 128));
  VisibilityScanner scanner(corners.map(), true);
  double pairs = 0;
  for (const CornerId corner : sample) {
    pairs += static_cast<double>(scanner.scan_around(corners[corner].point).size());
  }
  return pairs * corners.size() / static_cast<double>(std::max<std::size_t>(sample.size(), 1));
}

/// This builds the labels, by turns sampling shortest-path trees and making hubs of the corners
/// that lie on most of their paths.
class Labeller {
 public:
  Labeller(const CornerTable& corners, std::size_t memory, std::size_t taken)
      : corners_(&corners),
        memory_(memory),
        taken_(taken + (corners.size() * bytes_per_corner)),
        candidates_(scattered(corners.size())),
        partial_(corners.size()) {}

  /// Returns the labels, or nothing as soon as it is clear that they will not fit.
  std::optional<Labels> build(const Job& job) {
    const std::size_t nodes = hub::as_size(estimate_nodes(*corners_, candidates_));
    if (!has_room(nodes > quick_to_build ? nodes : 0)) {
      return std::nullopt;
    }
    const VisibilityGraph visibility(
        *corners_,
        {VisibilityScanner::no_limit, 0xffff, std::max<std::size_t>(memory_, 1 << 26), true},
        job.stage(0, 0.1));
    searches_.reserve(job.worker_count());
    while (searches_.size() < job.worker_count()) {
      searches_.emplace_back(visibility, partial_);
    }
    return label_all(job.stage(0.1, 1)) ? std::optional(pack()) : std::nullopt;
  }

 private:
  Labels pack() {
    Labels labels{
        .firsts = PageArray<std::uint32_t>(std::size_t{2} * corners_->size()),
        .entries = PageArray<Labels::Entry>(drafts_.size() + (std::size_t{2} * corners_->size())),
        .nodes = PageArray<Labels::Node>(nodes_)};
    labels.places = PageArray<std::uint32_t>(labels.entries.size());
    sort_range(drafts_, {}, [](const Draft& draft) {
      return std::tuple(draft.side, draft.entry.angle, draft.place);
    });
    std::uint32_t count = 0;
    auto draft = drafts_.begin();
    for (std::uint32_t side = 0; side < labels.firsts.size(); ++side) {
      labels.firsts[side] = count;
      for (; draft != drafts_.end() && draft->side == side; ++draft) {
        labels.places[count] = draft->place;
        labels.entries[count++] = draft->entry;
      }
      labels.entries[count++] = {.angle = right_angle + 1};
    }
    return labels;
  }

  struct Draft {
    Labels::Entry entry;
    std::uint32_t side;
    std::uint32_t place;
  };

  [[nodiscard]] std::size_t bytes_for(std::size_t nodes) const {
    return taken_ + (nodes * bytes_per_node);
  }
  [[nodiscard]] bool has_room(std::size_t nodes) const { return bytes_for(nodes) <= memory_; }

  /// True unless the trees so far, or half of an estimate of all trees, exceed the memory. The
  /// estimate assumes that trees shrink in inverse proportion to the number of hubs.
  [[nodiscard]] bool may_fit() const {
    const double to_come =
        recent_tree_ * hub_count_ * std::log(1.0 * corners_->size() / hub_count_);
    return has_room(nodes_.size()) && (nodes_.size() <= quick_to_build ||
                                       has_room((nodes_.size() + hub::as_size(to_come)) / 2));
  }

  /// Returns false if the labels do not fit.
  bool label_all(const Job& job) {
    while (!candidates_.empty()) {
      std::vector<hub::Tree> trees = sample(job);
      // Unless every corner was sampled, a new sample is drawn once most paths have a hub.
      const double share_left = trees.size() == candidates_.size() ? 0 : 0.25;
      const auto sampled = static_cast<std::ptrdiff_t>(trees.size());
      for (const CornerId corner : hub::pick_hubs(std::move(trees), corners_->size(),
                                                  hub::RootBias::discount_best, share_left)) {
        add_hub(corner);
        if (!may_fit()) {
          return false;
        }
        hub_count_ % 16 == 0 ? report(job) : job.poll();
      }
      std::rotate(candidates_.begin(), candidates_.begin() + sampled, candidates_.end());
      std::erase_if(candidates_, [this](CornerId corner) { return partial_.is_hub[corner]; });
    }
    return true;
  }

  /// Reports the progress, allowing for the first hubs taking the longest.
  void report(const Job& job) const { job.report(std::cbrt(1.0 * hub_count_ / corners_->size())); }

  std::vector<hub::Tree> sample(const Job& job) {
    const std::size_t enough = std::size_t{12} * corners_->size();
    std::vector<hub::Tree> trees;
    for (std::size_t sampled_nodes = 0;
         sampled_nodes < enough && trees.size() < candidates_.size();) {
      report(job);
      const std::size_t first = trees.size();
      trees.resize(std::min(candidates_.size(), first + 8 + (first / 4)));
      job.parallel_for(trees.size() - first, [&](std::size_t item, std::size_t worker) {
        trees[first + item] = searches_[worker].grow(candidates_[first + item]);
      });
      for (const hub::Tree& tree : std::span(trees).subspan(first)) {
        sampled_nodes += tree.size();
      }
    }
    return trees;
  }

  void add_hub(CornerId corner) {
    PrunedDijkstra& search = searches_.front();
    const hub::Tree tree = search.grow(corner);
    for (const CornerId reached : search.reached()) {
      partial_.entries[reached].push_back({search.distance_to(reached), hub_count_});
    }
    partial_.is_hub[corner] = true;
    const auto root = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({(*corners_)[corner].point, root});
    for (const Tangent::Side side : {Tangent::horizontal, Tangent::vertical}) {
      drafts_.push_back({{0, hub_count_, 0}, side_id(corner, side), root});
    }
    for (const hub::TreeNode& child : std::span(tree).subspan(1)) {
      const Corner own = (*corners_)[child.node];
      const Tangent tangent = own.tangent_of(Point(nodes_[root + child.parent].point) - own.point);
      drafts_.push_back({{search.distance_to(child.node), hub_count_, tangent.angle},
                         side_id(child.node, tangent.side),
                         static_cast<std::uint32_t>(nodes_.size())});
      nodes_.push_back({own.point, root + child.parent});
    }
    ++hub_count_;
    recent_tree_ +=
        (static_cast<double>(tree.size()) - recent_tree_) / std::max(1.0, hub_count_ / 8.0);
  }

  const CornerTable* corners_;
  std::size_t memory_;
  std::size_t taken_;
  /// This lists the corners that are not yet hubs.
  std::vector<CornerId> candidates_;
  PartialLabels partial_;
  std::vector<PrunedDijkstra> searches_;
  std::uint32_t hub_count_ = 0;
  /// This is a running mean of the node counts of the latest hubs' shortest-path trees.
  double recent_tree_ = 0;
  std::vector<Draft> drafts_;
  std::vector<Labels::Node> nodes_;
};

}  // namespace

std::optional<Labels> Labels::build(const CornerTable& corners, std::size_t memory,
                                    std::size_t taken, const Job& job) {
  return Labeller(corners, memory, taken).build(job);
}

}  // namespace gridpath::anyangle
