// Python may be several strokes ahead. They are fetched and shown in turn, and then the game as it stands.

import { button } from "./dom.js";
import { Playback } from "./playback.js";

const BETWEEN_STROKES = 700; // ms

export class Reel {
  constructor(link, cloth, draw) {
    Object.assign(this, { link, cloth, draw, waiting: [] });
    this.playback = new Playback(link, cloth, { onEnd: () => this.settle(), buttons: [button("Skip", () => this.cut(), { class: "sl-next" })] });
    link.cleanups.push(() => clearTimeout(this.timer));
  }

  get running() {
    return Boolean(this.step || this.fetching);
  }

  // A player who comes back to a game by link is shown what they missed.
  get memory() {
    return typeof this.link.seat === "number" && `snookerlab:${this.link.get("kept").name}:${this.link.seat}`;
  }

  follow() {
    const { game, entries } = this.link.get("view");
    if (game !== this.game) {
      Object.assign(this, { game, fetched: entries, fetching: null });
      this.fetched = Math.min(entries, +((this.memory && localStorage.getItem(this.memory)) || Infinity));
      this.cut();
    }
    if (entries > this.fetched && !this.fetching && !this.link.cut) this.fetch(this.fetched);
  }

  fetch(since) {
    const request = (this.fetching = {});
    const done = ({ steps }) => {
      if (this.fetching !== request) return;
      this.fetching = null;
      if (steps) {
        this.fetched = this.link.get("view").entries;
        this.waiting.push(...steps);
      }
      if (!this.step) this.next();
    };
    this.link.post("reel", { since }, { done });
  }

  next() {
    this.step = this.waiting.shift();
    this.card = this.step?.cards[0];
    if (!this.step) {
      this.playback.stop();
      if (this.memory && !this.fetching) localStorage.setItem(this.memory, this.fetched);
    } else if (this.step.trajectory) this.playback.play(this.step.trajectory);
    else return this.settle();
    this.draw();
  }

  // The recorded outcome has the last word, whatever this machine's physics made of the stroke.
  settle() {
    this.cloth.show(this.step.balls);
    this.card = this.step.cards[1];
    this.draw();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.next(), BETWEEN_STROKES);
  }

  cut() {
    clearTimeout(this.timer);
    this.waiting = [];
    this.next();
  }
}
