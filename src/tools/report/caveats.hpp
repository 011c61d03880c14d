#include "report/results.hpp"
