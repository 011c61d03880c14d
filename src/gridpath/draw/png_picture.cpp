#include "gridpath/draw/png_picture.hpp"

#include <cstddef>

#include "gridpath/draw/ink.hpp"
#include "gridpath/draw/panel.hpp"
#include "gridpath/draw/raster.hpp"
#include "gridpath/draw/sheet.hpp"

namespace gridpath {

std::string png_picture(const Scene& scene) {
  const Sheet sheet(scene, 0);
  Raster picture(sheet.extent(), paper_ink);
  for (std::size_t number = 0; number < sheet.panels.size(); ++number) {
    picture.paste(flatten(sheet.panels[number], sheet.pen), sheet.corner_of(number));
  }
  return picture.to_png();
}

}  // namespace gridpath
