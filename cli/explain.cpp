#include "commands.hpp"
#include "sengoku/checks/catalogue.hpp"
#include "sengoku/report/json/chart.hpp"
#include "sengoku/report/rules_text.hpp"

namespace sengoku::cli {
namespace {

class ExplainCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    flags.argument("RULE", name_, "The name in a finding's brackets (default: list them all)", false);
    session.declare_format(flags);
  }

  void run(Session& session) override {
    std::vector<CheckPage> pages(all_checks().begin(), all_checks().end());
    if (!name_.empty()) {
      const Check* rule = find_check(name_);
      if (rule == nullptr)
        throw Error("", "there is no rule " + in_quotes(name_), suggest(name_, check_names()));
      pages = {*rule};
    }
    if (session.format() == Format::text) {
      return session.print(name_.empty() ? check_list_text(pages, session.style())
                                         : check_page_text(pages.front(), session.style()));
    }
    for (const CheckPage& page : pages) session.print(check_json(page));
  }

private:
  std::string name_;
};

}  // namespace

std::unique_ptr<Command> explain_command() { return std::make_unique<ExplainCommand>(); }

}  // namespace sengoku::cli
