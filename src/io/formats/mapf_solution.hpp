#include "formats/queries/mapf_files.hpp"
