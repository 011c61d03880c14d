#include "formats/scenario.hpp"
