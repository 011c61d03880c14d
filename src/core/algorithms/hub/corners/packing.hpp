#pragma once

#include "algorithms/hub/corners/labels.hpp"
#include "algorithms/hub/corners/tables.hpp"

namespace gridpath::hub {

/// What each label entry adds to the tables.
inline constexpr std::size_t bytes_per_entry = sizeof(Key) + sizeof(Hop);

/// The most hops of an arc whose turns are stored, where memory is ample and where it is short.
inline constexpr std::uint32_t any_hops = ~std::uint32_t{0};
inline constexpr std::uint32_t few_hops = 2;

/// Enough for the tables without any labels, the jumps aside.
[[nodiscard]] std::size_t bytes_without_labels(const Hierarchy& hierarchy, std::uint32_t most_hops);

/// Lays the index out for queries. `label_bytes` must cover the entries of `labels`, unless
/// `jumps` is empty.
[[nodiscard]] Tables pack_tables(JumpTable jumps, const Hierarchy& hierarchy,
                                 const std::vector<Label>& labels, std::size_t label_bytes,
                                 std::uint32_t most_hops, const Job& job);

}  // namespace gridpath::hub
