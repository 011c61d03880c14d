#include "algorithms/anyangle/anyangle.hpp"
