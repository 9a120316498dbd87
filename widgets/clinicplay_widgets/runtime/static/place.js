// A reader's place on a page, for Back to return to: what is unfolded, what has the focus, and how far all is scrolled.
// The page will have been painted anew by then, so its parts are known by their order.

const partsOf = (root) => [...root.querySelectorAll("main *:not(svg *, [data-figure] *)")];

function placeIn(root) {
  const around = [];
  for (let box = root; box; box = box.parentElement) around.push([box, box.scrollTop]);
  const parts = partsOf(root).map((part) => ({
    name: part.nodeName, open: part.open, top: part.scrollTop, left: part.scrollLeft, focused: part === document.activeElement,
  }));
  return { around, parts };
}

function returnTo({ around, parts }, root) {
  const pairs = partsOf(root).map((part, index) => [part, parts[index]]);
  const firstChanged = pairs.findIndex(([part, was]) => part.nodeName !== was?.name);
  if (firstChanged >= 0) pairs.length = firstChanged;
  for (const [part, was] of pairs) if (was.name === "DETAILS" && !part.matches(".menu")) part.open = was.open;
  for (const [part, was] of pairs) {
    if (was.focused) part.focus({ preventScroll: true });
    if (was.top || was.left) part.scrollTo(was.left, was.top);
  }
  for (const [box, top] of around) box.scrollTop = top;
}
