// The server's home page: starting things, and everything that is kept.

import { button, html } from "./dom.js";
import { area, dialog, wordsLine } from "./frame.js";
import { keptList, linksDialog } from "./kept.js";
import { figuresTable } from "./looking_back.js";
import { matchDialog } from "./new_match.js";

const PAGES = [
  ["game", "Play the computer", "or a second player at this screen"],
  ["lab", "Shot lab", "set up any position, and see the odds"],
];

export function home(link, root) {
  const links = linksDialog(link);
  const scoring = matchDialog(link, "Score a match", "score", { real: true, then: links.show });
  const inviting = matchDialog(link, "Play with a friend", "invite", { go: "Make the links", then: links.show });
  const opener = ({ address }, content) => html("a", { href: address, class: "sl-opener" }, content);
  const [list, ...dialogs] = keptList(link, { opener, showLinks: links.show });
  link.watch(["rows"], () => list.show(link.get("rows")));

  const table = area("wide");
  const figures = dialog("Players' figures", table);
  figures.classList.add("sl-broad");
  const showFigures = ({ figures: rows = [], matches }) => {
    const about = `Over ${matches} scored ${matches === 1 ? "match" : "matches"}, leaving out any that are put away. Players are known by name.`;
    table.replaceChildren(...(rows.length > 1 ? [figuresTable(rows), html("p", { class: "sl-small" }, about)] : ["No match has been scored with its players' names yet."]));
    figures.open();
  };
  const tile = (title, words) => [html("strong", {}, title), html("span", { class: "sl-small" }, words)];
  const [words, inFull] = wordsLine(link);
  root.dataset.mode = "home";
  return [
    html("h1", {}, "snookerlab"),
    area(
      "tiles",
      button(tile("Score a match", "at a real table, with a link for its scorer"), scoring.open),
      button(tile("Play with a friend", "each on your own phone, by a link"), inviting.open),
      PAGES.map(([href, ...about]) => html("a", { href }, tile(...about))),
    ),
    words,
    ...link.get("problems").map((problem) => area("error", problem)),
    area("heading", html("h2", {}, "Kept"), button("Players' figures", () => link.ask("figures", {}, { done: showFigures }))),
    list,
    scoring,
    inviting,
    links,
    figures,
    ...dialogs,
    inFull,
  ];
}
