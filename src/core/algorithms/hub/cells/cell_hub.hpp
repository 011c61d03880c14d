#pragma once

#include <memory>

#include "grid/grid.hpp"
#include "search/index.hpp"
#include "search/index_file.hpp"
#include "support/job.hpp"

namespace gridpath::cell_hub {

/// Hub labels on cells, for maps and rules under which a shortest path may bend anywhere. It takes
/// at most `memory` bytes, and is the same on any number of threads.
[[nodiscard]] std::unique_ptr<Index> build_index(const Grid& grid, Rules rules, std::size_t memory,
                                                 const Job& job);
[[nodiscard]] std::unique_ptr<Index> load_index(const Grid& grid, Rules rules, IndexReader& reader);

}  // namespace gridpath::cell_hub
