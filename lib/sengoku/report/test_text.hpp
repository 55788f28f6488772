// `test`'s report: text, GitHub annotations and JUnit.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "sengoku/regress/test_report.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku {

/// Nothing for a log that passed with nothing to say.
std::string test_text(const TestReport& report, Style style);

/// One change to a game can fail hundreds of logs, so only the first few failures are told whole.
class SuiteText {
public:
  std::string add(const TestReport& report, Style style);

private:
  std::size_t failures_ = 0;
};

/// Says who played, and ends with "N passed, N failed".
std::string test_total(std::span<const TestReport> reports, Style style);

/// A finding for the survivors, if there are any.
std::optional<Finding> survivors_finding(const MutationReport& report);
std::string mutation_total(std::span<const MutationReport> reports, Style style);

std::string junit_xml(std::span<const TestReport> reports, std::span<const MutationReport> mutations);

}  // namespace sengoku
