#include "grid/rules.hpp"
