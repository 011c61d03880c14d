#include "draw/pictures.hpp"
