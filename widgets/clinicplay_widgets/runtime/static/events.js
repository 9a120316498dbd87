// One listener for each kind of event, which turns `data-` attributes into the page's actions.

const CLICKABLE = "[data-click], [data-targets] [data-target][role=button]";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

function listen(root, view) {
  const on = (type, listener) => root.addEventListener(type, listener);
  // The board may be repainted between the two clicks of a double click, so the first one says what is meant.
  let clickedOnce = null;

  function press(element, clicks) {
    const { click, repeat } = element.dataset;
    if (element.getAttribute("aria-disabled") === "true") return;
    if (repeat !== undefined) return view.act(click);
    if (click) return clicks === 2 || view.actOnce(click);
    const { targets, targetsTwice } = element.closest("[data-targets]").dataset;
    const { target, twice } = element.dataset;
    if (clicks !== 2) {
      clickedOnce = twice === undefined ? null : target;
      view.actOnce(targets, target);
    } else if (targetsTwice && clickedOnce) view.act(targetsTwice, clickedOnce);
  }

  on("click", (event) => {
    const within = (selector) => event.target.closest(selector);
    for (const menu of root.querySelectorAll(".menu[open]")) if (menu !== within("summary")?.parentNode) menu.open = false;
    if (within("a[href^='#']")) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const link = within("a");
      if (link.dataset.rule) view.cite(link.dataset.rule, link.dataset.mark);
      else view.follow(link.getAttribute("href"));
    } else if (event.target.matches("dialog")) event.target.close();
    else if (within("[data-back]")) view.back();
    else if (within("[data-print]")) window.print();
    else if (within("[data-copy]")) copyBeside(within("[data-copy]"));
    else if (within("[data-reload]")) location.reload();
    else if (within(CLICKABLE)) press(within(CLICKABLE), event.detail);
    else if (within("[type=submit]") && event.detail === 2) event.preventDefault();
  });

  on("keydown", (event) => {
    const { key, target } = event;
    if (key === "Escape") {
      const menu = root.querySelector(".menu[open]");
      menu?.removeAttribute("open");
      menu?.firstChild.focus();
    }
    // JupyterLab would take it for a shortcut, and keep the field from being sent.
    if (key === "Enter" && target.matches("input")) event.stopPropagation();
    if (!target.matches(CLICKABLE)) return;
    if ((key === "Enter" || key === " ") && !target.matches("button, a, input")) {
      event.preventDefault();
      if (!event.repeat) press(target, 1);
    } else if (key in ARROWS && target.closest("[data-targets]") && !event.altKey) {
      event.preventDefault();
      nearestTarget(target, ...ARROWS[key])?.focus();
    }
  });

  on("input", ({ target }) => {
    if (target.dataset.input) view.type(target.dataset.input, valueOf(target), target.dataset.draft);
  });

  on("change", ({ target }) => {
    if (target.dataset.change) view.act(target.dataset.change, valueOf(target));
    else if (target.name && target.form?.dataset.change) view.act(target.form.dataset.change, fieldsOf(target.form));
    if (target.dataset.upload && target.files.length) {
      view.upload(target.dataset.upload, target.files[0], target.dataset.megabytes ?? 5).finally(() => { target.value = ""; });
    }
  });

  on("submit", (event) => {
    if (event.target.getAttribute("method") === "dialog") return;
    event.preventDefault();
    if (event.target.dataset.submit) view.actOnce(event.target.dataset.submit, fieldsOf(event.target, event.submitter));
  });
}

function fieldsOf(form, submitter) {
  const counts = (field) => (field.type === "radio" ? field.checked : field.type !== "submit" || field === submitter);
  return Object.fromEntries([...form.querySelectorAll("[name]")].filter(counts).map((field) => [field.name, valueOf(field)]));
}

// navigator.clipboard is there only over HTTPS, which a classroom's network seldom has.
function copyBeside(button) {
  button.closest(".panel").querySelector("input[readonly]").select();
  button.toggleAttribute("data-copied", document.execCommand("copy"));
}

function nearestTarget(from, dx, dy) {
  const centre = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [fromX, fromY] = centre(from);
  let nearest = null;
  let least = Infinity;
  for (const other of from.closest("[data-targets]").querySelectorAll("[data-target][role=button]")) {
    const [x, y] = centre(other);
    const ahead = (x - fromX) * dx + (y - fromY) * dy;
    const aside = Math.abs((x - fromX) * dy + (y - fromY) * dx);
    if (ahead > 1 && ahead + 3 * aside < least) [nearest, least] = [other, ahead + 3 * aside];
  }
  return nearest;
}
