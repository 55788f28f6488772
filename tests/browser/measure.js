// Measures the page in each frame, and leaves the results in the document as JSON.

const all = (node, selector) => [...node.querySelectorAll(selector)];
const box = (element) => element.getBoundingClientRect();
const style = (element) => element.ownerDocument.defaultView.getComputedStyle(element);
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom - 3 && b.top < a.bottom - 3;

// As WCAG defines it.
function luminance(colour) {
  const [red, green, blue] = colour.match(/[\d.]+/g).map((byte) => {
    const share = byte / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(element) {
  let ground = element;
  while (style(ground).backgroundColor === "rgba(0, 0, 0, 0)") ground = ground.parentElement;
  const ink = element.ownerSVGElement ? style(element).fill : style(element).color;
  const [a, b] = [ink, style(ground).backgroundColor].map((colour) => luminance(colour) + 0.05);
  return Math.max(a / b, b / a);
}

function measurePlot(svg) {
  const labels = all(svg, ".x, .y").map(box);
  const marks = all(svg, "circle, .bar, .area, .line, .over, .glyph").map(box);
  const reach = Math.max(...marks.map((mark) => mark.right)) - Math.min(...marks.map((mark) => mark.left));
  return {
    left: box(svg).left,
    width: box(svg).width,
    height: box(svg).height,
    drawn: marks.length > 0 ? reach / box(svg).width : 0,
    labelsCollide: labels.some((a, i) => labels.slice(0, i).some((b) => overlap(a, b))),
    underRuler: svg.parentElement.querySelector(".ruler") !== null,
  };
}

// The hint of whatever a pointer meets on the first dot.
function hovered(page) {
  const dot = page.querySelector("circle");
  if (!dot) return "";
  dot.scrollIntoView({ block: "center" });
  const { x, y, width, height } = box(dot);
  const met = page.elementFromPoint(x + width / 2, y + height / 2);
  return met.querySelector(":scope > title")?.textContent ?? "";
}

function ranScript(page) {
  const script = Object.assign(page.createElement("script"), { text: "document.ran = true" });
  page.body.append(script);
  script.remove();
  return page.ran === true;
}

function measure(page) {
  for (const part of all(page, "article")) part.style.contentVisibility = "visible";
  const hasText = (element) => [...element.childNodes].some((node) => node.data?.trim());
  const texts = all(page.body, ":not(title)").filter(hasText);
  return {
    width: page.documentElement.scrollWidth,
    brightness: luminance(style(page.body).backgroundColor),
    contrast: Math.min(...texts.map(contrast)),
    smallestText: Math.min(...texts.map((text) => parseFloat(style(text).fontSize))),
    text: page.body.textContent,
    ruler: all(page, ".ruler span").map((span) => span.title).join(),
    elements: [...new Set(all(page, "*").map((element) => element.localName))].join(),
    brokenLinks: all(page, "a").filter((link) => !page.querySelector(link.getAttribute("href"))).length,
    plots: all(page, ".plots > svg").map(measurePlot),
    staves: all(page, ".staves > svg").map((svg) => box(svg).width),
    marks: all(page, "a > .ring").length,
    hovered: hovered(page),
    ranScript: ranScript(page),
  };
}

addEventListener("load", () => {
  const seen = all(document, "iframe").map((frame) => measure(frame.contentDocument));
  const text = JSON.stringify(seen).replaceAll("<", "\\u003c");
  document.body.append(Object.assign(document.createElement("script"), { type: "application/json", text }));
});
