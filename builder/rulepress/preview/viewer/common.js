// What the viewer's parts share: asking the server, remembering, and making elements.

export const element = (id) => document.getElementById(id);

/** The edition and the view, as the page's address names them. */
export const shown = new URLSearchParams(location.search);

export function address(route, query = {}) {
  return `${route}?${new URLSearchParams([...shown, ...Object.entries(query)])}`;
}

/** The server's account of a mistake in the game. */
export class GameFault extends Error {}

export async function ask(route, query, signal) {
  const answer = await fetch(address(route, query), { signal });
  if (answer.status === 422) throw new GameFault(await answer.text());
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.json();
}

/** For what can be done without, if the server has stopped or the page has just changed. */
export const askOrNull = (route, query) => ask(route, query).catch(() => null);

export const remember = (name, value) => localStorage.setItem(name, JSON.stringify(value));
export const recall = (name) => JSON.parse(localStorage.getItem(name));

/** A checkbox that keeps its state from one visit to the next. */
export function setting(id, usual, changed = () => {}) {
  const box = element(id);
  box.checked = recall(id) ?? usual;
  box.addEventListener("change", () => {
    remember(id, box.checked);
    changed();
  });
  return box;
}

export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Lays an element over a patch of its page: left, top, width and height, as shares of the page. */
export function cover(made, patch) {
  ["left", "top", "width", "height"].forEach((side, index) => {
    if (index < patch.length) made.style[side] = `${100 * patch[index]}%`;
  });
  return made;
}

/** An open menu would close if its choices were written again. */
export function offer(menu, choices, chosen) {
  if (menu.dataset.choices !== JSON.stringify(choices)) {
    menu.dataset.choices = JSON.stringify(choices);
    menu.replaceChildren(...choices.map(([value, text]) => new Option(text, value)));
  }
  menu.value = chosen;
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const tell = (...children) => element("told").replaceChildren(...children);
