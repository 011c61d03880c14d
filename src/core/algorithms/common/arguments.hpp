#include "algorithms/common/algorithm.hpp"
