// Carries a screen on a page of `snookerlab serve`, and connects again whenever it must.

import { html } from "./dom.js";
import { mount } from "./frame.js";
import { Link } from "./link.js";
import { SCREENS } from "./screens.js";

const HEARTBEAT = 5000; // ms
const DEAD = 20000; // ms without a reply: a phone that has slept never hears its socket close
const LONGEST_PAUSE = 4000; // ms between tries
const GONE = { 403: "This page is the host's. Open the address that snookerlab serve printed.", 404: "The host has put this away, so its link no longer works." };

let socket;
let root;
let pause = 250;
let refused = false;
const link = new Link((request) => socket.send(JSON.stringify(request)));
link.root = new URL("..", import.meta.url).pathname;
link.slowWords = "Waiting for the server…";

function lose(words) {
  link.broken(words);
  if (root) return;
  const home = refused && !/\/(play|board|watch)\/[^/]+$/.test(location.pathname);
  document.body.replaceChildren(html("p", {}, words, " ", home && html("a", { href: link.root }, "Home page")));
}

// A browser is not told why a socket was refused, so the page is asked for instead.
async function tryAgain() {
  const { status } = await fetch(location.pathname).catch(() => ({}));
  if (!(status in GONE)) return connect();
  refused = true;
  lose(GONE[status]);
}

function reconnect() {
  socket.onmessage = socket.onclose = null;
  socket.close();
  if (refused) return;
  lose("The connection is lost. Trying again…");
  setTimeout(tryAgain, (pause = Math.min(2 * pause, LONGEST_PAUSE)));
}

function connect() {
  const path = location.pathname.replace(/\/$/, "/home");
  socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${path}/socket`);
  socket.onclose = reconnect;
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.refused) {
      refused = true;
      return lose(message.refused);
    }
    pause = 250;
    link.mended();
    link.receive(message);
    if (message.screen) link.post("sync");
    if (root) return;
    link.home = message.screen !== "home" && link.seat === null && link.root;
    document.body.replaceChildren();
    root = mount(document.body, link, SCREENS[message.screen]);
    // The shot lab moves to another file with each fresh position.
    if (link.home) link.watch(["kept"], () => history.replaceState(null, "", link.root + link.get("kept").address));
  };
}

link.broken("");
connect();
setInterval(() => {
  if (link.cut) return;
  if (link.longestWait > DEAD) reconnect();
  else if (!link.waiting.size) link.post("sync");
}, HEARTBEAT);
