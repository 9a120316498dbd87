// Plotly knows no CSS colours, so a figure on a dark page is given dark ones. The widgets use this file too.

// Each of plotly's own colours, with the one of ours that does its job.
const STOCK_COLOURS = { white: "card", "#e5ecf6": "grid", "#2a3f5f": "ink", "#c8d4e3": "line", "#ebf0f8": "paper" };
const SURFACES = ["card", "paper", "line", "grid", "accent", "muted"];
const SERIES = ["red", "blue", "green", "amber", "purple", "teal"];
let isPrinting = false;

function isDark(element) {
  const { colorScheme } = getComputedStyle(element);
  return !isPrinting && (colorScheme === "dark" || (colorScheme === "light dark" && matchMedia("(prefers-color-scheme: dark)").matches));
}

// A copy of the figure, for the theme that `element` is in.
function themed(element, figure) {
  if (!isDark(element)) return structuredClone(figure);
  const style = getComputedStyle(element);
  const pair = (name) => style.getPropertyValue(`--${name}`).match(/#\w+/g);
  const swap = (part, pairs) => {
    const dark = new Map(pairs);
    const recolour = (value, key) => {
      if (typeof value === "string") return (/color$|colorway/.test(key) && dark.get(value.toLowerCase())) || value;
      if (Array.isArray(value)) return value.map((each) => recolour(each, key));
      return value && typeof value === "object" ? Object.fromEntries(Object.entries(value).map(([name, each]) => [name, recolour(each, name)])) : value;
    };
    return recolour(part, "");
  };
  const all = [...SURFACES, ...SERIES].map(pair);
  const stock = Object.entries(STOCK_COLOURS).map(([colour, name]) => [colour, pair(name)[1]]);
  const { template, shapes, ...layout } = figure.layout;
  // A board's tiles stay pale, and so do the colours of what stands on them.
  const isBoard = Boolean(layout.yaxis?.scaleanchor && shapes?.length) || figure.data.some(({ type }) => type === "mesh3d");
  return {
    ...figure,
    data: swap(figure.data, isBoard ? ["muted", "accent"].map(pair) : all),
    layout: { ...swap(layout, all), shapes: swap(shapes, isBoard ? [] : all), template: swap(template, [...all, pair("ink"), ...stock]) },
  };
}

function onThemeChange(redraw, signal) {
  const jupyter = new MutationObserver(() => redraw());
  jupyter.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  signal.addEventListener("abort", () => jupyter.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => redraw(), { signal });
  for (const event of ["beforeprint", "afterprint"]) {
    addEventListener(event, () => {
      isPrinting = event === "beforeprint";
      redraw();
    }, { signal });
  }
}
