#include "search/index.hpp"
