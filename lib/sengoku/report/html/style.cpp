#include "sengoku/report/html/style.hpp"

namespace sengoku::html {
namespace {

// A class that names a colour sets `color`, and shapes are drawn in `currentColor`, so that one class serves
// a word, a key and a mark. A table that scrolls sideways has a shadow, which its own end covers.
constexpr Pattern<0> sheet = R"css(
:root { color-scheme: light dark; --paper: #f4f1ea; --card: #fffefb; --ink: #1e2230; --faint: #646879;
  --rule: #dedad0; --wash: #f2efe7; --blue: #2563b8; --teal: #0b7d78; --violet: #8247b5; --good: #1c7a45;
  --doubtful: #a35f00; --bad: #c5281c }
@media (prefers-color-scheme: dark) {
  :root { --paper: #0f1118; --card: #181b26; --ink: #e9e7e1; --faint: #9a9fb2; --rule: #303546;
    --wash: #222634; --blue: #6fabff; --teal: #45cfc2; --violet: #c79bf5; --good: #5fd08c;
    --doubtful: #f0b24e; --bad: #ff7667 }
}
* { box-sizing: border-box; margin: 0 }
body { max-width: 1120px; margin: auto; padding: 24px; background: var(--paper); color: var(--ink);
  font: 15px/1.45 Inter, system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere }
a { color: var(--blue) }
code, pre { font: 13px/1.5 ui-monospace, monospace }
h1, h2 { font-size: 28px; line-height: 1.2; letter-spacing: -.01em }
h3 { font-size: 15px }
summary { cursor: pointer; color: var(--blue); padding: 8px 0 }
.brand { margin-bottom: 6px; font-size: 12px; letter-spacing: .14em; text-transform: uppercase }
.brand b { color: var(--bad) }
article, .card, .stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px;
  align-content: start }
article + article { margin-top: 44px; content-visibility: auto; contain-intrinsic-size: auto 1200px }
article + article h2 { font-size: 22px }
.card, .tiles div, .notice { background: var(--card); border: 1px solid var(--rule); border-radius: 8px }
.card { padding: 16px 18px; gap: 20px }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 400px), 1fr)); gap: 14px }
.tiles { display: flex; flex-wrap: wrap; gap: 10px }
.tiles div { flex: 1 1 auto; min-width: 160px; padding: 10px 14px }
.tiles dt, .tiles dd + dd, figcaption, .aside, .facts { color: var(--faint); font-size: 13px }
.tiles dt + dd { font-size: 23px; font-weight: 650; line-height: 1.3 }
.counts .tiles div { min-width: 90px; padding: 6px 14px }
.counts .tiles dt + dd { font-size: 18px }
.facts { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 2px 14px; padding: 0 4px }
.facts dt { font-weight: 650 }
.notice { padding: 8px 14px; border-left: 4px solid }
.notice > * + *, .notice b + span { color: var(--ink) }
.notice p + p, .notice pre + p { font-size: 14px }
pre { margin: 6px 0; padding: 6px 10px; border-radius: 4px; background: var(--wash); white-space: pre-wrap }
mark { background: none; color: var(--bad); font-weight: 700; border-bottom: 2px solid }
.rows { overflow: auto; max-height: 640px;
  background: linear-gradient(to left, var(--card) 50%, transparent) right / 40px 100% no-repeat local,
    linear-gradient(to left, #8886, transparent) right / 16px 100% no-repeat }
table { width: 100%; border-collapse: collapse; font-size: 14px }
th, td { padding: 5px 0 5px 14px; text-align: right; white-space: nowrap;
  border-bottom: 1px solid var(--rule) }
th { position: sticky; top: 0; background: var(--card); color: var(--faint); font-size: 12px;
  font-weight: 500 }
tr > :first-child { padding-left: 0; min-width: 6.5em; text-align: left; white-space: normal }
td a { display: block; min-width: 12em }
tr:last-child td { border: 0 }
figcaption { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 14px; margin-bottom: 8px }
figcaption h3 { margin-right: auto; color: var(--ink) }
figcaption small { margin-left: 4px; color: var(--faint); font-size: 13px; font-weight: 400 }
figcaption i { font-style: normal; margin-right: 4px }
figure { overflow-x: clip }
figure .aside { margin-top: 4px }
.plots { margin: 0 14px 0 42px; container-type: inline-size }
@container (max-width: 600px) { .minor { display: none } }
.staves { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 420px), 1fr)); gap: 4px 0;
  margin: 0 8px }
.staves h4 { grid-column: 1 / -1; margin-top: 8px; font-size: 14px }
.staves > svg { width: 100% }
.staves .tag { transform: translateY(4px) }
.note { stroke-width: 3 }
.tail { stroke-width: 5; stroke-opacity: .4 }
.onset { stroke-width: 1.5; stroke-opacity: .7 }
.ring { fill-opacity: .1; stroke: currentColor; stroke-width: 2; transform: translateX(-7px) }
.ring:hover, :target > .ring { fill-opacity: .4; stroke-width: 4 }
svg a, .notice { scroll-margin: 30vh }
.notice:target { outline: 2px solid }
.ruler { position: relative; height: 20px; margin-bottom: 4px; font-size: 12px; line-height: 20px }
.ruler span { position: absolute; overflow: hidden; text-indent: 3px; white-space: nowrap;
  text-overflow: ellipsis; color: var(--faint); background: var(--wash); border-left: 1px solid var(--faint) }
svg { overflow: visible; fill: currentColor }
.plots > svg { display: block; width: 100% }
svg text { font-size: 12px }
path { vector-effect: non-scaling-stroke; stroke: currentColor; stroke-linejoin: round }
line { stroke: currentColor }
circle { fill-opacity: .75; stroke: transparent; stroke-width: 5 }
circle:hover { fill-opacity: 1; stroke: var(--ink); stroke-width: 2 }
.x, .y, .tag { fill: var(--faint) }
.x, .glyph { text-anchor: middle }
.y { text-anchor: end; transform: translate(-7px, 4px) }
.glyph { cursor: default; transform: translateY(4px) }
.tag { transform: translate(5px, 4px); pointer-events: none; paint-order: stroke; stroke: var(--card);
  stroke-width: 3; stroke-linejoin: round }
.grid { color: var(--rule) }
.band { fill-opacity: .07 }
.area { fill: color-mix(in srgb, currentColor 25%, var(--card)); pointer-events: none }
.haze { fill-opacity: .2; stroke: none }
.bar { fill-opacity: .8; stroke: var(--card); stroke-width: .5 }
.bar:hover { fill-opacity: 1 }
.over { fill-opacity: .22; stroke: currentColor; stroke-opacity: .5 }
.line { fill: none; stroke-width: 2; pointer-events: none }
.dashed { stroke-dasharray: 5 4 }
.faint { color: var(--faint) } .ink { color: var(--ink) } .blue { color: var(--blue) }
.teal { color: var(--teal) } .violet { color: var(--violet) } .good { color: var(--good) }
.doubtful { color: var(--doubtful) } .bad { color: var(--bad) }
@media (max-width: 600px) {
  body { padding: 14px 10px }
  h1, h2, article + article h2 { font-size: 20px }
  .ruler span { text-overflow: clip; text-indent: 2px }
  .card { padding: 12px 10px }
  .tiles dt + dd { font-size: 19px }
  figcaption h3 { width: 100% }
  th, td { padding-left: 10px }
  .figures tr > :nth-child(4) { display: none }
  .figures table { font-size: 13px }
  circle { r: 1.5px }
}
)css";

}  // namespace

Html style_sheet() { return markup(sheet); }

}  // namespace sengoku::html
