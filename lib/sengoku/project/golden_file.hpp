// A log's golden on disk, which may not exist yet.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "sengoku/project/disk.hpp"
#include "sengoku/regress/against_golden.hpp"
#include "sengoku/regress/test_report.hpp"

namespace sengoku {

std::string golden_of(const std::string& log);

/// As they would be typed: "--fps game --stage honnoji".
std::string flags_text(const PlayOptions& options);

/// What a play came to, as far as its golden cares.
struct Candidate {
  const Song& song;
  std::string text;                                     ///< The golden that it would make.
  std::function<GoldenVerdict(const Golden&)> against;  ///< Needed only if the texts differ.
  bool judged_any = false;
};

class GoldenFile {
public:
  /// `given` are this run's flags. A golden that is damaged throws `Error`, unless it is `to_update`.
  GoldenFile(Disk& disk, const std::string& log, const PlayOptions& given, bool to_update);

  /// Whether it held the game's own results when it was read.
  bool was_the_games() const {
    return source_ && source_->text.find(R"("songTime": [)") != std::string::npos;
  }

  /// The flags that are given, over those that it remembers. The chart is relative to the golden.
  const PlayOptions& options() const { return options_; }
  const PlayOptions& remembered() const { return remembered_; }

  void check(const Candidate& play, TestReport& report) const;

  /// Throws `Error` rather than keep a play that judged nothing.
  void update(const Candidate& play, TestReport& report) const;

private:
  std::vector<std::string> changes_by(const Candidate& play) const;

  Disk& disk_;
  std::string path_;
  std::optional<Source> source_;
  PlayOptions remembered_;
  PlayOptions options_;
};

}  // namespace sengoku
