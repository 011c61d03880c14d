#include "algorithms/anyangle/labels.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "algorithms/anyangle/hub_picker.hpp"
#include "algorithms/hub/corners/memory.hpp"

namespace gridpath::plane {
namespace {

constexpr std::size_t bytes_per_entry = sizeof(Labels::Entry) + sizeof(std::uint32_t);
constexpr std::size_t bytes_per_node = bytes_per_entry + sizeof(Labels::Node);
/// On each side: its first place, itself as a hub, and the end mark.
constexpr std::size_t bytes_per_corner = 2 * (sizeof(std::uint32_t) + (2 * bytes_per_entry));

/// So few nodes are built even beyond the memory, so that a refusal can name the true need.
constexpr std::size_t quick_to_build = 1'000'000;

/// The same on every run, and spread over the map from its beginning on.
std::vector<CornerId> scattered(CornerId count) {
  std::vector<CornerId> corners(count);
  std::iota(corners.begin(), corners.end(), 0);
  std::ranges::sort(corners, {}, [](CornerId corner) { return corner * 0x9e37'79b9U; });
  return corners;
}

/// Every two corners that see each other need an entry, if only while the labels are built.
double estimate_nodes(const CornerTable& corners, std::span<const CornerId> order) {
  const std::span sample = order.first(std::min<std::size_t>(order.size(), 128));
  Scanner scanner(corners.floor(), true);
  double sights = 0;
  for (const CornerId corner : sample) {
    sights += static_cast<double>(scanner.scan_around(corners[corner].spot).size());
  }
  return sights * corners.size() / static_cast<double>(std::max<std::size_t>(sample.size(), 1));
}

class Labeller {
 public:
  Labeller(const CornerTable& corners, std::size_t memory, std::size_t taken, const Job& job)
      : corners_(&corners),
        memory_(memory),
        taken_(taken + (corners.size() * bytes_per_corner)),
        waiting_(scattered(corners.size())),
        cover_(corners.size()) {
    if (const std::size_t nodes = hub::as_size(estimate_nodes(corners, waiting_));
        nodes > quick_to_build) {
      require_room(nodes, "about");
    }
    if (corners.size() > quick_to_build / 4) {
      require_room(0, "more than");
    }
    const SightGraph sights(
        corners, {Scanner::no_limit, 0xffff, std::max<std::size_t>(memory, 1 << 26), true},
        job.stage(0, 0.1));
    growers_.reserve(job.worker_count());
    while (growers_.size() < job.worker_count()) {
      growers_.emplace_back(sights, cover_);
    }
    label_all(job.stage(0.1, 1));
    require_room(nodes_.size(), "at least");
  }

  Labels pack() {
    Labels labels{
        .firsts = PageArray<std::uint32_t>(std::size_t{2} * corners_->size()),
        .entries = PageArray<Labels::Entry>(drafts_.size() + (std::size_t{2} * corners_->size())),
        .nodes = PageArray<Labels::Node>(nodes_)};
    labels.places = PageArray<std::uint32_t>(labels.entries.size());
    std::ranges::sort(drafts_, {}, [](const Draft& draft) {
      return std::tuple(draft.side, draft.entry.lean, draft.place);
    });
    std::uint32_t count = 0;
    auto draft = drafts_.begin();
    for (std::uint32_t side = 0; side < labels.firsts.size(); ++side) {
      labels.firsts[side] = count;
      for (; draft != drafts_.end() && draft->side == side; ++draft) {
        labels.places[count] = draft->place;
        labels.entries[count++] = draft->entry;
      }
      labels.entries[count++] = {.lean = full_lean + 1};
    }
    return labels;
  }

 private:
  struct Draft {
    Labels::Entry entry;
    std::uint32_t side;
    std::uint32_t place;
  };

  [[nodiscard]] std::size_t bytes_for(std::size_t nodes) const {
    return taken_ + (nodes * bytes_per_node);
  }
  [[nodiscard]] bool has_room(std::size_t nodes) const { return bytes_for(nodes) <= memory_; }

  void require_room(std::size_t nodes, std::string_view how_much) const {
    if (!has_room(nodes)) {
      throw hub::too_little(memory_, how_much, bytes_for(nodes), "anyangle", "anyangle-hub");
    }
  }

  /// Later trees shrink about as the hubs grow in number.
  [[nodiscard]] std::size_t project_nodes(std::size_t next_tree) const {
    const double hubs = hub_count_ + 1;
    return nodes_.size() + next_tree +
           hub::as_size(recent_tree_ * hubs * std::log(corners_->size() / hubs));
  }

  void label_all(const Job& job) {
    while (!waiting_.empty()) {
      std::vector<std::vector<Branch>> trees = sample(job);
      const bool is_whole = trees.size() == waiting_.size();
      const auto sampled = static_cast<std::ptrdiff_t>(trees.size());
      for (const CornerId hub : pick_hubs(std::move(trees), corners_->size(), is_whole)) {
        add_hub(hub);
        hub_count_ % 16 == 0 ? report(job) : job.poll();
      }
      std::rotate(waiting_.begin(), waiting_.begin() + sampled, waiting_.end());
      std::erase_if(waiting_, [this](CornerId corner) { return cover_.is_hub[corner]; });
    }
  }

  /// The first hubs take the longest.
  void report(const Job& job) const { job.report(std::cbrt(1.0 * hub_count_ / corners_->size())); }

  std::vector<std::vector<Branch>> sample(const Job& job) {
    const std::size_t enough = std::size_t{12} * corners_->size();
    std::vector<std::vector<Branch>> trees;
    for (std::size_t branches = 0; branches < enough && trees.size() < waiting_.size();) {
      report(job);
      const std::size_t first = trees.size();
      trees.resize(std::min(waiting_.size(), first + 8 + (first / 4)));
      job.share_out(trees.size() - first, [&](std::size_t item, std::size_t worker) {
        trees[first + item] = growers_[worker].grow(waiting_[first + item]);
      });
      for (const std::vector<Branch>& tree : std::span(trees).subspan(first)) {
        branches += tree.size();
      }
    }
    return trees;
  }

  void add_hub(CornerId corner) {
    TreeGrower& grower = growers_.front();
    const std::vector<Branch> tree = grower.grow(corner);
    // The projection is rough, so it alone decides only when it is far over.
    if (const std::size_t projected = project_nodes(tree.size());
        nodes_.size() > quick_to_build && !has_room(std::max(nodes_.size(), projected / 2))) {
      require_room(projected, "about");
    }
    for (const CornerId reached : grower.reached()) {
      cover_.entries[reached].push_back({grower.distance_to(reached), hub_count_});
    }
    cover_.is_hub[corner] = true;
    const auto root = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({(*corners_)[corner].spot, root});
    for (const Bearing::Side side : {Bearing::horizontal, Bearing::vertical}) {
      drafts_.push_back({{0, hub_count_, 0}, side_id(corner, side), root});
    }
    for (const Branch& branch : std::span(tree).subspan(1)) {
      const Corner own = (*corners_)[branch.corner];
      const Bearing way = own.bearing_of(Point(nodes_[root + branch.parent].spot) - own.spot);
      drafts_.push_back({{grower.distance_to(branch.corner), hub_count_, way.lean},
                         side_id(branch.corner, way.side),
                         static_cast<std::uint32_t>(nodes_.size())});
      nodes_.push_back({own.spot, root + branch.parent});
    }
    ++hub_count_;
    recent_tree_ +=
        (static_cast<double>(tree.size()) - recent_tree_) / std::max(1.0, hub_count_ / 8.0);
  }

  const CornerTable* corners_;
  std::size_t memory_;
  std::size_t taken_;
  /// The corners that are no hubs yet.
  std::vector<CornerId> waiting_;
  Cover cover_;
  std::vector<TreeGrower> growers_;
  std::uint32_t hub_count_ = 0;
  /// The mean size of the latest trees.
  double recent_tree_ = 0;
  std::vector<Draft> drafts_;
  std::vector<Labels::Node> nodes_;
};

}  // namespace

Labels Labels::build(const CornerTable& corners, std::size_t memory, std::size_t taken,
                     const Job& job) {
  return Labeller(corners, memory, taken, job).pack();
}

Labels Labels::load(IndexReader& reader) {
  return {reader.read<std::uint32_t>(), reader.read<Entry>(), reader.read<std::uint32_t>(),
          reader.read<Node>()};
}

void Labels::store(IndexWriter& writer) const {
  writer.write(firsts);
  writer.write(entries);
  writer.write(places);
  writer.write(nodes);
}

std::size_t Labels::bytes() const {
  return firsts.bytes() + entries.bytes() + places.bytes() + nodes.bytes();
}

}  // namespace gridpath::plane
