// Links that open a file in the author's editor. The browser follows them, so the server starts no program.

import { element, make, offer, recall, remember } from "./common.js";

const escaped = encodeURIComponent;
const asUrl = (path) => `/${path.replace(/^\//, "")}`.split("/").map(escaped).join("/").replace("%3A/", ":/");
const likeCode = (scheme) => (path, line) => `${scheme}://file${asUrl(path)}:${line}`;
const likeTextMate = (scheme) => (path, line) => `${scheme}://open?url=file://${asUrl(path)}&line=${line}`;

const EDITORS = {
  "VS Code": likeCode("vscode"),
  VSCodium: likeCode("vscodium"),
  Cursor: likeCode("cursor"),
  // Zed takes all that follows `file` for the path, so no slash may come before a drive's letter.
  Zed: (path, line) => `zed://file${path.split("/").map(escaped).join("/")}:${line}`,
  Obsidian: (path) => `obsidian://open?path=${escaped(path)}`,
  "Sublime Text": likeTextMate("subl"),
  TextMate: likeTextMate("txmt"),
  BBEdit: likeTextMate("x-bbedit"),
};
const menu = element("editor");

function aim(link) {
  link.href = EDITORS[menu.value](link.dataset.path, link.dataset.line);
  link.title = `Open in ${menu.value}`;
  return link;
}

export function editorLink({ name, path, line }) {
  const link = make("a", {}, `${name}:${line}`);
  Object.assign(link.dataset, { path, line });
  return aim(link);
}

const names = Object.keys(EDITORS);
offer(menu, names.map((name) => [name, name]), names.includes(recall("editor")) ? recall("editor") : names[0]);
menu.addEventListener("change", () => {
  remember("editor", menu.value);
  document.querySelectorAll("a[data-path]").forEach(aim);
});
