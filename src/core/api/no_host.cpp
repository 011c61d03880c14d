#include "algorithms/choice.hpp"

namespace gridpath {

std::vector<Algorithm> hosted_algorithms() { return {}; }

Prepared prepare_with_cache(const AlgorithmChoice&, const Grid&, const PrepareOptions&) {
  throw Error("the core opens no file; use save_index, or link gridpath::io in its place",
              ErrorKind::unsupported);
}

}  // namespace gridpath
