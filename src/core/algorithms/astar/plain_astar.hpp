#include "algorithms/astar/solvers.hpp"
