#include "bench/recorder.hpp"
