#include "cli/search_pictures.hpp"

#include "cli/picture_output.hpp"
#include "gridpath/draw/posthoc_trace.hpp"
#include "gridpath/support/error.hpp"
#include "gridpath/support/output_file.hpp"

namespace gridpath::cli {
namespace {

bool is_same_target(const std::filesystem::path& one, const std::filesystem::path& other) {
  return !one.empty() && !other.empty() &&
         std::filesystem::weakly_canonical(std::filesystem::absolute(one)) ==
             std::filesystem::weakly_canonical(std::filesystem::absolute(other));
}

}  // namespace

std::vector<Option> SearchPictures::options() {
  return {path_option("--draw", "FILE", picture,
                      "Show the search: .svg, .png, .html, or - for the terminal"),
          path_option("--trace", "FILE", trace,
                      "Write the search for the Posthoc viewer, as X.trace.json")};
}

void SearchPictures::check_names(const std::filesystem::path& map,
                                 const std::filesystem::path& output, Format format) const {
  if (!picture.empty()) {
    require_picture_name(picture);
  }
  refuse_to_overwrite(map, picture);
  refuse_to_overwrite(map, trace);
  const bool follows_text = picture == "-" && format == Format::text;
  if ((is_same_target(picture, output) && !follows_text) || is_same_target(trace, output) ||
      is_same_target(trace, picture)) {
    throw Error(
        "the result, --draw and --trace each need a place of their own; name a file with -o");
  }
}

void SearchPictures::write(const Scene& scene) const {
  if (!picture.empty()) {
    write_picture(scene, picture);
  }
  if (!trace.empty() && scene.query) {
    OutputFile file(trace, OutputFile::Mode::whole);
    write_posthoc_trace(scene.searches.front(), *scene.query, file);
    file.finish();
  }
}

}  // namespace gridpath::cli
