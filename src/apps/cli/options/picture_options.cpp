#include "cli/options/picture_options.hpp"

#include "cli/output/picture_output.hpp"
#include "draw/pictures.hpp"
#include "files/file_registry.hpp"
#include "files/output_file.hpp"

namespace gridpath::cli {

std::vector<Option> PictureOptions::options() {
  return {path_option("--draw", "FILE", picture,
                      "Show the search: .svg, .png, .html, or - for the terminal"),
          output_option(trace, {"json", "yaml", "yml"}, "--trace",
                        "Write the search for the Posthoc viewer, as X.trace.json")};
}

void PictureOptions::check_names(const std::filesystem::path& output, Format format) const {
  if (picture.empty()) {
    return;
  }
  require_picture_name(picture);
  const bool follows_text = picture == "-" && is_stdout(output) && format == Format::text;
  if (!follows_text) {
    FileRegistry::register_output(picture);
  }
}

void PictureOptions::write(const Scene& scene) const {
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
