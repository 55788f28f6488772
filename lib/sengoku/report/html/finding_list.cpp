#include "sengoku/report/html/finding_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "sengoku/base/names.hpp"
#include "sengoku/report/html/page.hpp"
#include "sengoku/report/html/time_axis.hpp"

namespace sengoku::html {
namespace {

constexpr std::size_t open_of_a_check = 3;

using Group = std::pair<bool, std::string_view>;

Group group_of(const Listed& listed) {
  return {listed.finding->severity != Severity::error, listed.finding->check};
}

/// A note starts with what its finding rests on, and may go on to something of its own.
std::string_view premise_of(const Finding& finding) {
  return std::string_view(finding.note).substr(0, finding.note.find("; "));
}

/// The findings that have one premise.
struct Sharing {
  std::size_t count = 0;
  std::set<std::string> checks;
};
using Notes = std::map<std::string_view, Sharing>;

Html notice_of(const Listed& listed, const Notes& notes) {
  Finding finding = *listed.finding;
  if (const std::string_view premise = premise_of(*listed.finding);
      !premise.empty() && notes.at(premise).count > 1)
    finding.note.erase(0, premise.size() + 2);
  return notice(finding, listed.id,
                listed.marked
                    ? markup(R"(<a href="#{}">see {}</a>)", listed.mark_id(), bar_name(*finding.beat))
                    : Html());
}

Html notices_of_a_check(std::span<const Listed> findings, const Notes& notes) {
  Html open;
  Html folded;
  std::size_t shown = 0;
  for (; shown < findings.size() && !findings[shown].id.empty(); ++shown)
    (shown < open_of_a_check ? open : folded) += notice_of(findings[shown], notes);
  if (findings.size() <= open_of_a_check) return open;
  if (shown < findings.size())
    folded += aside(fmt::format("And {} more, which --format json lists.", findings.size() - shown));
  return open + markup(R"(<details><summary>{} more of [{}]</summary><div class="stack">{}</div></details>)",
                       findings.size() - open_of_a_check, findings.front().finding->check, folded);
}

}  // namespace

std::vector<Listed> list_findings(std::span<const Finding> findings, std::size_t part, std::size_t most) {
  std::vector<Listed> all;
  std::map<Group, std::size_t> counts;
  for (const Finding& finding : findings) {
    Listed& listed = all.emplace_back(Listed{.finding = &finding});
    if (++counts[group_of(listed)] <= std::max(most, open_of_a_check))
      listed.id = fmt::format("finding-{}-{}", part + 1, all.size());
  }
  std::ranges::stable_sort(all, {}, group_of);
  return all;
}

Html notices(std::span<const Listed> findings) {
  Notes notes;
  for (const Listed& listed : findings) {
    if (listed.id.empty() || premise_of(*listed.finding).empty()) continue;
    Sharing& sharing = notes[premise_of(*listed.finding)];
    ++sharing.count;
    sharing.checks.insert("[" + listed.finding->check + "]");
  }
  Html all;
  for (auto first = findings.begin(); first != findings.end();) {
    const auto past = std::ranges::upper_bound(first, findings.end(), group_of(*first), {}, group_of);
    all += notices_of_a_check({std::exchange(first, past), past}, notes);
  }
  for (const auto& [note, sharing] : notes) {
    if (sharing.count > 1)
      all += notice(Tone::faint,
                    "note on " + listed(std::vector(sharing.checks.begin(), sharing.checks.end())), note);
  }
  return all;
}

}  // namespace sengoku::html
