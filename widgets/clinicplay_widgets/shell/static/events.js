// One listener for each kind of event, which turns `data-` attributes into the page's actions.

const TYPING_PAUSE_MS = 150;
const CLICKABLE = "[data-click], [data-targets] [data-target][role=button]";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

function listen(root, shell) {
  const on = (type, listener) => root.addEventListener(type, listener);
  let typing;

  function press(element, clicks) {
    const { click, repeat } = element.dataset;
    if (element.getAttribute("aria-disabled") === "true") return;
    if (repeat !== undefined) return shell.act(click);
    if (clicks === 2) return;
    if (click) shell.actOnce(click);
    else shell.actOnce(element.closest("[data-targets]").dataset.targets, element.dataset.target);
  }

  on("click", (event) => {
    const within = (selector) => event.target.closest(selector);
    for (const menu of root.querySelectorAll(".menu[open]")) if (menu !== within("summary")?.parentNode) menu.open = false;
    if (within("a[href^='#']")) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      shell.follow(within("a").getAttribute("href"));
    } else if (within("[data-back]")) shell.back();
    else if (within("[data-print]")) window.print();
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
    if (!target.dataset.input) return;
    clearTimeout(typing);
    typing = setTimeout(() => shell.act(target.dataset.input, valueOf(target)), TYPING_PAUSE_MS);
  });

  on("change", ({ target }) => {
    if (target.dataset.change) shell.act(target.dataset.change, valueOf(target));
    else if (target.name && target.form?.dataset.change) shell.act(target.form.dataset.change, fieldsOf(target.form));
    if (target.dataset.upload && target.files.length) {
      shell.upload(target.dataset.upload, target.files[0]).finally(() => { target.value = ""; });
    }
  });

  on("submit", (event) => {
    event.preventDefault();
    if (event.target.dataset.submit) shell.actOnce(event.target.dataset.submit, fieldsOf(event.target, event.submitter));
  });
}

function fieldsOf(form, submitter) {
  const counts = (field) => (field.type === "radio" ? field.checked : field.type !== "submit" || field === submitter);
  return Object.fromEntries([...form.querySelectorAll("[name]")].filter(counts).map((field) => [field.name, valueOf(field)]));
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
