// Turns the book into an app. All that it adds is extra: without it, the page holds the whole game.

import { offerDice } from "./book-dice.js";
import { layOutChapters } from "./chapters.js";
import { charactersView, offerCharacters } from "./characters.js";
import { contentsView } from "./contents.js";
import { game } from "./data.js";
import { diceView } from "./dice-view.js";
import { dock } from "./notices.js";
import { offerFilters, searchView } from "./search.js";
import { watchTables } from "./tables.js";
import { readLog } from "./tray.js";
import { startViews } from "./views.js";

document.body.append(dock);
offerFilters();
offerDice();
readLog();
watchTables();
if (game.rules.length) offerCharacters();
const hasContents = Boolean(document.getElementById("contents"));
startViews([
  ...(hasContents ? [contentsView] : []),
  searchView,
  diceView,
  ...(game.rules.length ? [charactersView] : []),
]);
layOutChapters();
