#pragma once

#include <string>

#include "draw/scene.hpp"

namespace gridpath {

[[nodiscard]] std::string png_picture(const Scene& scene);

}  // namespace gridpath
