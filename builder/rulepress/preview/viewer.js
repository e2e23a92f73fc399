"use strict";

const BOOK = "rulebook.pdf";
const element = (id) => document.getElementById(id);
const pages = element("pages");
const shown = new URLSearchParams(location.search);
const inView = new Set();
let waiting = new AbortController();
let loading = false;

const watcher = new IntersectionObserver((entries) => {
  for (const entry of entries) {
    if (entry.isIntersecting) inView.add(entry.target);
    else inView.delete(entry.target);
  }
  loadPages();
}, { rootMargin: "300px" });

function distance(page) {
  const box = page.getBoundingClientRect();
  return Math.abs(box.top + box.height / 2 - innerHeight / 2);
}

// One page at a time, the nearest first, so that a save never waits behind pages that nobody looks at.
async function loadPages() {
  if (loading) return;
  const stale = [...inView].filter((page) => page.isConnected && page.dataset.loaded !== page.dataset.version);
  const page = stale.sort((one, other) => distance(one) - distance(other))[0];
  if (!page) return;
  loading = true;
  const version = page.dataset.version;
  const picture = new Image();
  picture.src = `page?${shown}&version=${version}`;
  try {
    await picture.decode();
    page.src = picture.src;
  } catch {
    const answer = await fetch(picture.src).catch(() => null);
    if (answer?.status === 422) showErrors(await answer.text());
  }
  page.dataset.loaded = version;
  loading = false;
  loadPages();
}

function showErrors(text) {
  element("errors").textContent = text;
  element("errors").hidden = !text;
}

function offer(menu, choices, chosen) {
  if (menu.dataset.choices !== JSON.stringify(choices)) {
    menu.dataset.choices = JSON.stringify(choices);
    menu.replaceChildren(...choices.map(([value, text]) => new Option(text, value)));
  }
  menu.value = chosen;
}

function showPages(leaves) {
  const read = [...pages.children].find((page) => page.getBoundingClientRect().bottom > innerHeight / 2);
  const [place, top] = read ? [read.dataset.place, read.getBoundingClientRect().top] : [];
  while (pages.children.length > leaves.length) pages.lastChild.remove();
  leaves.forEach((leaf, index) => {
    const page = pages.children[index] ?? pages.appendChild(new Image());
    page.alt = `Page ${index + 1}`;
    Object.assign(page.dataset, leaf);
    watcher.observe(page);
  });
  const moved = place?.startsWith("+") ? null : [...pages.children].find((page) => page.dataset.place === place);
  if (moved) scrollBy(0, moved.getBoundingClientRect().top - top);
  loadPages();
}

function show(state) {
  const view = shown.get("view") ?? BOOK;
  document.title = element("title").textContent = state.title;
  offer(element("edition"), state.editions.map((id) => [id, id]), state.edition);
  offer(element("view"), Object.entries(state.views), view);
  element("pdf").href = `pdf?${shown}`;
  element("status").textContent = `${state.pages.length} page${state.pages.length === 1 ? "" : "s"}`;
  element("warnings").hidden = !state.warningCount;
  element("warnings").firstChild.textContent = `${state.warningCount} warning${state.warningCount === 1 ? "" : "s"}`;
  element("warnings").lastChild.textContent = state.warnings;
  showErrors(state.errors);
  pages.className = view === BOOK ? "book" : "";
  pages.style.setProperty("--shape", state.shape);
  showPages(state.pages);
}

async function follow(signal) {
  let since = "";
  while (!signal.aborted) {
    try {
      const state = await (await fetch(`state?${shown}&since=${since}`, { signal })).json();
      if (state.generation !== since) show(state);
      since = state.generation;
    } catch {
      if (signal.aborted) return;
      element("status").textContent = "rulepress serve has stopped";
      since = "";
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

for (const name of ["edition", "view"]) {
  element(name).addEventListener("change", () => {
    shown.set(name, element(name).value);
    history.replaceState(null, "", `?${shown}`);
    element("status").textContent = "Laying out…";
    pages.replaceChildren();
    waiting.abort();
    waiting = new AbortController();
    follow(waiting.signal);
  });
}

follow(waiting.signal);
