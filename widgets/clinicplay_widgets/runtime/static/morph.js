// Changes the page in place to match new HTML, so that focus, typed text, open details and scroll survive.

const keyOf = (node) => node.nodeType === 1
  ? node.getAttribute("data-region") ?? node.getAttribute("data-key") ?? node.getAttribute("id")
    ?? node.getAttribute("data-target") ?? node.getAttribute("name")
  : null;

function morphChildren(parent, wanted) {
  const keys = new Set([...wanted.childNodes].map(keyOf));
  for (const child of [...parent.childNodes]) {
    if (keyOf(child) !== null && !keys.has(keyOf(child))) child.remove();
  }
  let next = parent.firstChild;
  for (const fresh of [...wanted.childNodes]) {
    const match = findMatch(next, fresh);
    if (!match) {
      parent.insertBefore(fresh, next);
      continue;
    }
    bringForward(match, next);
    next = match.nextSibling;
    morphNode(match, fresh);
  }
  while (next) {
    const spare = next;
    next = next.nextSibling;
    spare.remove();
  }
}

function findMatch(from, fresh) {
  const key = keyOf(fresh);
  for (let node = from; node; node = node.nextSibling) {
    if (node.nodeName === fresh.nodeName && keyOf(node) === key) return node;
    if (fresh.nodeType !== 1) break;
  }
  return null;
}

// Moving a node would blur and unscroll it, so what stands before it is moved to the end instead.
function bringForward(match, from) {
  while (from !== match) {
    const skipped = from;
    from = from.nextSibling;
    match.parentNode.append(skipped);
  }
}

function morphNode(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node.nodeType !== 1) {
    node.nodeValue = fresh.nodeValue;
    return;
  }
  if (node.hasAttribute("data-figure")) {
    for (const { name, value } of fresh.attributes) if (name !== "class" && name !== "style") node.setAttribute(name, value);
    node.style.height = fresh.style.height;
    return;
  }
  if (node.hasAttribute("data-region")) return;
  const before = renderedValue(node);
  const open = node.open;
  morphAttributes(node, fresh);
  if (node.nodeName === "DETAILS" && fresh.dataset.open === before) node.open = open;
  morphChildren(node, fresh);
  const typing = node === document.activeElement && node.hasAttribute("data-input");
  if (renderedValue(node) !== before && !typing) resetField(node);
}

function morphAttributes(node, fresh) {
  for (const name of node.getAttributeNames()) if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

// What the page last said that this control holds. The user's own changes stand until that changes.
function renderedValue(node) {
  switch (node.nodeName) {
    case "INPUT": return `${node.defaultChecked} ${node.defaultValue}`;
    case "TEXTAREA": return node.defaultValue;
    case "SELECT": return node.querySelector("[selected]")?.value;
    case "DETAILS": return node.dataset.open;
  }
}

function resetField(node) {
  if (node.nodeName === "SELECT") node.selectedIndex = node.querySelector("[selected]")?.index ?? 0;
  else if (node.type === "checkbox" || node.type === "radio") node.checked = node.defaultChecked;
  else if (node.nodeName !== "DETAILS") node.value = node.defaultValue;
}

function fillRegions(parent, regions) {
  for (const box of parent.querySelectorAll("[data-region]")) {
    const html = regions.get(box.dataset.region);
    if (html === undefined || html === box.shownHtml) continue;
    box.shownHtml = html;
    const template = document.createElement("template");
    template.innerHTML = html;
    for (const details of template.content.querySelectorAll("details")) details.dataset.open = details.open;
    morphChildren(box, template.content);
    fillRegions(box, regions);
  }
}
