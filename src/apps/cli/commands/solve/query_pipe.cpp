#include "cli/commands/solve/query_pipe.hpp"

#include <algorithm>

#include "cli/common/console.hpp"
#include "cli/output/answers.hpp"
#include "formats/queries/query_request.hpp"
#include "formats/queries/query_text.hpp"

namespace gridpath::cli {
namespace {

class QueryPipe {
 public:
  QueryPipe(const Itinerary& usual, SolveSession& session, OutputFile& output)
      : usual_(&usual),
        session_(&session),
        output_(&output),
        context_{session.settings->map_name, session.seen.extent(), session.settings->rules,
                 session.runners.front().cells(), session.settings->coordinates} {}

  /// Writes the answer, and returns false if it fails its check. An invalid query writes nothing.
  bool answer(const QueryRequest& question) {
    if (question.ask == QueryKind::path) {
      return answer_path(question);
    }
    if (question.ask == QueryKind::edit) {
      answer_edit(question.edit);
      return true;
    }
    if (!session_->settings->asking.occupancy->empty()) {
      throw Error(
          concat("--occupied and --reserved apply to paths, not to a ", name_of(question.ask)));
    }
    if (question.ask == QueryKind::field) {
      return answer_field(question);
    }
    if (question.ask == QueryKind::matrix) {
      write_matrix(context_, pathfinder(), question.from,
                   question.to.empty() ? question.from : question.to, GridFormat::json, *output_);
    } else if (context_.rules.elevation != nullptr) {
      throw Error("a line of sight cannot take the heights of --elevation", ErrorKind::unsupported);
    } else {
      const Query ends{question.from.front(), question.to.front()};
      output_->write(sight_json(context_, ends, pathfinder().first_wall(ends.start, ends.goal)));
    }
    return true;
  }

  /// True if an algorithm failed on a valid edit. Its map may then differ from the checker's.
  [[nodiscard]] bool has_unfinished_edit() const { return is_editing_; }

 private:
  [[nodiscard]] const Pathfinder& pathfinder() const {
    return session_->runners.front().pathfinder();
  }

  bool answer_path(const QueryRequest& question) {
    const std::vector<SolveResult> results =
        session_->answer(question.from.front(), {question.via.value_or(usual_->via), question.to,
                                                 question.within.value_or(usual_->within)});
    output_->write(to_line(to_json(results)) + '\n');
    return std::ranges::none_of(results,
                                [](const SolveResult& result) { return result.fault.has_value(); });
  }

  void answer_edit(const MapEdit& edit) {
    session_->require_valid(edit);
    is_editing_ = true;
    const auto [changed, time] = session_->apply(edit);
    is_editing_ = false;
    output_->write(
        to_line({{"schema", schema_version}, {"changed", changed}, {"update_ns", time}}) + '\n');
  }

  bool answer_field(const QueryRequest& question) {
    const std::vector<FieldPart> parts = parse_field_parts(question.write);
    Field& field = field_ ? *field_ : field_.emplace(pathfinder());
    FieldAnswer answer{question.to.empty() ? Flow::from : Flow::to,
                       question.to.empty() ? question.from : question.to,
                       context_.coordinates.cost_in_cells(question.max_cost), &field};
    const Nanoseconds began = steady_now();
    field.compute(answer.flow, answer.sources, answer.max_cost);
    answer.time = steady_now() - began;
    if (session_->settings->checks_promise) {
      answer.fault = check_field({session_->seen, context_.rules}, answer.flow, answer.sources,
                                 field.costs(), answer.max_cost);
    }
    write_field(context_, answer, parts, GridFormat::json, *output_);
    return !answer.fault;
  }

  const Itinerary* usual_;
  SolveSession* session_;
  OutputFile* output_;
  MapContext context_;
  std::optional<Field> field_;
  bool is_editing_ = false;
};

}  // namespace

Exit answer_lines(const std::filesystem::path& queries, const std::filesystem::path& output,
                  const Itinerary& usual, SolveSession& session) {
  InputFile input(queries);
  std::ranges::for_each(session.runners, &SolveRunner::warm_up);
  LineReader lines(input);
  std::optional<std::string_view> line = next_query_line(lines);
  if (!line) {
    throw FileError({lines.place().file}, "there are no queries; write one 'sx sy gx gy' a line");
  }
  // Answers are streamed only if the queries come from a pipe, whose writer may wait for each.
  OutputFile file(output, std::filesystem::is_regular_file(queries) ? OutputFile::Mode::whole
                                                                    : OutputFile::Mode::stream);
  QueryPipe pipe(usual, session, file);
  Exit exit = Exit::yes;
  for (; line; line = next_query_line(lines)) {
    try {
      exit = std::max(exit,
                      pipe.answer(parse_query_request(*line, session.settings->coordinates.frame))
                          ? Exit::yes
                          : Exit::no);
    } catch (const FileError&) {
      throw;  // Writing the output failed, which is no fault of this line.
    } catch (const Error& error) {
      file.write(
          to_line(
              {{"schema", schema_version}, {"line", lines.place().line}, {"error", error.what()}}) +
          '\n');
      print_error(FileError(lines.place(), error.what()).what());
      exit = Exit::failed;
    }
    file.flush();
    if (pipe.has_unfinished_edit()) {
      break;
    }
  }
  file.finish();
  return exit;
}

}  // namespace gridpath::cli
