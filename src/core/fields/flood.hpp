#include "fields/dijkstra_variants.hpp"
