#pragma once

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

/// HPA* (Botea, Müller and Schaeffer, 2004) cuts the map into clusters and stores the routes
/// between their entrances. A query searches those, lays them end to end and straightens the
/// result. It finds a path whenever there is one, under all rules and costs, and usually a nearly
/// shortest one.
Algorithm hpa_algorithm();

}  // namespace gridpath
