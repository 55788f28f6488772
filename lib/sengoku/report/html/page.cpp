#include "sengoku/report/html/page.hpp"

#include <fmt/format.h>

#include "sengoku/base/names.hpp"
#include "sengoku/report/findings.hpp"
#include "sengoku/report/html/style.hpp"
#include "sengoku/report/phrases.hpp"

namespace sengoku::html {
namespace {

constexpr std::size_t most_failures = 100;

constexpr Pattern<5> document = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{} · sengoku {}</title>
<style>{}</style>
</head>
<body>
<p class="brand faint"><b>sengoku</b> {}</p>
<main>
{}</main>
</body>
</html>
)";

std::string_view colour_of(Tone tone) {
  constexpr std::array<std::string_view, 6> colours{"ink", "ink", "faint", "good", "doubtful", "bad"};
  return name_of(tone, colours);
}

/// The source line, with the character at the finding's position marked.
Html excerpt(const Place& place) {
  if (place.excerpt.empty()) return {};
  std::string line = place.excerpt;
  std::replace(line.begin(), line.end(), '\t', ' ');
  const std::size_t caret = std::min(place.caret, line.size());
  std::size_t past = std::min(caret + 1, line.size());
  while (past < line.size() && (line[past] & 0xC0) == 0x80) ++past;  // The rest of a UTF-8 character.
  return markup(R"(<pre><span class="faint">{} | </span>{}<mark>{}</mark>{}</pre>)", place.line,
                line.substr(0, caret), line.substr(caret, past - caret), line.substr(past));
}

/// A phrase of ours, whose backquotes mark commands.
Html with_code(std::string_view text) {
  Html marked;
  for (;;) {
    const std::size_t open = text.find('`');
    const std::size_t close = text.find('`', open + 1);
    if (close == std::string_view::npos) return marked + text;
    marked += markup("{}<code>{}</code>", text.substr(0, open), text.substr(open + 1, close - open - 1));
    text.remove_prefix(close + 1);
  }
}

Html remark(std::string_view label, std::string_view text) {
  return text.empty() ? Html() : markup("<p><b>{}:</b> {}</p>", label, with_code(text));
}

/// A long path breaks after a folder.
Html breakable(std::string_view path) {
  Html broken;
  for (std::size_t slash = 0; (slash = path.find('/')) != std::string_view::npos;
       path.remove_prefix(slash + 1))
    broken += markup("{}<wbr>", path.substr(0, slash + 1));
  return broken + path;
}

}  // namespace

std::string page(std::string_view command, std::string_view title, const Html& body) {
  return markup(document, title, command, style_sheet(), command, body).bytes();
}

Html overview(std::string_view title, std::string_view summary, const Html& index,
              std::span<const Finding> failures) {
  Html unreadable;
  const std::size_t shown = std::min(failures.size(), most_failures);
  for (const Finding& failure : failures.first(shown)) unreadable += notice(failure);
  if (shown < failures.size())
    unreadable += aside(fmt::format("And {} more that could not be read.", failures.size() - shown));
  const std::string unread =
      failures.empty() ? "" : "; " + std::to_string(failures.size()) + " could not be read";
  return markup("<article><header><h1>{}</h1><p class=\"faint\">{}{}</p></header>\n{}{}</article>\n", title,
                summary, unread, index.empty() ? Html() : card(index), unreadable);
}

Html shortlist_remark(std::size_t shown, std::size_t all, std::string_view first) {
  if (shown == all) return {};
  return aside(fmt::format("These are the {} of {} that most need a look: {}. --format json has them all.",
                           shown, all, first));
}

Html article(std::size_t number, std::string_view file, std::string_view summary, const Html& body) {
  return markup(
      "<article id=\"part-{}\"><header><h2>{}</h2><p class=\"faint\">{}</p></header>\n{}</article>\n",
      number + 1, breakable(file), summary, body);
}

Html link_to(std::size_t number, std::string_view file) {
  return markup(R"(<a href="#part-{}">{}</a>)", number + 1, breakable(file));
}

Html card(const Html& body) { return markup("<section class=\"card\">{}</section>\n", body); }

Html side_by_side(const Html& cards) { return markup(R"(<div class="pair">{}</div>)", cards); }

Html pair(const Html& first, const Html& second) { return side_by_side(card(first) + card(second)); }

Html toned(Tone tone, const Html& text) {
  return tone == Tone::plain ? text : markup(R"(<b class="{}">{}</b>)", colour_of(tone), text);
}

Html aside(std::string_view text) {
  return text.empty() ? Html() : markup(R"(<p class="aside">{}</p>)", text);
}

Html tiles(const std::vector<Tile>& all) {
  Html list;
  for (const Tile& tile : all) {
    list += markup(R"(<div><dt>{}</dt><dd class="{}">{}</dd><dd>{}</dd></div>)", tile.name,
                   colour_of(tile.tone), tile.value, tile.remark);
  }
  return markup("<dl class=\"tiles\">{}</dl>\n", list);
}

Html table(const Row& headings, const std::vector<Row>& rows) {
  Html head;
  for (const Html& heading : headings) head += markup("<th>{}</th>", heading);
  Html body;
  for (const Row& row : rows) {
    Html cells;
    for (const Html& cell : row) cells += markup("<td>{}</td>", cell);
    body += markup("<tr>{}</tr>\n", cells);
  }
  return markup("<div class=\"rows\"><table><tr>{}</tr>\n{}</table></div>", head, body);
}

Html table(const std::vector<Cells>& rows, const std::function<Html(std::size_t, const std::string&)>& lead) {
  Row headings;
  for (const Cell& cell : rows.front())
    headings.push_back(cell.tone == Tone::strong ? toned(cell.tone, cell.text) : Html(cell.text));
  std::vector<Row> body;
  for (const Cells& cells : std::span(rows).subspan(1)) {
    Row& row = body.emplace_back();
    for (const Cell& cell : cells) row.push_back(toned(cell.tone, cell.text));
    if (lead) row.front() = lead(body.size() - 1, cells.front().text);
  }
  return table(headings, body);
}

Html fact_list(const std::vector<Fact>& facts) {
  Html list;
  for (const Fact& fact : facts) list += markup("<dt>{}</dt><dd>{}</dd>", fact.name, fact.text);
  return markup("<dl class=\"facts\">{}</dl>\n", list);
}

Html provenance(std::vector<Fact> facts, const GameFile& game, std::string_view assumed) {
  facts.push_back({"game", game_in_force(game)});
  facts.push_back({"note", with_code(assumed)});
  return fact_list(facts);
}

Html notice(Tone tone, std::string_view label, std::string_view text, const Html& more, std::string_view id) {
  return markup("<div class=\"notice {}\"{}><p><b>{}:</b> <span>{}</span></p>{}</div>\n", colour_of(tone),
                id.empty() ? Html() : markup(R"( id="{}")", id), label, text, more);
}

Html notice(const Finding& finding, std::string_view id, const Html& more) {
  Html rest = markup(R"(<p><code class="faint">{}{}</code> {}</p>{})", place_text(finding.place),
                     finding.check.empty() ? "" : " [" + finding.check + "]", more, excerpt(finding.place));
  for (const std::string& detail : finding.details) rest += markup("<p>{}</p>", detail);
  return notice(finding.severity == Severity::error ? Tone::bad : Tone::doubtful,
                name_of(finding.severity, severity_names), finding.message,
                rest + remark("help", finding.help) + remark("note", finding.note), id);
}

Html key(std::string_view colour, std::string_view glyph, std::string_view meaning) {
  return markup(R"(<span><i class="{}">{}</i>{}</span>)", colour, glyph, meaning);
}

Html figure(const Caption& caption, const Html& body) {
  return markup("<figure><figcaption><h3>{} <small>{}</small></h3>{}</figcaption>\n{}</figure>\n",
                caption.title, caption.unit, caption.keys, body);
}

Html no_figure(const std::string& title, std::string_view why) {
  return figure({.title = title}, markup(R"(<p class="aside">Nothing to show: {}.</p>)", why));
}

}  // namespace sengoku::html
