// A key presses the button of a walkthrough that names it in `data-press-on`.

// On a page that is there only to be read, the keys work before anything has been clicked.
function walkthroughInSight(target) {
  if (!document.body.matches("[data-voila], [data-saved]") || target.closest("[role=slider]")) return null;
  const share = (walk) => {
    const { top, bottom, height } = walk.getBoundingClientRect();
    return (Math.min(bottom, innerHeight) - Math.max(top, 0)) / Math.min(height || Infinity, innerHeight);
  };
  const [best] = [...document.querySelectorAll(".walk")].sort((a, b) => share(b) - share(a));
  return best && share(best) > 0.3 ? best : null;
}

function pressByKey(event) {
  const { key, target } = event;
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (!target.closest || target.closest("input, select, textarea, dialog, [contenteditable=true]")) return;
  const takesAnyKey = target.closest(".walk") || "saved" in document.body.dataset;
  const walk = target.closest(".walk") ?? ((takesAnyKey || key.startsWith("Arrow")) && walkthroughInSight(target));
  const button = walk && walk.querySelector(`[data-press-on="${CSS.escape(key)}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
}

if (!window.clinicplayKeys) document.addEventListener("keydown", (window.clinicplayKeys = pressByKey));
