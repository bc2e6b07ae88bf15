"use strict";
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// A statement is shown if it has one of the chosen outcomes and holds every word of the search.
function setUpTools(tools) {
  const search = tools.querySelector("input");
  const buttons = all("button", tools);
  const statements = all(".statement").map((section) => {
    const formulas = all("[data-plain]", section).map((formula) => formula.dataset.plain);
    return { section, text: [section.id, section.textContent, ...formulas].join(" ").toLowerCase() };
  });
  const pressed = (button) => button.getAttribute("aria-pressed") === "true";

  function update() {
    const outcomes = buttons.filter(pressed).map((button) => button.dataset.outcome);
    const words = search.value.toLowerCase().split(/\s+/);
    for (const { section, text } of statements) {
      const chosen = !outcomes.length || outcomes.includes(section.dataset.outcome);
      section.hidden = !(chosen && words.every((word) => text.includes(word)));
    }
    const shown = statements.filter(({ section }) => !section.hidden).length;
    tools.querySelector("output").textContent = `${shown} of ${statements.length} shown`;
  }

  // A link to a hidden statement lifts the filters.
  function reveal(hash) {
    const target = document.getElementById(hash.slice(1));
    if (!target?.hidden) return;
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
