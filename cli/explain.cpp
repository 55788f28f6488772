#include "commands.hpp"
#include "sengoku/report/json.hpp"
#include "sengoku/report/rules_text.hpp"
#include "sengoku/verify/rules.hpp"

namespace sengoku::cli {
namespace {

class ExplainCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    flags.argument("RULE", name_, "The name in a finding's brackets (default: list them all)", false);
    session.declare_format(flags);
  }

  void run(Session& session) override {
    std::vector<RulePage> pages(validation_rules().begin(), validation_rules().end());
    if (!name_.empty()) {
      const Rule* rule = find_rule(name_);
      if (rule == nullptr)
        throw Error("", "there is no rule " + in_quotes(name_), suggest(name_, rule_names()));
      pages = {*rule};
    }
    if (session.format() == Format::text) {
      return session.print(name_.empty() ? rule_list_text(pages, session.style())
                                         : rule_page_text(pages.front(), session.style()));
    }
    for (const RulePage& page : pages) session.print(rule_json(page));
  }

private:
  std::string name_;
};

}  // namespace

std::unique_ptr<Command> explain_command() { return std::make_unique<ExplainCommand>(); }

}  // namespace sengoku::cli
