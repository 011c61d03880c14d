#pragma once

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

/// A compressed path database (Botea, 2011; Strasser, Harabor and Botea, 2014) holds the first move
/// from every cell to every cell, so a query only walks. Shortest under all rules and costs. The
/// build grows with the square of the free cells.
Algorithm cpd_algorithm();

}  // namespace gridpath
