// What every part of the page shares.

const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const theme = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

const shortNames = game.bots.map(({ name }) => {
  const longest = 16, letters = [...name];
  return letters.length > longest ? `${letters.slice(0, longest - 1).join("")}…` : name;
});

// A bot's marker colour stands for it everywhere, since its own paint may be anyone's.
const bots = game.bots.map((bot, seat) => {
  const goldenAngle = 137.5, short = shortNames[seat];
  const tag = shortNames.indexOf(short) === shortNames.lastIndexOf(short) ? "" : `#${bot.id}`;
  // The isolate keeps a right-to-left name from turning its tag around.
  const label = `\u2068${short}\u2069 ${tag}`.trim();
  return { ...bot, seat, tag, label, marker: `hsl(${(200 + seat * goldenAngle) % 360} 78% 69%)` };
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
