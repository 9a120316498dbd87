// Within a box that has `data-keys`, a key presses the button that names it in `data-press-on`.

// On a page that is there only to be read, the keys work before anything has been clicked.
function keyedBoxInSight(target) {
  if (!document.body.matches("[data-voila], [data-saved]") || target.closest("[role=slider], [role=tab], [data-targets]")) return null;
  const share = (box) => {
    const { top, bottom, height } = box.getBoundingClientRect();
    return (Math.min(bottom, innerHeight) - Math.max(top, 0)) / Math.min(height || Infinity, innerHeight);
  };
  const [best] = [...document.querySelectorAll("[data-keys]")].sort((a, b) => share(b) - share(a));
  return best && share(best) > 0.3 ? best : null;
}

function pressByKey(event) {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (!target.closest || target.closest("input, select, textarea, dialog, [contenteditable=true]")) return;
  const takesAnyKey = "saved" in document.body.dataset;
  const box = target.closest("[data-keys]") ?? ((takesAnyKey || key.startsWith("Arrow")) && keyedBoxInSight(target));
  const button = box && box.querySelector(`[data-press-on="${CSS.escape(key)}"]`);
  if (!button) return;
  event.preventDefault();
  event.stopPropagation();
  // What has the focus now may be gone after the press.
  if (box.contains(target)) button.focus({ preventScroll: true });
  button.click();
}

// JupyterLab's notebook takes the arrow keys, so this must hear them first.
if (!window.clinicplayKeys) window.addEventListener("keydown", (window.clinicplayKeys = pressByKey), true);
