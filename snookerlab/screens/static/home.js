// The server's home page, where the host invites a friend.

import { bar, button, copier, html, redraw } from "./dom.js";
import { area, confirmation, dialog, statusLine } from "./frame.js";
import { matchForm } from "./new_match.js";

const PAGES = [
  ["game", "Play the computer", "or a second player at this screen"],
  ["lab", "Shot lab", "set up any position, and see the odds"],
  ["score", "Scoreboard", "for a real table"],
];
const LOCAL = "These links work only on this computer. For phones, start snookerlab serve with --host 0.0.0.0.";

export function home(link, root) {
  const [seats, sure, games] = [area("seats"), confirmation(), area("games")];
  const links = dialog("A link for each player", !link.get("reachable") && area("error", LOCAL), seats);
  const show = (reply) => {
    if (!reply.seats) return;
    const seat = ({ side, link: address, path, qr }, n) =>
      area(
        "seat",
        html("strong", {}, html("bdi", {}, side), n ? ": send this one" : ", who breaks off"),
        html("img", { src: qr, alt: `QR code for ${side}` }),
        copier(`Link for ${side}`, address),
        html("a", { href: path }, "Take this seat here"),
      );
    seats.replaceChildren(...reply.seats.map(seat));
    links.open();
  };
  const invite = (details) => (fresh.close(), link.ask("invite", details, { done: show }));
  const fresh = dialog("Play with a friend", matchForm(link, invite, { go: "Make the links" }));
  const row = ([name, words]) => {
    const remove = () => sure.ask(`${words} Its links will stop working.`, "Yes, remove it", () => link.ask("remove", { name }));
    return bar(html("span", {}, words), button("Links", () => link.ask("links", { name }, { done: show })), button("Remove", remove));
  };
  link.watch(["games"], () => redraw(games, link.get("games"), () => link.get("games").map(row)));
  const tile = (title, words) => [html("strong", {}, title), html("span", { class: "sl-small" }, words)];
  root.dataset.mode = "home";
  return [
    html("h1", {}, "snookerlab"),
    area("tiles", button(tile("Play with a friend", "each on your own phone, by a link"), fresh.open), PAGES.map(([href, ...words]) => html("a", { href }, tile(...words)))),
    statusLine(link),
    ...link.get("problems").map((words) => area("error", words)),
    games,
    fresh,
    links,
    sure,
  ];
}
