#include <algorithm>
#include <limits>
#include <span>

#include "algorithms/hub/cells/build.hpp"
#include "support/sort.hpp"

namespace gridpath::hub::cells {
namespace {

/// At most this many nodes get labels. A hub's number overwrites the low bits of a stored cost, and
/// this limit keeps the resulting error within a part in 10^9.
constexpr std::size_t most_labelled = 1 << 22;
/// Labels may outgrow `LabelBytes::worthwhile` while fewer than one node in this many has one.
constexpr std::size_t few_share = 4;
constexpr std::size_t largest_batch = 4096;
constexpr std::size_t most_in_a_hop = std::numeric_limits<std::uint16_t>::max();
constexpr std::size_t bytes_per_entry = sizeof(Key) + sizeof(Hop);

struct Entry {
  double cost = wall;
  Node hub = 0;
  Hop hop{};
};

using Label = std::vector<Entry>;

/// Holds the hub labels while they are built. Hub numbers have their own array for now, and are not
/// yet packed into the low bits of the costs, since ties must be found from exact costs.
struct Draft {
  Tables* tables;
  PageArray<Node> hubs;

  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> entries_of(Node node, Side side) const {
    const std::size_t slot = tables->slot_of(node, side);
    return {tables->first_entries[slot], tables->first_entries[slot + 1]};
  }

  /// Makes room for this many entries, and keeps those that there are.
  void grow_to(std::size_t entries) {
    const auto grow = [entries]<class T>(PageArray<T>& array) {
      PageArray<T> larger(entries);
      std::copy_n(array.data(), array.size(), larger.data());
      array = std::move(larger);
    };
    grow(tables->keys);
    grow(tables->hops);
    grow(hubs);
  }
};

/// Computes the hub label of one node at a time. Each thread has its own.
class Labeller {
 public:
  Labeller(const Draft& draft, std::size_t nodes)
      : draft_(&draft), costs_(nodes, wall), hops_(nodes) {}

  /// Returns the hubs of `node`, with the costs to them if `side` is forward and otherwise from
  /// them. The nodes that its upward arcs lead to must already have their labels.
  Label label_of(Node node, Side side) {
    const Tables& tables = *draft_->tables;
    const std::uint32_t* const arcs = &tables.first_arcs[tables.slot_of(node, side)];
    for (std::uint32_t arc = arcs[0]; arc < arcs[1]; ++arc) {
      inherit(tables.arcs[arc], static_cast<std::uint16_t>(arc - arcs[0]), side);
    }
    kept_.clear();
    std::ranges::copy_if(hubs_, std::back_inserter(kept_),
                         [&](Node hub) { return !is_covered(hub, side ^ 1); });
    sort_range(kept_);
    Label label;
    label.reserve(kept_.size() + 1);
    for (const Node hub : kept_) {
      label.push_back({costs_[hub], hub, hops_[hub]});
    }
    label.push_back({0, node});
    for (const Node hub : hubs_) {
      costs_[hub] = wall;
    }
    hubs_.clear();
    return label;
  }

 private:
  void inherit(const Arc& arc, std::uint16_t number, Side side) {
    const auto [first, end] = draft_->entries_of(arc.head, side);
    for (std::uint32_t entry = first; entry < end; ++entry) {
      const Node hub = draft_->hubs[entry];
      const double cost = cost_in(arc.cost) + cost_in(draft_->tables->keys[entry]);
      // On a tie the higher head wins, which keeps paths to few arcs.
      if (!costs_no_more(costs_[hub], cost)) {
        if (costs_[hub] == wall) {
          hubs_.push_back(hub);
        }
        costs_[hub] = cost;
        hops_[hub] = {number, static_cast<std::uint16_t>(entry - first)};
      }
    }
  }

  /// True if the label being built does not need `hub`, because a path through a higher-ranked hub
  /// is as cheap. `facing` is the direction of travel opposite to that label's.
  [[nodiscard]] bool is_covered(Node hub, Side facing) const {
    const auto [first, end] = draft_->entries_of(hub, facing);
    const double own = costs_[hub];
    for (std::uint32_t entry = end - 1; entry-- > first;) {
      if (costs_no_more(costs_[draft_->hubs[entry]] + cost_in(draft_->tables->keys[entry]), own)) {
        return true;
      }
    }
    return false;
  }

  const Draft* draft_;
  /// For the node being labelled, these hold the least cost to each hub and how that path begins.
  std::vector<double> costs_;
  std::vector<Hop> hops_;
  std::vector<Node> hubs_;
  std::vector<Node> kept_;
};

/// Returns the end of the next batch of nodes to label. No arc joins two nodes of a batch, so they
/// can be labelled in parallel.
Node batch_end(const Tables& tables, std::size_t nodes) {
  const auto first = static_cast<Node>(tables.labelled);
  Node end = first;
  for (; end < std::min(nodes, first + largest_batch); ++end) {
    const std::span arcs(&tables.arcs[tables.first_arcs[tables.slot_of(end, 0)]],
                         &tables.arcs[tables.first_arcs[tables.slot_of(end + 1, 0)]]);
    if (std::ranges::any_of(arcs, [first](const Arc& arc) { return arc.head >= first; })) {
      break;
    }
  }
  return end;
}

/// Appends `labels`, one per direction, for the next node. Returns false if they would not fit.
bool append(Draft& draft, std::span<const Label> labels, std::size_t bytes) {
  Tables& tables = *draft.tables;
  std::size_t slot = tables.labelled * tables.sides;
  std::uint32_t entry = tables.first_entries[slot];
  for (const Label& label : labels) {
    const std::size_t arcs = tables.first_arcs[slot + 1] - tables.first_arcs[slot];
    if (std::max(label.size(), arcs) > most_in_a_hop ||
        ((entry + label.size()) * bytes_per_entry) + ((slot + 1) * sizeof entry) > bytes) {
      return false;
    }
    if (entry + label.size() > tables.keys.size()) {
      draft.grow_to(std::min(2 * (entry + label.size()), bytes / bytes_per_entry));
    }
    for (const auto& [cost, hub, hop] : label) {
      tables.keys[entry] = bits_of(cost);
      tables.hops[entry] = hop;
      draft.hubs[entry++] = hub;
    }
    tables.first_entries[++slot] = entry;
  }
  ++tables.labelled;
  return true;
}

/// Trims the label arrays to size, and packs each hub's number into the low bits of its cost.
void finish_labels(const Draft& draft) {
  Tables& tables = *draft.tables;
  const std::size_t slots = tables.labelled * tables.sides;
  tables.first_entries.truncate(slots + 1);
  tables.keys.truncate(tables.first_entries[slots]);
  tables.hops.truncate(tables.keys.size());
  tables.hub_mask = std::bit_ceil(tables.labelled + 1) - 1;
  for (std::size_t entry = 0; entry < tables.keys.size(); ++entry) {
    tables.keys[entry] = (tables.keys[entry] & ~tables.hub_mask) | draft.hubs[entry];
  }
}

}  // namespace

void add_labels(Tables& tables, LabelBytes bytes, const Job& job) {
  const std::size_t sides = tables.sides;
  const std::size_t nodes =
      std::min({tables.node_count(), most_labelled, bytes.most / bytes_per_entry});
  const std::size_t most = std::min<std::uint64_t>(bytes.most, std::uint64_t{4} * bytes.worthwhile);
  tables.first_entries = PageArray<std::uint32_t>((nodes * sides) + 1);
  Draft draft{&tables};
  draft.grow_to(std::min(most, bytes.worthwhile) / bytes_per_entry);
  std::vector<Labeller> labellers(job.worker_count(), Labeller(draft, nodes));
  for (bool has_room = true; has_room && tables.labelled < nodes;) {
    const auto first = static_cast<Node>(tables.labelled);
    std::vector<Label> labels((batch_end(tables, nodes) - first) * sides);
    job.parallel_for(labels.size(), [&](std::size_t item, std::size_t worker) {
      labels[item] =
          labellers[worker].label_of(static_cast<Node>(first + (item / sides)), item % sides);
    });
    for (std::size_t item = 0; has_room && item < labels.size(); item += sides) {
      const bool are_few = tables.labelled < tables.node_count() / few_share;
      has_room = append(draft, std::span(labels).subspan(item, sides),
                        are_few ? most : std::min(most, bytes.worthwhile));
    }
    const std::size_t taken = tables.first_entries[tables.labelled * sides] * bytes_per_entry;
    job.report(std::min(
        1.0, static_cast<double>(taken) / static_cast<double>(std::min(most, bytes.worthwhile))));
  }
  finish_labels(draft);
}

}  // namespace gridpath::hub::cells
