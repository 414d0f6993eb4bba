import { editor } from "./editor.js";
import { game } from "./game.js";
import { home } from "./home.js";
import { scoreboard } from "./scoreboard.js";
import { shotLab } from "./shot_lab.js";

export const SCREENS = { editor, game, home, scoreboard, shot_lab: shotLab };
