#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "gridpath/search/solver.hpp"

namespace gridpath {

class IndexWriter;

/// A map prepared for one algorithm. Queries never change it, so threads share it.
class Index {
 public:
  Index() = default;
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;
  virtual ~Index() = default;

  /// A solver for one thread. It must not outlive the index.
  [[nodiscard]] virtual std::unique_ptr<Solver> make_solver() const = 0;

  /// The memory that the index holds, if that is known.
  [[nodiscard]] virtual std::optional<std::size_t> bytes() const = 0;

  /// Writes what is slow to build, for an algorithm with `Feature::cache`.
  virtual void store(IndexWriter&) const {}
};

}  // namespace gridpath
