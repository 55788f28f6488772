// What every page is made of, plots aside.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "sengoku/game/game.hpp"
#include "sengoku/report/html/markup.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku::html {

/// The whole file.
std::string page(std::string_view command, std::string_view title, const Html& body);

/// What a page opens with, if it has several parts or files that could not be read.
Html overview(std::string_view title, std::string_view summary, const Html& index,
              std::span<const Finding> failures);

/// Says that only some files are shown, if so, and which come `first`.
Html shortlist_remark(std::size_t shown, std::size_t all, std::string_view first);

/// The part of a page for one file. `link_to` leads to it by its number.
Html article(std::size_t number, std::string_view file, std::string_view summary, const Html& body);
Html link_to(std::size_t number, std::string_view file);

Html card(const Html& body);

/// Side by side where there is room.
Html side_by_side(const Html& cards);
Html pair(const Html& first, const Html& second);

Html toned(Tone tone, const Html& text);

/// Small print; nothing for no text.
Html aside(std::string_view text);

/// A headline figure.
struct Tile {
  std::string name;
  std::string value;
  std::string remark;
  Tone tone = Tone::plain;
};
Html tiles(const std::vector<Tile>& all);

using Row = std::vector<Html>;
Html table(const Row& headings, const std::vector<Row>& rows);

/// One that the text report has too, with its headings first. `lead` may dress the first cell of each row.
Html table(const std::vector<Cells>& rows,
           const std::function<Html(std::size_t row, const std::string& text)>& lead = {});

struct Fact {
  std::string name;
  Html text;
};

Html fact_list(const std::vector<Fact>& facts);

/// Where the figures come from: `facts`, then the game in force and what is `assumed`.
Html provenance(std::vector<Fact> facts, const GameFile& game, std::string_view assumed);

Html notice(Tone tone, std::string_view label, std::string_view text, const Html& more = {},
            std::string_view id = {});

/// `more` follows its place.
Html notice(const Finding& finding, std::string_view id = {}, const Html& more = {});

/// One entry of a figure's legend.
Html key(std::string_view colour, std::string_view glyph, std::string_view meaning);

struct Caption {
  std::string title;
  std::string unit;
  Html keys;
};
Html figure(const Caption& caption, const Html& body);

/// In place of a figure that there is nothing to draw in.
Html no_figure(const std::string& title, std::string_view why);

}  // namespace sengoku::html
