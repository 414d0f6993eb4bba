// The stroke that is being lined up in a game. This view is its only owner, and holds it as "lined".

import { bearing, Cue } from "./cue.js";
import { firstOnTheLine } from "./cue_view.js";
import { apart, strayed } from "./dom.js";
import { placeInTheD } from "./placing.js";

export function freshStroke({ aim }) {
  return { shot: { aim, speed: 2, side: 0, top: 0, elevation: 0 }, white: null, ball: null, pocket: null, meant: null };
}

export class GameStroke {
  // `tell` hears of every change, and `isFree` says whether one may be made.
  constructor(link, cloth, { tell, isFree, shoot }) {
    Object.assign(this, { link, cloth, tell, isFree });
    this.cue = new Cue(link, cloth, { key: "lined", change: (changes, how) => this.changeShot(changes, how), shoot });
    cloth.onDrag((event) => this.press(event));
    cloth.svg.addEventListener("keydown", (event) => this.onKey(event));
  }

  get now() {
    return this.link.get("lined");
  }

  get balls() {
    return { ...this.link.get("view").balls, ...(this.now.white && { white: this.now.white }) };
  }

  lineUp(changes) {
    if (this.isFree()) this.tell((this.link.state.lined = { ...this.now, ...changes }));
    this.link.changed(["lined"]);
  }

  // A call belongs to its ball, so aiming at another that might be named drops it.
  changeShot(changes, { fine }) {
    const shot = { ...this.now.shot, ...changes };
    if (!("aim" in changes)) return this.lineUp({ shot });
    const [{ nominees, penalty }, ball] = [this.link.get("view"), firstOnTheLine(this.balls, shot.aim, this.cloth.table.radius)?.ball];
    const another = ball && ball !== this.now.ball && (penalty || nominees.includes(ball));
    this.lineUp({ shot, ...(another && { ball: null, pocket: null }), ...(!fine && { meant: null }) });
  }

  aimAt(place, call) {
    this.lineUp({ shot: { ...this.now.shot, aim: (bearing(this.balls.white, place) + 360) % 360 }, ...call });
  }

  tap(ball) {
    const { nominees, penalty, turn } = this.link.get("view");
    this.tapped = { ball, turn };
    this.aimAt(this.balls[ball], { ball: penalty || nominees.includes(ball) ? ball : null, pocket: null, meant: null });
  }

  pot(ball, pocket) {
    const [{ radius, pockets }, { nominees, penalty, on }, place] = [this.cloth.table, this.link.get("view"), this.balls[ball]];
    const { mouth, centre } = pockets.find(({ name }) => name === pocket);
    const target = apart(place, centre) > apart(mouth, centre) + radius ? mouth : centre;
    const ghost = place.map((value, axis) => value + ((value - target[axis]) * 2 * radius) / apart(place, target));
    const call = { ball: penalty || nominees.includes(ball) ? ball : null, pocket: penalty && !ball.startsWith(on) ? pocket : null };
    this.aimAt(ghost, { ...call, meant: pocket });
  }

  putWhite(wanted) {
    const white = placeInTheD(this.cloth.table, this.balls, wanted);
    if (white) this.lineUp({ white });
  }

  press(event) {
    if (!this.isFree()) return null;
    const { cloth, cue } = this;
    const { inHand, turn } = this.link.get("view");
    const chosen = this.tapped?.turn === turn ? this.tapped.ball : null;
    const [ball, pocket] = [cloth.ballAt(event, this.balls), chosen && cloth.pocketAt(event, this.balls, chosen)];
    let moved = false;
    if (ball === "white" && !pocket) {
      cloth.disc("white").focus({ preventScroll: true });
      return inHand ? { move: (now) => (moved ||= strayed(event, now)) && this.putWhite(cloth.pointAt(now)) } : null;
    }
    if (!ball && !pocket) return cue.drag(event);
    const aiming = cue.drag(event, { tap: false });
    const end = (cancelled) => {
      if (cancelled || moved) aiming.end(cancelled);
      else if (pocket) this.pot(chosen, pocket);
      else this.tap(ball);
    };
    return { ...aiming, move: (now) => ((moved ||= strayed(event, now)), aiming.move(now)), end };
  }

  onKey(event) {
    const [ball, arrow] = [event.target.dataset.ball, this.cloth.arrow(event.key)];
    if (!ball || !this.isFree()) return;
    if (ball === "white" && arrow && this.link.get("view").inHand) this.putWhite(this.balls.white.map((v, axis) => v + 0.01 * arrow[axis]));
    else if (ball !== "white" && event.key === "Enter" && !event.shiftKey && !event.ctrlKey) this.tap(ball);
    else return;
    event.preventDefault();
  }
}
