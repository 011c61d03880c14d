#pragma once

#include <memory>

#include "algorithms/anyangle/labels.hpp"
#include "search/solver.hpp"

namespace gridpath::plane {

/// Scans from both ends, and finds the best hub in the labels of the corners that they see.
[[nodiscard]] std::unique_ptr<Solver> make_label_search(const MoveGraph& graph,
                                                        const LiveRegions& regions,
                                                        const CornerTable& corners,
                                                        const Labels& labels);

}  // namespace gridpath::plane
