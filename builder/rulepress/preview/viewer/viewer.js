// Follows the server: asks for the pages, shows them, and waits for the next save.

import { address, ask, counted, element, offer, setting, shown, tell } from "./common.js";
import "./keys.js";
import { renewOutline } from "./navigation.js";
import { asStep, clearPages, goTo, pages, returnTo, scroller, showPages } from "./pages.js";
import { renewPictures } from "./pictures.js";
import { showProblems } from "./problems.js";
import { forgetSearch } from "./search.js";

const RETRY_MS = 1000;
/** If the edition has no such view, or is gone, the server takes the most like. */
const NEAREST = { nearest: 1 };
const follow = setting("follow", false);
let following = new AbortController();
let versions = "";
/** The tab that shows the web edition. That page may ask the server for nothing, so it is reloaded from here. */
let webTab = null;

function showStatus(text, isBusy = false) {
  element("status").textContent = text;
  document.body.classList.toggle("busy", isBusy);
}

function choose(name, value) {
  shown.set(name, value);
  history.replaceState(history.state, "", `?${shown}`);
  element("pdf").href = address("pdf", NEAREST);
  element("web").href = address("web", NEAREST);
}

function show(state, isAfterSave) {
  const asked = shown.get("edition") ?? state.edition;
  const advice = state.isArtwork ? "Drag over the page to measure a place." : "Click a page to see its file and line.";
  if (shown.get("view") !== state.view) clearPages();
  if (asked !== state.edition) tell(`There is no edition “${asked}”, so this is “${state.edition}”.`);
  // After a save, the file and line that were named may be others.
  else if (!pages.length || (isAfterSave && element("told").querySelector("a"))) tell(advice);
  choose("edition", state.edition);
  choose("view", state.view);
  document.title = state.title;
  offer(element("edition"), state.editions.map((id) => [id, id]), state.edition);
  offer(element("view"), Object.entries(state.views), state.view);
  element("view").title = state.views[state.view] ?? "";
  showStatus(counted(state.pages.length, "page"));
  showPages(state);
  showProblems(state.problems);
  const before = versions;
  versions = state.pages.map((page) => page.version).join();
  if (versions !== before) forgetSearch();
  return versions !== before;
}

async function showChange(signal) {
  const { place } = await ask("change", {}, signal);
  if (!place) return;
  const [box, frame] = [pages[place[0]], scroller].map((one) => one?.getBoundingClientRect());
  const depth = (box?.top + place[1] * box?.height - frame.top) / frame.height;
  if (!(depth >= 0 && depth < 0.9)) goTo(...place, 0.3);
}

/** The rest of what `build` would say comes later, and only counts until the next save. */
async function showAllProblems(signal) {
  const button = element("show-problems");
  button.ariaBusy = "true";
  const problems = await ask("problems", {}, signal).catch(() => null);
  if (!problems) return;
  showProblems(problems);
  button.ariaBusy = "false";
}

async function showUntilSaved(signal, isAfterSave) {
  // An edition that was asked for on the command line is not replaced in silence.
  const state = await ask("state", shown.has("edition") ? NEAREST : {}, signal);
  if (show(state, isAfterSave) && isAfterSave && follow.checked) await showChange(signal);
  renewPictures();
  renewOutline();
  const checking = new AbortController();
  showAllProblems(checking.signal);
  try {
    while ((await ask("saves", { since: state.generation }, signal)) === state.generation);
  } finally {
    checking.abort();
  }
}

function reloadWebTab() {
  try {
    if (webTab && !webTab.closed) webTab.location.reload();
  } catch {
    // A link has taken it to another site.
    webTab = null;
  }
}

async function followSaves(signal) {
  let isAfterSave = false;
  showStatus("Laying out…", true);
  while (!signal.aborted) {
    try {
      await showUntilSaved(signal, isAfterSave);
      isAfterSave = true;
      reloadWebTab();
      showStatus("Laying out…", true);
    } catch {
      if (signal.aborted) return;
      isAfterSave = false;
      showStatus("rulepress serve has stopped");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function changeView(choices) {
  following.abort();
  following = new AbortController();
  for (const [name, value] of choices) choose(name, value);
  clearPages();
  forgetSearch();
  followSaves(following.signal);
}

for (const name of ["edition", "view"]) {
  element(name).addEventListener("change", () => asStep(() => changeView([[name, element(name).value]])));
}

addEventListener("popstate", ({ state }) => {
  const earlier = new URLSearchParams(location.search);
  if ([...earlier].some(([name, value]) => shown.get(name) !== value)) changeView(earlier);
  returnTo(state?.place);
});

element("web").addEventListener("click", (event) => {
  event.preventDefault();
  webTab = open(element("web").href, "web");
});

element("pdf").href = address("pdf");
scroller.focus();
followSaves(following.signal);
