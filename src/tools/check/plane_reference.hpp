#include "check/reference_search.hpp"
