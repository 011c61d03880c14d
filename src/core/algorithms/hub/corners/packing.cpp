#include <algorithm>
#include <map>

#include "algorithms/hub/corners/arc_paths.hpp"
#include "algorithms/hub/corners/build.hpp"

namespace gridpath::hub::corners {
namespace {

/// True if every known first move toward the entry's hub is among `directions`, in which a path may
/// bend at a jump point. A path that leaves in another direction has an equally short one that
/// turns earlier, and is found through another jump point.
bool lies_within(const LabelEntry& entry, DirectionSet directions) {
  return (entry.first_moves & ~directions).empty();
}

/// Packs hub labels, and the paths to their hubs as linked lists of arcs. Paths to one hub share
/// their list from where they meet.
class LabelWriter {
 public:
  /// `words` is the total size of all the labels that will be added, in 64-bit words. Shortcuts
  /// over more than `most_hops` original arcs are stored as two halves.
  LabelWriter(const Hierarchy& hierarchy, const std::vector<Label>& labels, std::size_t words,
              std::uint32_t most_hops)
      : hierarchy_(&hierarchy),
        labels_(&labels),
        arc_paths_(hierarchy, most_hops),
        keys_(1 + words + Tables::label_padding),
        hops_(1 + words) {
    for (const Label& label : labels) {
      hop_places_.emplace_back(label.size());
    }
  }

  /// Writes a label with those hubs of `node` whose paths start in `directions`, and returns its
  /// index. Higher-ranked corners should come first, so that lower ones can share their paths.
  std::uint32_t add(Node node, DirectionSet directions) {
    const std::uint32_t label = size_++;
    if (node >= labels_->size()) {
      keys_[size_++] = node;
    } else {
      add_entries(node, directions);
    }
    keys_[label] = size_ - label - 1;
    return label;
  }

  [[nodiscard]] ArcPathWriter& arc_paths() { return arc_paths_; }

  void finish(Tables& tables) && {
    tables.labels = std::move(keys_);
    tables.hops = PageArray<Hop>(hops_);
    tables.arc_paths = std::move(arc_paths_).finish();
  }

 private:
  void add_entries(Node node, DirectionSet directions) {
    const Label& label = (*labels_)[node];
    for (std::size_t entry = 0; entry < label.size(); ++entry) {
      if (lies_within(label[entry], directions)) {
        keys_[size_] = label[entry].key;
        hops_[size_] = first_hop(node, label[entry]);
        hop_places_[node][entry] = size_++;
      }
    }
  }

  Hop first_hop(Node node, const LabelEntry& entry) {
    const Node hub = hierarchy_->metric.hub_of(entry.key);
    if (hub == node) {
      return {};
    }
    return {arc_paths_.place_of(node, entry.arc),
            place_of_hop(hierarchy_->upward[node][entry.arc].head, hub)};
  }

  /// Returns the index in `hops_` of the first arc from `node` to `hub`, and adds it if it is new.
  /// All paths end in the empty entry at index 0, which is therefore always in the cache.
  std::uint32_t place_of_hop(Node node, Node hub) {
    if (hub == node) {
      return 0;
    }
    const Label& label = (*labels_)[node];
    const auto entry = std::ranges::lower_bound(label, hub, {}, [this](const LabelEntry& other) {
      return hierarchy_->metric.hub_of(other.key);
    });
    std::uint32_t& place = hop_places_[node][entry - label.begin()];
    if (place == 0) {
      hops_.push_back(first_hop(node, *entry));
      place = static_cast<std::uint32_t>(hops_.size() - 1);
    }
    return place;
  }

  const Hierarchy* hierarchy_;
  const std::vector<Label>* labels_;
  ArcPathWriter arc_paths_;
  PageArray<Key> keys_;
  std::vector<Hop> hops_;
  std::uint32_t size_ = 1;
  std::vector<std::vector<std::uint32_t>> hop_places_;
};

/// An arrival is the rank of a corner that some jump reaches, with the quadrants into which the
/// path may bend there. This maps each arrival to the index of its label.
using Arrivals = std::map<std::pair<Node, std::uint8_t>, std::uint32_t>;

Arrivals::key_type arrival_of(const Jump& jump, const Hierarchy& hierarchy) {
  return {hierarchy.rank_of[corner_of(jump)], quadrants_of(jump).bits};
}

/// Writes a label for each corner and way of bending round it, with only the hubs that lie that
/// way. Returns false, and changes nothing, if those labels would take more than `label_bytes`.
bool pack_directed_labels(Tables& tables, const Hierarchy& hierarchy,
                          const std::vector<Label>& labels, std::size_t label_bytes,
                          std::uint32_t most_hops, const Job& job) {
  Arrivals arrivals;
  std::size_t turn = 0;
  std::size_t words = 0;
  for (const Jump& jump : tables.jumps.all_jumps()) {
    job.poll_at_times(++turn);
    if (!jump.is_last() && arrivals.try_emplace(arrival_of(jump, hierarchy)).second) {
      const DirectionSet directions = directions_in(quadrants_of(jump));
      words += 1 + std::ranges::count_if(
                       labels[hierarchy.rank_of[corner_of(jump)]],
                       [&](const LabelEntry& entry) { return lies_within(entry, directions); });
    }
  }
  if ((words * bytes_per_entry) + (count_entries(labels) * sizeof(Hop)) > label_bytes) {
    return false;
  }
  LabelWriter writer(hierarchy, labels, words, most_hops);
  for (auto& [arrival, place] : arrivals) {
    job.poll_at_times(++turn);
    place = writer.add(arrival.first, directions_in({arrival.second}));
  }
  for (Jump& jump : tables.jumps.all_jumps()) {
    job.poll_at_times(++turn);
    jump.note = jump.is_last() ? Jump::last : arrivals[arrival_of(jump, hierarchy)];
  }
  std::move(writer).finish(tables);
  return true;
}

/// Writes a label for each corner. One that `labels` omits gets itself as hub, and its upward arcs.
void pack_for_upward_search(Tables& tables, const Hierarchy& hierarchy,
                            const std::vector<Label>& labels, std::uint32_t most_hops,
                            const Job& job) {
  const std::size_t nodes = hierarchy.points.size();
  LabelWriter writer(hierarchy, labels, count_entries(labels) + (2 * nodes) - labels.size(),
                     most_hops);
  std::vector<UpwardArc> arcs;
  tables.records = PageArray<NodeRecord>(nodes + 1);
  for (Node node = 0; node < nodes; ++node) {
    job.poll_at_times(node);
    tables.records[node].label = writer.add(node, all_directions);
    const Arcs& upward = hierarchy.upward[node];
    for (std::size_t arc = 0; node >= labels.size() && arc < upward.size(); ++arc) {
      arcs.push_back(
          {upward[arc].length, upward[arc].head, writer.arc_paths().place_of(node, arc)});
    }
    tables.records[node + 1].first_arc = static_cast<std::uint32_t>(arcs.size());
  }
  for (Jump& jump : tables.jumps.all_jumps()) {
    jump.note = jump.is_last() ? Jump::last : hierarchy.rank_of[corner_of(jump)];
  }
  tables.arcs = PageArray<UpwardArc>(arcs);
  std::move(writer).finish(tables);
}

}  // namespace

std::size_t bytes_without_labels(const Hierarchy& hierarchy, std::uint32_t most_hops) {
  std::size_t bytes =
      ((hierarchy.points.size() + 1) * (sizeof(NodeRecord) + (2 * bytes_per_entry))) +
      (Tables::label_padding * sizeof(Key)) +
      (2 * Tables::arc_path_padding * sizeof(std::uint32_t));
  for (const Arcs& arcs : hierarchy.upward) {
    for (const Arc& arc : arcs) {
      bytes +=
          sizeof(UpwardArc) + (ArcPathWriter::words_for(arc, most_hops) * sizeof(std::uint32_t));
    }
  }
  return bytes;
}

Tables pack_tables(JumpTable jumps, const Hierarchy& hierarchy, const std::vector<Label>& labels,
                   std::size_t label_bytes, std::uint32_t most_hops, const Job& job) {
  Tables tables{std::move(jumps), hierarchy.metric, hierarchy.points.size()};
  if (tables.jumps.empty()) {
    tables.ranks = PageArray<Node>(hierarchy.rank_of);
  }
  if (tables.jumps.empty() || labels.size() < hierarchy.points.size() ||
      !pack_directed_labels(tables, hierarchy, labels, label_bytes, most_hops, job)) {
    pack_for_upward_search(tables, hierarchy, labels, most_hops, job);
  }
  return tables;
}

}  // namespace gridpath::hub::corners
