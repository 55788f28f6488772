#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "sengoku/report/findings.hpp"
#include "sengoku/report/test_text.hpp"

namespace sengoku {
namespace {

/// All text goes through `printable`, since pugixml lets through control characters that XML forbids.
void add_case(pugi::xml_node suite, const TestReport& report) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("classname") = "sengoku";
  test.append_attribute("name") = printable(report.file).c_str();
  std::string text;
  for (const Finding& finding : report.findings) text += finding_text(finding);
  if (text.empty()) return;
  const char* kind = report.unreadable ? "error" : !report.passed() ? "failure" : "system-out";
  pugi::xml_node body = test.append_child(kind);
  body.text() = text.c_str();
  const auto worst =
      std::max_element(report.findings.begin(), report.findings.end(),
                       [](const Finding& a, const Finding& b) { return a.severity < b.severity; });
  if (!report.passed()) body.append_attribute("message") = printable(worst->message).c_str();
}

}  // namespace

std::string junit_xml(std::span<const TestReport> reports, std::span<const MutationReport> mutations) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  pugi::xml_node suite = suites.append_child("testsuite");
  for (const TestReport& report : reports) add_case(suite, report);
  for (const MutationReport& mutation : mutations) {
    TestReport mutants{.file = mutations.size() == 1 ? "--mutate" : "--mutate " + mutation.game};
    if (const std::optional<Finding> survivors = survivors_finding(mutation))
      mutants.findings.push_back(*survivors);
    add_case(suite, mutants);
  }
  for (pugi::xml_node node : {suites, suite}) {
    node.append_attribute("name") = "sengoku";
    for (const auto& [name, path] :
         {std::pair("tests", "testcase"), {"failures", "testcase/failure"}, {"errors", "testcase/error"}}) {
      node.append_attribute(name) = suite.select_nodes(path).size();
    }
  }
  suite.append_attribute("skipped") = 0;  // Jenkins' schema allows this here, and not on `testsuites`.
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace sengoku
