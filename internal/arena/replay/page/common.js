// What every part of the page shares.

const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// A bot's marker colour stands for it everywhere, since its own paint may be anyone's.
const bots = game.bots.map((bot, seat) => {
  const goldenAngle = 137.5, longestLabel = 16;
  const tag = game.bots.some((other) => other !== bot && other.name === bot.name) ? `#${bot.id}` : "";
  const short = bot.name.length > longestLabel ? `${bot.name.slice(0, longestLabel - 1)}…` : bot.name;
  // The isolate keeps a right-to-left name from turning its tag around.
  const label = `\u2068${short}\u2069 ${tag}`.trim();
  return { ...bot, seat, tag, label, marker: `hsl(${(200 + seat * goldenAngle) % 360} 78% 64%)` };
});

// blankPen clears a canvas and returns its context, which draws sharply in CSS pixels.
function blankPen(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "600 11px system-ui, sans-serif";
  pen.lineJoin = "round";
  return pen;
}
