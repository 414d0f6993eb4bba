import { chanceLine, CHOICE_WORDS, countWords, dotted, drawCard } from "./card.js";
import { Cloth } from "./cloth.js";
import { bar, button, html, redraw, same } from "./dom.js";
import { area, head, undoButtons, wordsLine } from "./frame.js";
import { callBar, menu } from "./game_panels.js";
import { freshStroke, GameStroke } from "./game_stroke.js";
import { showGuide } from "./guide.js";
import { Reel } from "./reel.js";

const SHORT_CHOICES = { play_again: "Play again", replace: "Replace", claim: "Claim" };

// A hint is lined up at once only if the player has not touched the stroke since asking for it.
function hintButton(link, stroke) {
  let asked = null;
  const waiting = () => {
    const hint = link.get("hint");
    return hint?.turn === link.get("view").turn && hint.stroke && !same(hint.stroke, stroke.now) ? hint.stroke : null;
  };
  const node = button("Hint", () => {
    if (waiting()) return stroke.lineUp(waiting());
    asked = stroke.now;
    link.ask("hint", { turn: link.get("view").turn });
  });
  link.watch(["hint", "lined"], () => {
    const untouched = waiting() && asked === stroke.now;
    if (untouched) [asked] = [null, stroke.lineUp(waiting())];
    node.textContent = waiting() ? "Use hint" : "Hint";
  });
  return node;
}

export function game(link, root) {
  const [cloth, view, seat] = [new Cloth(link), () => link.get("view"), link.seat ?? null];
  const [seated, alone] = [typeof seat === "number", seat === null && !link.get("linked")];
  const yours = () => view().yours && (alone || view().card.striker === seat);
  let [turn, acting] = [null, false];
  const isFree = () => yours() && !acting && !reel.running && !link.cut;
  const act = (what, details) => {
    if (acting) return;
    acting = true;
    const done = () => {
      acting = false;
      queueMicrotask(draw);
    };
    link.ask(what, { turn, ...details }, { done });
    draw();
  };
  const askForTheGuide = (lined, unasked = false) => {
    const [asked, drawnFor] = [turn, { shot: lined.shot, balls: stroke.balls, lined }];
    const done = ({ guide }) => guide && asked === turn && link.set({ guide: { ...guide, for: drawnFor } });
    link.preview("aim", { turn, stroke: lined, full: Boolean(link.get("full")) }, { done, unasked });
  };
  const stroke = new GameStroke(link, cloth, { shoot: () => isFree() && act("shoot", { stroke: stroke.now }), tell: askForTheGuide, isFree });
  link.state.lined = freshStroke(view());

  const [card, call, prompt] = [area("card"), html("div", { class: "sl-call", "aria-live": "polite" }), area("prompt")];
  const [choices, controls, next] = [bar(), bar(), bar()];
  const shown = () => (reel.running ? reel.card : view().card);
  const tip = () => (yours() || !view().yours ? view().prompt : `${view().striker} is at the table.`);
  const usual = () => (reel.running ? "" : (link.get("hint")?.words ?? dotted(view().over ? "" : countWords(view().card), tip())));
  const draw = () => {
    // Until the strokes have come, the card and the balls stay as they were.
    if (shown()) {
      drawCard(card, shown(), seat);
      [call.textContent, prompt.textContent] = [shown().calls.at(-1) ?? "", shown().on || "The frame is over"];
    }
    chance.draw();
    root.dataset.free = isFree();
    root.dataset.showing = reel.running ? "strokes" : view().entries;
    [controls.hidden, next.hidden] = [!isFree(), reel.running || isFree()];
    const offered = view().choices.filter((choice) => choice in CHOICE_WORDS);
    const choose = (choice) => button(SHORT_CHOICES[choice], () => isFree() && act("choose", { choice }), { "aria-label": CHOICE_WORDS[choice], title: CHOICE_WORDS[choice] });
    redraw(choices, offered, () => offered.map(choose));
    cloth.selected = isFree() ? stroke.now.ball : null;
    if (!reel.running) cloth.show(stroke.balls);
    link.changed(["reel"]);
  };
  const reel = new Reel(link, cloth, () => {
    draw();
    if (isFree() && !same(link.get("guide")?.for.lined, stroke.now)) askForTheGuide(stroke.now, true);
  });
  const chance = chanceLine(link, () => reel.running);
  link.watch(["view", "lost"], () => {
    const fresh = view().turn !== turn;
    // After a restart of the server the turn has a new name, but the stroke is still good.
    const sameTable = same(link.state.lastBalls, view().balls) && link.state.lastEntries === view().entries;
    Object.assign(link.state, { lastBalls: view().balls, lastEntries: view().entries });
    turn = view().turn;
    if (fresh && !sameTable) link.state.lined = freshStroke(view());
    if (fresh) link.state.guide = undefined;
    reel.follow();
    if (fresh) link.changed(["lined", "guide"]);
    reel.draw();
  });
  link.watch(["lined"], draw);
  link.watch(["full"], () => isFree() && askForTheGuide(stroke.now));
  showGuide(link, cloth, stroke.cue, (drawnFor) => same(drawnFor?.lined, stroke.now), () => stroke.balls);

  const [opener, nextButtons, dialogs] = menu(link, reel, { act, isFree, alone, seated });
  const [words, inFull] = wordsLine(link, { keys: ["hint", "reel"], usual, more: () => [view().ruling, countWords(view().card)] });
  controls.append(choices, ...callBar(link, cloth, stroke), ...(alone ? [hintButton(link, stroke)] : []));
  next.append(...nextButtons);
  root.dataset.mode = "play";
  return [
    head(link, card, bar(alone && undoButtons(link, (what) => link.ask(what, { turn })), opener)),
    cloth.node,
    area("side", stroke.cue.panel()),
    area("foot", area("standing", prompt, chance), call, words, area("actions", reel.playback.node, controls, next)),
    ...dialogs,
    inFull,
  ];
}
