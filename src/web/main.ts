import { Page } from "./page.js";
import { editPanel } from "./panels/edit.js";
import { gamePanel } from "./panels/game.js";
import { reviewPanel } from "./panels/review.js";
import { turnPanel } from "./panels/turn.js";
import { setUpShell } from "./shell.js";

const page = new Page();
const game = gamePanel(page);
page.start(
  { edit: editPanel(page), turn: turnPanel(page), moves: game, play: game, review: reviewPanel(page) },
  setUpShell(page),
);
