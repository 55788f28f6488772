// What the commands share: common flags, the terminal and the exit status.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "flags.hpp"
#include "progress.hpp"
#include "sengoku/checks/chart_report.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/parallel.hpp"
#include "sengoku/project/workspace.hpp"
#include "sengoku/report/repeated_errors.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku::cli {

enum class Format { text, json, github };
enum class Status { passed, failed, could_not_run };

class Session {
public:
  Session();

  void declare_format(Flags& flags, Format last = Format::json);
  void declare_jobs(Flags& flags);
  void declare_game(Flags& flags);
  void declare_force(Flags& flags);

  Format format() const { return static_cast<Format>(format_.value_or(0)); }
  std::size_t jobs() const { return jobs_; }
  Style style() const { return out_style_; }
  const RunOptions& run_options() const { return run_; }
  Workspace& workspace();

  /// For when a page or a report is written there. What would be printed goes to standard error instead.
  void give_up_standard_output();

  /// To standard output. Throws `Error` if that fails. Beside annotations, no text can pass for one.
  void print(std::string_view text);

  /// To standard error, and as an annotation in that format.
  void complain(const Finding& finding);

  /// Prints a GitHub annotation, with the file's path from the top of the checkout.
  void annotate(Finding finding);

  /// Warns of what reading a chart changed, and of a tempo or offset that is not its stage's.
  void warn_about(const LoadedSong& song);

  /// A line for the user that is no part of the result.
  void remark(std::string_view text);

  /// Warns of each file that a folder's walk left out.
  void warn_about(std::span<const PassedOver> files);

  /// Reports a file that could not be used, or one difficulty of it. An error in something that many files
  /// share, such as the game, is told once and then counted.
  void refuse(const std::string& file, const Finding& failure, const ChartReport* difficulty = nullptr);
  const std::vector<Finding>& refusals() const { return refusals_; }

  /// Says how many more files those errors have stopped. `finish` does, if nothing has.
  void count_repeats();

  /// Does the work on one file. If the file cannot be used it is refused, and the run goes on.
  void attempt(const Found& file, const std::function<void()>& work);

  /// The worst that was raised is the exit status.
  void raise(Status status) { status_ = std::max(status_, status); }
  int finish();

  /// Runs `work(found)` on many threads, and gives the results to `take` in order.
  template <class Work, class Take>
  void each(const std::vector<Found>& files, std::string things, Work work, Take take) {
    workspace();  // Made before the threads want it.
    Progress progress(files.size(), std::move(things));
    for_each_in_order(
        files.size(), jobs_, [&](std::size_t i) { return work(files[i]); },
        [&](auto&& result) {
          const auto clear = progress.make_way();
          take(std::forward<decltype(result)>(result));
          progress.advance();
        });
  }

  /// The same for `work(path)`, where a file that cannot be used is refused and the rest go on.
  template <class Work, class Take>
  void each_file(const std::vector<Found>& files, std::string things, Work work, Take take) {
    using Attempt = std::pair<Found, std::optional<decltype(work(std::string()))>>;
    const auto try_one = [&](const Found& found) {
      Attempt made{found, std::nullopt};
      if (!found.failure)
        made.first.failure = failure_of(found.path, [&] { made.second = work(found.path); });
      return made;
    };
    each(files, std::move(things), try_one, [&](Attempt made) {
      made.second ? take(std::move(*made.second)) : refuse(made.first.path, *made.first.failure);
    });
  }

private:
  void print_as_it_is(std::string_view text) const;
  void print_error(std::string text) const;

  std::optional<std::size_t> format_;
  std::uint64_t jobs_ = 0;
  RunOptions run_;
  std::optional<Workspace> workspace_;
  Style out_style_;
  Style error_style_;
  bool prints_to_error_ = false;
  Status status_ = Status::passed;
  std::vector<Finding> refusals_;
  RepeatedErrors repeats_;
};

/// --stage and --difficulty.
void declare_chart_options(Flags& flags, PlayOptions& options);

/// Those, with --chart, --fps, --latency-ms and --calibration-ms.
void declare_play_options(Flags& flags, PlayOptions& options);

/// Throws `Error` for options that cannot go together.
void check_play_options(const PlayOptions& options);

/// A frame rate, or "game".
double frame_rate_in(const std::string& text);

}  // namespace sengoku::cli
