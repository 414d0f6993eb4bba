// Carries a screen on a page of `snookerlab serve`, and connects again whenever it must.

import { mount } from "./frame.js";
import { Link } from "./link.js";
import { SCREENS } from "./screens.js";

const HEARTBEAT = 5000; // ms
const DEAD = 20000; // ms without a reply: a phone that has slept never hears its socket close
const LONGEST_PAUSE = 4000; // ms between tries

const path = location.pathname.replace(/\/$/, "/home");
const address = `${location.protocol.replace("http", "ws")}//${location.host}${path}/socket`;
let socket;
let root;
let pause = 250;
let refused = false;
const link = new Link((request) => socket.send(JSON.stringify(request)));
link.slowWords = "Waiting for the server…";

function lose(words) {
  link.broken(words);
  if (!root) document.body.textContent = words;
}

function reconnect() {
  socket.onmessage = socket.onclose = null;
  socket.close();
  if (refused) return;
  lose("The connection is lost. Trying again…");
  setTimeout(connect, (pause = Math.min(2 * pause, LONGEST_PAUSE)));
}

function connect() {
  socket = new WebSocket(address);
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
    if (root) return;
    link.home = message.screen !== "home" && link.seat === null && "./";
    document.body.replaceChildren();
    root = mount(document.body, link, SCREENS[message.screen]);
  };
}

link.broken("");
connect();
setInterval(() => {
  if (link.cut) return;
  if (link.longestWait > DEAD) reconnect();
  else if (!link.waiting.size) link.post("sync");
}, HEARTBEAT);
