"use strict";
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// ---- Searching

const GREEK = {
  alpha: "α", beta: "β", gamma: "γ", delta: "δ", epsilon: "εϵ", zeta: "ζ", eta: "η", theta: "θϑ", iota: "ι",
  kappa: "κ", lambda: "λ", mu: "μ", nu: "ν", xi: "ξ", pi: "π", rho: "ρϱ", sigma: "σ", tau: "τ", phi: "φϕ",
  chi: "χ", psi: "ψ", omega: "ω",
};
const MOST_MARKS = 3000;

// A Greek letter is found by its name or its sign. A number keeps the word before it, as in "Lemma 20".
function patternOf(term) {
  const name = term.replace(/^\\(var)?/, "").replace(/^eps$/, "epsilon");
  const letter = Object.entries(GREEK).find(([key, signs]) => key === name || [...signs].includes(term));
  if (letter) return `(?<![a-z])(?:var)?${letter[0]}(?![a-z])|[${letter[1]}]`;
  const literal = term.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/\s+/, "\\s+");
  return `${/^\d/.test(term) ? "(?<!\\d)" : ""}${literal}${/\d$/.test(term) ? "(?!\\d)" : ""}`;
}

function patternsOf(query) {
  const terms = query.toLowerCase().match(/\p{L}+\s+(?:[a-z]\.?)?\d\S*|\S+/gu) ?? [];
  return terms.map((term) => new RegExp(patternOf(term), "i"));
}

// The text of an element that a search looks at: all but the lines of proofs and scripts.
function textNodes(root) {
  const skip = (node) => (node.nodeType === Node.TEXT_NODE ? NodeFilter.FILTER_ACCEPT
    : node.matches(".lines") ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT, skip);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes;
}

function markText(node, pattern) {
  const matches = [...node.data.matchAll(pattern)].reverse();
  if (matches.length && node.parentElement.closest("math")) {
    node.parentElement.classList.add("marked");
    return 1;
  }
  for (const match of matches) {
    const range = new Range();
    range.setStart(node, match.index);
    range.setEnd(node, match.index + match[0].length);
    range.surroundContents(document.createElement("mark"));
  }
  return matches.length;
}

// A formula that matches only by its plain spelling is marked as a whole.
function markMatches(elements, patterns) {
  for (const mark of all("mark")) {
    const parent = mark.parentNode;
    mark.replaceWith(...mark.childNodes);
    parent.normalize();
  }
  all(".marked").forEach((element) => element.classList.remove("marked"));
  if (!patterns.length) return;
  const source = patterns.map((pattern) => pattern.source).join("|");
  const [every, any] = [new RegExp(source, "gi"), new RegExp(source, "i")];
  let count = 0;
  for (const element of elements) {
    if (count > MOST_MARKS) return;
    for (const node of textNodes(element)) count += markText(node, every);
    for (const formula of all("[data-plain]", element)) {
      if (any.test(formula.dataset.plain) && !formula.querySelector("mark, .marked")) formula.classList.add("marked");
    }
  }
}

// ---- The bar of tools

// An item is shown if it has one of the chosen outcomes and holds every term of the search.
// The items are the steps, if the report has any, and otherwise the statements.
class Tools {
  constructor(bar) {
    this.bar = bar;
    this.search = bar.querySelector("input");
    this.buttons = all("button", bar);
    this.sections = all(".statement", bar.parentNode);
    this.items = all(".step").length ? all(".step") : this.sections;
    this.texts = new Map();
    this.opened = []; // the folds that the search has opened
    this.first = null; // the statement that the search has moved to the front
    bar.hidden = false;
  }

  get state() {
    const pressed = this.buttons.filter((button) => button.getAttribute("aria-pressed") === "true");
    return { query: this.search.value, outcomes: pressed.map((button) => button.dataset.outcome) };
  }

  set state({ query, outcomes }) {
    this.search.value = query;
    this.buttons.forEach((button) => button.setAttribute("aria-pressed", outcomes.includes(button.dataset.outcome)));
    this.update();
  }

  textOf(item) {
    if (!this.texts.has(item)) {
      const section = item.closest(".statement");
      const words = textNodes(item).map((node) => node.data);
      const formulas = all("[data-plain]", item).map((formula) => formula.dataset.plain);
      this.texts.set(item, [section.id, section.querySelector("h3").textContent, ...words, ...formulas].join("\0"));
    }
    return this.texts.get(item);
  }

  update() {
    const { query, outcomes } = this.state;
    const patterns = patternsOf(query);
    markMatches([], []);
    const shown = new Set(this.items.filter((item) =>
      (!outcomes.length || outcomes.includes(item.dataset.outcome))
      && patterns.every((pattern) => pattern.test(this.textOf(item)))));
    const inUse = new Set([...shown].flatMap((item) => [item.closest(".statement"), item.closest(".steps")]));
    // A step that begins with its sign needs the row above it, which ends with its left side.
    const above = new Set([...shown].filter((item) => item.matches(".hangs")).map((item) => item.previousElementSibling));
    for (const element of new Set([...this.items, ...this.sections, ...all(".steps")])) {
      const wanted = shown.has(element) || inUse.has(element);
      element.classList.toggle("context", !wanted && above.has(element));
      element.classList.toggle("filtered", !wanted && !above.has(element));
    }
    const names = (section) => patterns.some((p) => section.querySelector("h3").textContent.search(p) === 0);
    const found = this.sections.filter((section) => inUse.has(section));
    this.putFirst(/\d/.test(query) && found.find(names));
    const headings = this.items === this.sections ? [] : found.map((section) => section.querySelector("h3"));
    markMatches([...headings, ...shown], patterns);
    this.opened.forEach((fold) => (fold.open = false));
    this.opened = all(".group:not([open])").filter((fold) => fold.querySelector("mark, .marked"));
    this.opened.forEach((fold) => (fold.open = true));
    const total = (items) => items.reduce((sum, item) => sum + Number(item.dataset.count ?? 1), 0).toLocaleString("en");
    this.bar.querySelector("output").textContent = `${total([...shown])} of ${total(this.items)} shown`;
  }

  putFirst(section) {
    if (this.first) this.bar.parentNode.insertBefore(this.first, this.sections[this.sections.indexOf(this.first) + 1] ?? null);
    this.first = section || null;
    if (section) this.bar.after(section);
  }

  // The bar goes to the top of the window, with the first result under it.
  showResults() {
    this.update();
    const title = this.bar.previousElementSibling;
    scrollBy(0, title.getBoundingClientRect().bottom + parseFloat(getComputedStyle(title).marginBottom));
  }

  listen(changed) {
    const refresh = () => {
      this.showResults();
      changed();
    };
    this.search.addEventListener("input", refresh);
    for (const button of this.buttons) {
      button.addEventListener("click", () => {
        button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
        refresh();
      });
    }
    const measure = () => this.bar.parentNode.style.setProperty("--bar", `${this.bar.offsetHeight}px`);
    new ResizeObserver(measure).observe(this.bar);
    measure();
    this.bar.parentNode.addEventListener("focusin", ({ target }) => {
      const covered = this.bar.getBoundingClientRect().bottom - target.getBoundingClientRect().top;
      if (covered > 0 && !this.bar.contains(target) && target.matches(":focus-visible")) scrollBy(0, -covered - 8);
    });
  }
}

// ---- Links and history

// Each entry of the history keeps its filters, its open folds and its place, for Back and for a reload.
function setUpHistory(tools) {
  const folds = all("details");
  const sections = all("section");
  const top = (element) => element.getBoundingClientRect().top;
  let timer;

  function save() {
    clearTimeout(timer);
    const begun = sections.filter((section) => section.offsetHeight && top(section) < innerHeight / 2);
    const nearest = begun.reduce((a, b) => (top(b) >= top(a) ? b : a), sections[0]);
    const open = folds.flatMap((fold, index) => (fold.open && !tools?.opened.includes(fold) ? [index] : []));
    history.replaceState({ filters: tools?.state, open, section: nearest.id, offset: top(nearest) }, "");
  }

  function saveSoon() {
    clearTimeout(timer);
    timer = setTimeout(save, 350); // Safari limits how often the state may be replaced
  }

  // A link to what is hidden lifts the filters, and opens the folds around it.
  function reveal(hash) {
    const target = document.getElementById(hash.slice(1));
    if (target?.closest(".filtered")) tools.state = { query: "", outcomes: [] };
    folds.filter((fold) => fold.contains(target)).forEach((fold) => (fold.open = true));
    return target;
  }

  // Steps are laid out as they come into view, which may move the place for a frame or two.
  function scrollToPlace(state, frames = 2) {
    const section = document.getElementById(state?.section);
    if (section) scrollBy(0, top(section) - state.offset);
    else reveal(location.hash)?.scrollIntoView();
    if (frames && document.querySelector(".steps")) requestAnimationFrame(() => scrollToPlace(state, frames - 1));
  }

  function arrive({ state }) {
    if (document.getElementById(state?.section)) {
      if (tools) tools.opened = [];
      folds.forEach((fold, index) => (fold.open = state.open.includes(index)));
      if (tools) tools.state = state.filters;
    }
    scrollToPlace(state);
    saveSoon();
  }

  history.scrollRestoration = "manual";
  tools?.listen(saveSoon);
  tools?.update();
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    save();
    reveal(link.getAttribute("href"));
  });
  addEventListener("scroll", saveSoon, { passive: true });
  addEventListener("beforeunload", save);
  addEventListener("popstate", arrive);
  const { state } = history;
  arrive({ state });
  // The font and the figures move the text as they load.
  addEventListener("load", () => document.fonts.ready.then(() => scrollToPlace(state)));
}

// ---- Printing

// Paper gets every check, and a term that is wider than the page is scaled down to it.
function setUpPrinting(tools) {
  const LINE = 560; // pixels
  let closed = [];
  let first = null;
  addEventListener("beforeprint", () => {
    first = tools?.first;
    tools?.putFirst(null);
    closed = all(".group:not([open])");
    closed.forEach((fold) => (fold.open = true));
    document.body.classList.add("measuring");
    const wide = all("math").map((math) => [math, math.getBoundingClientRect().width]).filter(([, width]) => width > LINE);
    wide.forEach(([math, width]) => math.style.setProperty("--fit", LINE / width));
    document.body.classList.remove("measuring");
  });
  addEventListener("afterprint", () => {
    closed.forEach((fold) => (fold.open = false));
    tools?.putFirst(first);
  });
}

// ---- The graph

// Pointing at a statement fades all but what it rests on and what rests on it.
function setUpGraph(graph) {
  const nodes = all("[data-node]", graph);
  const arrows = all("[data-from]", graph);

  function reached(start, near, far) {
    const names = new Set([start]);
    for (const name of names) {
      arrows.filter((arrow) => arrow.dataset[near] === name).forEach((arrow) => names.add(arrow.dataset[far]));
    }
    return names;
  }

  function highlight(start) {
    const [later, earlier] = [reached(start, "from", "to"), reached(start, "to", "from")];
    const fade = (element, lit) => element.classList.toggle("faded", start !== null && !lit);
    nodes.forEach((node) => fade(node, later.has(node.dataset.node) || earlier.has(node.dataset.node)));
    arrows.forEach((arrow) => fade(arrow, later.has(arrow.dataset.from) || earlier.has(arrow.dataset.to)));
  }

  for (const node of nodes) {
    for (const event of ["mouseenter", "focus"]) node.addEventListener(event, () => highlight(node.dataset.node));
    for (const event of ["mouseleave", "blur"]) node.addEventListener(event, () => highlight(null));
  }
}

const tools = all(".tools").map((bar) => new Tools(bar))[0];
setUpHistory(tools);
setUpPrinting(tools);
all(".graph").forEach(setUpGraph);
