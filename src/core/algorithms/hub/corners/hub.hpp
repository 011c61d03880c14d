#include "algorithms/hub/hub.hpp"
