#include "bench/verifier.hpp"
