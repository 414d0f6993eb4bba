// One view's link to its screen in Python, over whatever carries the messages.

import { html } from "./dom.js";

const PATIENCE = 3000; // ms without a reply, after which the screen says so
const POLL = 400; // ms between asking for slow answers, which some hosts cannot send unasked
const PREVIEW_GAP = 20; // ms, which keeps a drag within the server's limit
const DROPPED = "The connection was lost for a while. Check the last thing that you did, as it may not have counted.";

export class Link {
  constructor(send) {
    this.send = send;
    this.name = Math.random().toString(36).slice(2);
    this.count = Math.floor(Math.random() * 1e6) * 1e6; // every view of a widget hears every reply
    this.version = 0;
    this.state = { lost: "" };
    this.assumed = new Map();
    this.waiting = new Map();
    this.watchers = [];
    this.heard = performance.now();
    const timer = setInterval(() => this.keepInTouch(), POLL);
    this.cleanups = [() => clearInterval(timer), () => clearTimeout(this.previewTimer)];
  }

  get(key) {
    return this.assumed.has(key) ? this.assumed.get(key).value : this.state[key];
  }

  // For what only this view knows.
  set(changes) {
    Object.assign(this.state, changes);
    this.changed(Object.keys(changes));
  }

  // Runs `draw` now, and whenever one of the keys changes.
  watch(keys, draw) {
    this.watchers.push({ keys, draw });
    draw();
  }

  changed(keys) {
    for (const watcher of this.watchers) if (watcher.keys.some((key) => keys.includes(key))) watcher.draw();
  }

  receive({ since, version, state, reply, seat }) {
    const keys = [];
    this.heard = performance.now();
    if (seat !== undefined) [this.seat, this.version] = [seat, 0];
    if (since > this.version) this.post("sync");
    else if (version > this.version) {
      this.version = version;
      Object.assign(this.state, state);
      keys.push(...Object.keys(state));
      if ("trouble" in state && since) this.say(state.trouble);
      if (state.notice) this.say({ error: state.notice });
    }
    if (this.state.lost) this.set({ lost: "" });
    const request = this.waiting.get(reply?.id);
    if (request) {
      this.waiting.delete(reply.id);
      for (const [key, { id }] of this.assumed) if (id === reply.id && this.assumed.delete(key)) keys.push(key);
      if (reply.error || reply.note) this.say(reply);
      if (reply.download) save(reply.download);
      if (reply.open) location.assign(this.root + reply.open);
      if (this.previewing === reply.id) this.previewing = null;
      request.done(reply);
    }
    this.changed([...keys, "waiting"]);
    this.nextPreview();
  }

  say(status) {
    this.set({ status });
  }

  post(what, details = {}, { id = ++this.count, done = () => {}, missed = false } = {}) {
    this.waiting.set(id, { done, missed, at: performance.now() });
    this.send({ do: what, id, seen: this.version, with: details });
    this.changed(["waiting"]);
    return id;
  }

  // `assume` is shown at once, and gives way to Python's state when the reply comes.
  // `missed` marks a request that the user must be told about if it is lost.
  prepare(what, details, { assume = {}, done, unasked = false, missed = false } = {}) {
    const id = ++this.count;
    for (const [key, value] of Object.entries(assume)) this.assumed.set(key, { id, value });
    // A request that the user did not make must not wipe an error before it has been read.
    if (this.state.status && !(unasked && this.state.status.error)) this.say(null);
    return { what, id, go: () => this.post(what, details, { id, done, missed }), keys: Object.keys(assume) };
  }

  ask(what, details = {}, options = {}) {
    if (this.cut) {
      this.dropped = true;
      return options.done?.({ error: this.state.lost });
    }
    this.nextPreview(true);
    const request = this.prepare(what, details, { ...options, missed: true });
    request.go();
    this.changed(request.keys);
  }

  // One of a stream, as in a drag. Only one is on its way at a time, and only the latest waits.
  preview(what, details, options = {}) {
    if (this.cut) return;
    // One that waits gives way only to another of its own kind, which takes over its changes.
    const kind = JSON.stringify([what, details.ball, details.layout]);
    if (this.queued && this.queued.kind !== kind) this.nextPreview(true);
    const all = details.changes ? { ...details, changes: { ...this.queued?.changes, ...details.changes } } : details;
    const request = (this.queued = { ...this.prepare(what, all, options), kind, changes: all.changes });
    this.nextPreview();
    this.changed([...request.keys, "waiting"]);
  }

  nextPreview(now = false) {
    if (!this.queued || (this.previewing && !now)) return;
    const early = (this.previewed ?? 0) + PREVIEW_GAP - performance.now();
    clearTimeout(this.previewTimer);
    if (early > 0 && !now) this.previewTimer = setTimeout(() => this.nextPreview(), early);
    else {
      const { go } = this.queued;
      [this.queued, this.previewed] = [null, performance.now()];
      this.previewing = go();
    }
  }

  get longestWait() {
    const [oldest] = this.waiting.values();
    return oldest ? performance.now() - Math.max(oldest.at, this.heard) : 0;
  }

  keepInTouch() {
    if (this.cut) return;
    if (this.longestWait > PATIENCE && !this.state.lost) this.set({ lost: this.slowWords });
    else if (this.state.busy && !this.waiting.size && performance.now() - this.heard > POLL / 2) this.post("sync");
  }

  // Nothing can be sent until `mended`, and what was on its way is given up.
  broken(words) {
    const [waiting, keys] = [[...this.waiting.values()], [...this.assumed.keys()]];
    Object.assign(this, { cut: true, queued: null, previewing: null, waiting: new Map(), assumed: new Map() });
    this.state.lost = words;
    this.dropped ||= keys.length > 0 || waiting.some(({ missed }) => missed);
    for (const { done } of waiting) done({ error: words });
    this.changed(["lost", "waiting", ...keys]);
  }

  mended() {
    if (this.dropped) this.say({ error: DROPPED });
    this.cut = this.dropped = false;
  }

  close() {
    for (const cleanup of this.cleanups) cleanup();
  }
}

function save({ name, content }) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
