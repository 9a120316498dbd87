// Steps a saved walkthrough. Each step is a list of numbers, each of which stands for a piece of HTML.

const { pieces, steps, cards } = JSON.parse(document.getElementById("steps").textContent);
const stage = document.querySelector(".cp-content");
const card = document.querySelector("dialog");
const joined = (numbers) => numbers.map((number) => pieces[number]).join("");

function show(index) {
  const template = document.createElement("template");
  template.innerHTML = joined(steps[index]);
  for (const details of template.content.querySelectorAll("details")) details.dataset.open = details.open;
  morphChildren(stage, template.content);
}

function showAddress() {
  show(Math.min(steps.length, Math.max(1, parseInt(location.hash.slice(1)) || 1)) - 1);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-go]");
  const link = event.target.closest("a[data-rule]");
  if (button) {
    const index = Number(button.dataset.go);
    show(index);
    // So that a reload stays on this step. Some browsers refuse it for a file, or when it comes too often.
    try { history.replaceState(null, "", `#${index + 1}`); } catch {}
  } else if (link) {
    event.preventDefault();
    const cited = cards[`${link.dataset.rule} ${link.dataset.mark ?? ""}`];
    if (cited) card.innerHTML = joined(cited);
    if (cited && !card.open) card.showModal();
  } else if (event.target === card) card.close();
});
addEventListener("hashchange", showAddress);
showAddress();
