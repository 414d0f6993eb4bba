import { CHOICE_WORDS, countWords, drawCalls, drawCard } from "./card.js";
import { Cloth } from "./cloth.js";
import { bearing, Cue } from "./cue.js";
import { apart, bar, button, html, redraw } from "./dom.js";
import { area, head, statusLine } from "./frame.js";
import { callBar, menu, postBar } from "./game_panels.js";
import { showGuide } from "./guide.js";
import { placeInTheD } from "./placing.js";
import { Reel } from "./reel.js";

function takeTheTable(link, cloth, cue) {
  const putWhite = (wanted) => {
    const white = placeInTheD(cloth.table, cloth.shown, wanted);
    if (white) cue.lineUp({ white });
  };
  let tapped = {};
  const pot = (ball, pocket) => {
    const [{ radius, pockets }, { penalty, on }, place] = [cloth.table, link.get("view"), cloth.shown[ball]];
    const [mouth, reach] = [pockets.find(({ name }) => name === pocket).mouth, 2 * radius];
    const ghost = place.map((value, axis) => value + ((value - mouth[axis]) * reach) / apart(place, mouth));
    cue.aim(bearing(cloth.shown.white, ghost), { pocket: penalty && !ball.startsWith(on) ? pocket : null });
  };
  const tap = (ball) => {
    tapped = { ball, turn: link.get("view").turn };
    const { nominees, penalty } = link.get("view");
    const call = { ball: penalty || nominees.includes(ball) ? ball : null, pocket: null };
    cue.aim(bearing(cloth.shown.white, cloth.shown[ball]), call);
  };
  cloth.onDrag((event) => {
    if (!cue.isFree()) return null;
    const [{ inHand, turn }, ball, pocket] = [link.get("view"), cloth.ballAt(event, cloth.shown), cloth.pocketAt(event)];
    if (ball === "white") return inHand ? { move: (now) => putWhite(cloth.pointAt(now)) } : null;
    if (!ball && !(pocket && tapped.turn === turn)) return cue.drag(event);
    const [before, aiming] = [cue.stroke, cue.drag(event, { tap: false })];
    const end = (cancelled) => {
      if (cancelled || cue.stroke !== before) aiming.end(cancelled);
      else if (ball) tap(ball);
      else pot(tapped.ball, pocket);
    };
    return { ...aiming, end };
  });
  cloth.svg.addEventListener("keydown", (event) => {
    const [ball, arrow] = [event.target.dataset.ball, cloth.arrow(event.key)];
    if (!ball || !cue.isFree()) return;
    if (ball === "white" && arrow && link.get("view").inHand) putWhite(cloth.shown.white.map((v, axis) => v + 0.01 * arrow[axis]));
    else if (ball !== "white" && event.key === "Enter" && !event.shiftKey && !event.ctrlKey) tap(ball);
    else return;
    event.preventDefault();
  });
}

export function game(link, root) {
  const [cloth, linked] = [new Cloth(link), typeof link.seat === "number"];
  const view = () => link.get("view");
  const yours = () => view().yours && (!linked || view().card.striker === link.seat);
  let [turn, acting] = [null, false];
  const isFree = () => yours() && !acting && !reel.running && !link.cut;
  const act = (what, details) => {
    if (!isFree()) return;
    acting = true;
    const done = () => {
      acting = false;
      queueMicrotask(draw);
    };
    link.ask(what, { turn, ...details }, { done });
    draw();
  };
  const askForTheGuide = (stroke) => {
    const asked = turn;
    const done = ({ guide }) => guide && asked === turn && link.set({ guide });
    link.preview("aim", { turn, stroke, full: Boolean(link.get("full")) }, { done });
  };
  const cue = new Cue(link, cloth, { shoot: () => act("shoot", { stroke: cue.stroke }), tell: askForTheGuide, isFree });

  const [card, calls, count] = [area("card"), html("div", { class: "sl-calls", "aria-live": "polite" }), area("left")];
  const [prompt, choices, controls, hint] = [area("prompt"), html("span", { class: "sl-bar" }), bar(), area("hint")];
  const draw = () => {
    // Until the strokes have come, the card and the balls stay as they were.
    const shown = reel.running ? reel.card : view().card;
    if (shown) {
      drawCard(card, shown);
      drawCalls(calls, shown.calls.slice(-1));
      count.textContent = countWords(shown);
    }
    root.dataset.free = isFree();
    root.dataset.showing = reel.running ? "strokes" : view().entries;
    controls.hidden = !isFree();
    prompt.textContent = reel.running ? "" : yours() || !view().yours ? view().prompt : `${view().striker} is at the table.`;
    const offered = view().choices.filter((choice) => choice in CHOICE_WORDS);
    redraw(choices, offered, () => offered.map((choice) => button(CHOICE_WORDS[choice], () => act("choose", { choice }))));
    cloth.selected = isFree() ? cue.stroke.ball : null;
    if (!reel.running) cloth.show({ ...view().balls, ...(cue.stroke.white && { white: cue.stroke.white }) });
  };
  const reel = new Reel(link, cloth, () => {
    draw();
    if (isFree() && !link.get("guide")) askForTheGuide(cue.stroke);
  });
  link.watch(["view", "lost"], () => {
    if (view().turn !== turn) {
      turn = view().turn;
      link.state.lined = { shot: { aim: view().aim, speed: 2, side: 0, top: 0, elevation: 0 }, white: null, ball: null, pocket: null };
      link.state.guide = undefined;
      reel.follow();
      link.changed(["lined", "guide"]);
    } else reel.follow();
    reel.draw();
  });
  link.watch(["lined"], draw);
  link.watch(["full"], () => isFree() && askForTheGuide(cue.stroke));
  link.watch(["hint"], () => {
    hint.textContent = link.get("hint")?.words ?? "";
    if (link.get("hint")?.stroke) cue.lineUp(link.get("hint").stroke);
  });
  showGuide(link, cloth);
  takeTheTable(link, cloth, cue);

  const [opener, dialogs] = menu(link, reel, { act, isFree });
  controls.append(...callBar(link, cloth, cue), choices, ...(linked ? [] : [button("Hint", () => link.ask("hint", { turn }))]));
  root.dataset.mode = "play";
  return [
    head(link, card, bar(!linked && button("Undo", () => link.ask("undo")), opener)),
    cloth.node,
    area("side", cue.panel()),
    area("foot", statusLine(link), reel.playback.node, hint, html("div", { class: "sl-bar sl-turn" }, prompt, controls), postBar(link, reel), calls, count),
    ...dialogs,
  ];
}
