#include "algorithms/choice.hpp"
