// Mouse, touch and keyboard.

// on ignores events while there is no round to act on.
function on(target, type, handle) {
  target.addEventListener(type, (event) => player.film && handle(event));
}

const step = (turns) => seek(player.turn + turns);

function changeSpeed(notches) {
  const speed = byId("speed");
  speed.selectedIndex = clamp(speed.selectedIndex + notches, 0, speed.length - 1);
}

function zoom(factor) {
  camera.zoomBy(factor);
  drawTurn();
}

on(byId("play"), "click", togglePlaying);
on(byId("back"), "click", () => step(-1));
on(byId("forward"), "click", () => step(1));
on(scrubber, "input", () => seek(scrubber.valueAsNumber));
on(byId("round"), "change", ({ target }) => openRound(Math.round(target.value) - 1));
on(window, "resize", drawAll);
bots.forEach((bot) => on(rosterRows[bot.seat], "click", () => follow(bot)));

let dragged = 0; // pixels since the press, which tell a drag from a click
on(field, "pointerdown", ({ pointerId }) => {
  dragged = 0;
  field.setPointerCapture(pointerId);
});
on(field, "pointermove", ({ buttons, movementX, movementY }) => {
  if (!buttons) return;
  dragged += Math.hypot(movementX, movementY);
  camera.pan(movementX, movementY);
  drawTurn();
});
on(field, "click", ({ offsetX, offsetY }) => dragged < 5 && follow(botAt(player, offsetX, offsetY)));
on(field, "wheel", (event) => {
  event.preventDefault();
  zoom(2 ** (-event.deltaY / 400));
});

const keys = {
  " ": togglePlaying,
  arrowleft: ({ shiftKey }) => step(shiftKey ? -10 : -1),
  arrowright: ({ shiftKey }) => step(shiftKey ? 10 : 1),
  home: () => seek(0),
  end: () => seek(Infinity),
  p: () => openRound(player.round - 1),
  n: () => openRound(player.round + 1),
  s: () => changeSpeed(-1),
  f: () => changeSpeed(1),
  "-": () => zoom(1 / 1.5),
  "+": () => zoom(1.5),
  "=": () => zoom(1.5),
  escape: () => follow(undefined),
};
on(window, "keydown", (event) => {
  const action = keys[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event);
});
