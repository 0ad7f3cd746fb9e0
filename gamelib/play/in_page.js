// In a post, a dealer makes each scene from the lookup that the reader's menus choose.
import { follow, part } from "../../explorable/export/page/sheet.js";
import { game, seat } from "./frame.js";

let lookup = null;
let dealer = null;
let position = 0;
let series = 0;

function send(move) {
  if (typeof lookup === "string") return showScene(lookup, position, series);
  if (move === undefined) dealer = game.deal(lookup);
  else dealer.play(move);
  position += 1;
  showScene(dealer.scene(), position, series);
}

part("readout").remove();
const showScene = seat(part("picture"), send, part("knobs"));
follow((chosen) => {
  if (chosen === lookup) return;
  lookup = chosen;
  series += 1;
  send();
});
