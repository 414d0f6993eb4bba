// Carries a screen on a page of `snookerlab serve`, and connects again whenever it must.

import { html } from "./dom.js";
import { mount } from "./frame.js";
import { Link } from "./link.js";
import { SCREENS } from "./screens.js";

const HEARTBEAT = 5000; // ms
const DEAD = 20000; // ms of silence after a request: a phone that has slept never hears its socket close
const LAST_CHANCE = 2000; // ms, in which a server that is at work on a request would say so
const LONGEST_PAUSE = 4000; // ms between tries
const GONE = { 403: "This page is the host's. Open the address that snookerlab serve printed.", 404: "The host has put this away, so its link no longer works." };

let socket;
let root;
let pause = 250;
let refused = false;
let doubting = false;
let lastMessage = 0;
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

const isSilent = () => Math.min(link.longestWait, performance.now() - lastMessage) > DEAD;

// Hanging up gives up the requests that are on their way, so it is only for a socket that is dead.
// A server that is merely held up cannot send the page either, and is waited for.
async function doubtTheSocket() {
  doubting = true;
  await fetch(location.pathname).catch(() => {});
  await new Promise((done) => setTimeout(done, LAST_CHANCE));
  doubting = false;
  if (isSilent()) reconnect();
}

function connect() {
  const path = location.pathname.replace(/\/$/, "/home");
  socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${path}/socket`);
  socket.onclose = reconnect;
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    lastMessage = performance.now();
    if (message.working) return;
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
  if (link.cut || doubting) return;
  if (isSilent()) doubtTheSocket();
  else if (!link.waiting.size) link.post("sync");
}, HEARTBEAT);
