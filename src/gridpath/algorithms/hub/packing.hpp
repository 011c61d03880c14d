#pragma once

#include "gridpath/algorithms/hub/labels.hpp"
#include "gridpath/algorithms/hub/tables.hpp"

namespace gridpath::hub {

/// What each label entry adds to the tables.
inline constexpr std::size_t bytes_per_entry = sizeof(Key) + sizeof(Hop);

/// Enough for the tables without any labels, the jumps aside.
[[nodiscard]] std::size_t bytes_without_labels(const Hierarchy& hierarchy);

/// Lays the index out for queries. `label_bytes` must cover the entries of `labels`.
[[nodiscard]] Tables pack_tables(JumpTable jumps, const Hierarchy& hierarchy,
                                 const std::vector<Label>& labels, std::size_t label_bytes);

}  // namespace gridpath::hub
