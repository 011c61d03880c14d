#include "report/comparison.hpp"
