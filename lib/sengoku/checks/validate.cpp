#include "sengoku/checks/validate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <limits>

#include "sengoku/base/names.hpp"
#include "sengoku/checks/catalogue.hpp"
#include "sengoku/checks/check.hpp"

namespace sengoku {
namespace {

constexpr std::size_t most_findings_of_a_check = 1000;

void require_check(const std::string& name, Locator& text, Position position) {
  if (find_check(name) != nullptr) return;
  throw Error({.message = fmt::format("there is no rule {}", in_quotes(name)),
               .help = suggest(name, check_names()),
               .place = text.at(position)});
}

bool can_run(const Check& check, const Subject& subject) {
  if (check.needs == Check::Needs::track) return subject.track != nullptr || !subject.track_error.empty();
  return check.needs == Check::Needs::beats || subject.bound != nullptr;
}

class Validation {
public:
  explicit Validation(const Subject& subject)
      : in_(subject), game_text_(subject.game.source), hidden_(subject.song.chart.allow.size()) {}

  Checked run() {
    for (const CheckLevel& level : in_.game.levels) require_check(level.check, game_text_, level.position);
    for (const Waiver& waiver : in_.chart.allow) require_check(waiver.check, in_.chart_text, waiver.position);
    for (const Check& check : all_checks()) {
      if (level_of(check.name, in_.game) != Severity::off && can_run(check, in_)) apply(check);
    }
    std::ranges::stable_sort(of_chart_, {}, &Finding::position);
    std::ranges::move(of_chart_, std::back_inserter(of_game_));
    return {std::move(of_game_), std::move(hidden_), std::move(in_.music), in_.game_played()};
  }

private:
  void apply(const Check& check) {
    const std::size_t most = in_.every_finding ? std::numeric_limits<std::size_t>::max()
                             : check.folds     ? 1
                                               : most_findings_of_a_check;
    checks::Findings found(check.name, most, in_.chart.allow);
    check.find != nullptr ? check.find(in_, found) : report_unused_waivers(found);
    if (found.skipped()) return;
    for (const auto& [waiver, count] : found.waived()) hidden_[waiver - in_.chart.allow.data()] = count;
    if (const std::size_t more = found.count() - found.kept().size(); more > 0) {
      found.kept().back().message += fmt::format(" (and {} more like it)", more);
    }
    for (Finding& finding : found.kept()) keep(check, std::move(finding));
  }

  void keep(const Check& check, Finding finding) {
    // A finding that comes with its check's name has weighed itself.
    finding.severity =
        level_of(check.name, in_.game).value_or(finding.check.empty() ? check.severity : finding.severity);
    finding.check = check.name;
    const bool in_game = check.points_at == Check::File::game ||
                         (check.points_at == Check::File::stage && !in_.stage.id.empty() && !finding.beat);
    finding.place = (in_game ? game_text_ : in_.chart_text).at(finding.position);
    // What came from the game's Lua has no line that we know of.
    if (in_game ? finding.position == 0 && in_.stage.from_game : in_.kind == ChartKind::game) {
      finding.place = {.file = finding.place.file};
      if (finding.message.find(in_quotes(in_.stage.id)) == std::string::npos &&
          check.points_at != Check::File::game)
        finding.message = fmt::format("stage {}: {}", in_quotes(in_.stage.id), finding.message);
    }
    (in_game ? of_game_ : of_chart_).push_back(std::move(finding));
  }

  void report_unused_waivers(checks::Findings& found) const {
    for (std::size_t i = 0; i < hidden_.size(); ++i) {
      if (hidden_[i] != 0U) continue;
      const Waiver& waiver = in_.chart.allow[i];
      found.add({.message = fmt::format("the chart waives {}, and does not break it{}", waiver.check,
                                        waiver.covers({}, {}) ? "" : " there"),
                 .help = "remove it from \"allow\"",
                 .position = waiver.position});
    }
  }

  checks::Context in_;
  Locator game_text_;
  std::vector<std::optional<std::size_t>> hidden_;
  std::vector<Finding> of_game_;
  std::vector<Finding> of_chart_;
};

}  // namespace

Checked validate(const Subject& subject) { return Validation(subject).run(); }

Finding no_such_stage(const GameFile& game, std::string_view id) {
  std::vector<std::string_view> ids(game.stages.size());
  std::transform(game.stages.begin(), game.stages.end(), ids.begin(),
                 [](const Stage& stage) -> std::string_view { return stage.id; });
  if (game.source.name.empty()) {
    return {.message = fmt::format("there is no stage {}, because no sengoku.json was found", in_quotes(id)),
            .help = "put the game's sengoku.json in or above the chart's folder, or pass --game"};
  }
  return {.message = fmt::format("{} has no stage {}", game.source.name, in_quotes(id)),
          .help = ids.empty() ? "copy the game's stages into its \"stages\"" : suggest(id, ids)};
}

}  // namespace sengoku
