#include "formats/query_text.hpp"
