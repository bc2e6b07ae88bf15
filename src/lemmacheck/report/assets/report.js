"use strict";
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// An item is shown if it has one of the chosen outcomes and holds every word of the search.
// The items are the steps, if the report has any, and otherwise the statements.
function setUpTools(tools) {
  const search = tools.querySelector("input");
  const buttons = all("button", tools);
  const steps = all(".step");
  const items = (steps.length ? steps : all(".statement")).map((item) => {
    const formulas = all("[data-plain]", item).map((formula) => formula.dataset.plain);
    const section = item.closest(".statement");
    const words = [section.id, section.querySelector("h3").textContent, item.textContent, ...formulas];
    return { item, section, text: words.join(" ").toLowerCase() };
  });
  const pressed = (button) => button.getAttribute("aria-pressed") === "true";

  function update() {
    const outcomes = buttons.filter(pressed).map((button) => button.dataset.outcome);
    const words = search.value.toLowerCase().split(/\s+/);
    for (const { item, text } of items) {
      const chosen = !outcomes.length || outcomes.includes(item.dataset.outcome);
      item.hidden = !(chosen && words.every((word) => text.includes(word)));
    }
    const shown = items.filter(({ item }) => !item.hidden);
    const inUse = new Set(shown.map(({ section }) => section));
    all(".statement").forEach((section) => (section.hidden = !inUse.has(section)));
    tools.querySelector("output").textContent = `${shown.length} of ${items.length} shown`;
  }

  // A link to a hidden item lifts the filters.
  function reveal(hash) {
    const target = document.getElementById(hash.slice(1));
    if (!target?.closest("[hidden]")) return;
    search.value = "";
    buttons.forEach((button) => button.setAttribute("aria-pressed", false));
    update();
    target.scrollIntoView();
  }

  search.addEventListener("input", update);
  for (const button of buttons) {
    button.addEventListener("click", () => {
      button.setAttribute("aria-pressed", !pressed(button));
      update();
    });
  }
  document.addEventListener("click", (event) => reveal(event.target.closest("a")?.getAttribute("href") ?? ""));
  window.addEventListener("hashchange", () => reveal(location.hash));
  tools.hidden = false;
  update();
}

// Pointing at a statement fades all that does not rest on it.
function setUpGraph(graph) {
  const nodes = all("[data-node]", graph);
  const arrows = all("[data-from]", graph);

  function highlight(start) {
    const reached = new Set(start ? [start] : nodes.map((node) => node.dataset.node));
    for (const name of reached) {
      arrows.filter((arrow) => arrow.dataset.from === name).forEach((arrow) => reached.add(arrow.dataset.to));
    }
    nodes.forEach((node) => node.classList.toggle("faded", !reached.has(node.dataset.node)));
    arrows.forEach((arrow) => arrow.classList.toggle("faded", !reached.has(arrow.dataset.from)));
  }

  for (const node of nodes) {
    for (const event of ["mouseenter", "focus"]) node.addEventListener(event, () => highlight(node.dataset.node));
    for (const event of ["mouseleave", "blur"]) node.addEventListener(event, () => highlight(null));
  }
}

all(".tools").forEach(setUpTools);
all(".graph").forEach(setUpGraph);
