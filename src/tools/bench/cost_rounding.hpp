#include "check/checker.hpp"
