#include "files/output_file.hpp"
