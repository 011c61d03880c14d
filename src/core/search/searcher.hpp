#pragma once

#include <memory>
#include <utility>

#include "search/index.hpp"
#include "search/solver.hpp"

namespace gridpath {

/// An index with one solver, for code that searches on one thread.
struct Searcher {
  explicit Searcher(std::unique_ptr<Index> prepared)
      : index(std::move(prepared)), solver(index->make_solver()) {}

  std::unique_ptr<Index> index;
  std::unique_ptr<Solver> solver;
};

}  // namespace gridpath
