#include "algorithms/jps/jump.hpp"
