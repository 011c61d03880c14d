#include "search/any_angle_path.hpp"
