#include "grid/path.hpp"
