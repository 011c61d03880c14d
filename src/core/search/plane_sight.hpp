#include "search/line_of_sight.hpp"
