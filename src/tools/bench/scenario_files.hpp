#include "bench/plan.hpp"
