#include "sengoku/verify/validate.hpp"

#include <fmt/core.h>

#include "sengoku/core/names.hpp"
#include "sengoku/verify/checks/check.hpp"
#include "sengoku/verify/rules.hpp"

namespace sengoku {
namespace {

constexpr std::size_t most_findings_of_a_rule = 1000;

void require_rule(const std::string& name, Locator& text, Position position) {
  if (find_rule(name) != nullptr) return;
  throw Error({.message = fmt::format("there is no rule {}", in_quotes(name)),
               .help = suggest(name, rule_names()),
               .place = text.at(position)});
}

Severity severity_of(const Rule& rule, const Game& game) {
  for (const RuleLevel& level : game.levels) {
    if (level.rule == rule.name) return level.severity;
  }
  return rule.severity;
}

bool can_run(const Rule& rule, const Subject& subject) {
  if (rule.needs == Rule::Needs::track) return subject.track != nullptr || !subject.track_error.empty();
  return rule.needs == Rule::Needs::beats || subject.bound != nullptr;
}

class Validation {
public:
  explicit Validation(const Subject& subject) : in_(subject), game_text_(subject.game.source) {}

  std::vector<Finding> run() {
    for (const RuleLevel& level : in_.game.levels) require_rule(level.rule, game_text_, level.position);
    for (const Waiver& waiver : in_.chart.allow) require_rule(waiver.rule, in_.chart_text, waiver.position);
    for (const Rule& rule : validation_rules()) {
      if (severity_of(rule, in_.game) != Severity::off && can_run(rule, in_)) apply(rule);
    }
    std::stable_sort(of_chart_.begin(), of_chart_.end(),
                     [](const Finding& a, const Finding& b) { return a.position < b.position; });
    std::move(of_chart_.begin(), of_chart_.end(), std::back_inserter(of_game_));
    return std::move(of_game_);
  }

private:
  void apply(const Rule& rule) {
    checks::Findings found(rule.name, rule.folds ? 1 : most_findings_of_a_rule);
    rule.check != nullptr ? rule.check(in_, found) : report_unused_waivers(found);
    for (const Waiver& waiver : in_.chart.allow) {
      if (waiver.rule != rule.name) continue;
      if (found.count() == 0) unused_.push_back(&waiver);
      return;
    }
    if (const std::size_t more = found.count() - found.kept().size(); more > 0) {
      found.kept().back().message += fmt::format(" (and {} more like it)", more);
    }
    const bool in_game =
        rule.points_at == Rule::File::game || (rule.points_at == Rule::File::stage && !in_.stage.id.empty());
    for (Finding& finding : found.kept()) {
      finding.rule = rule.name;
      finding.severity = severity_of(rule, in_.game);
      finding.place = (in_game ? game_text_ : in_.chart_text).at(finding.position);
      (in_game ? of_game_ : of_chart_).push_back(std::move(finding));
    }
  }

  void report_unused_waivers(checks::Findings& found) const {
    for (const Waiver* waiver : unused_) {
      found.add({.message = fmt::format("the chart waives {}, and does not break it", waiver->rule),
                 .help = "remove it from \"allow\"",
                 .position = waiver->position});
    }
  }

  checks::Context in_;
  Locator game_text_;
  std::vector<const Waiver*> unused_;
  std::vector<Finding> of_game_;
  std::vector<Finding> of_chart_;
};

}  // namespace

std::vector<Finding> validate(const Subject& subject) { return Validation(subject).run(); }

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
