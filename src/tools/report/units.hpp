#include "report/table.hpp"
