// What every part of the page shares.

const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const isUnique = (value, values) => values.indexOf(value) === values.lastIndexOf(value);
const theme = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

const shortNames = game.bots.map(({ name }) => {
  const longest = 16, letters = [...name];
  return letters.length > longest ? `${letters.slice(0, longest - 1).join("")}…` : name;
});

const bots = game.bots.map((bot, seat) => {
  const short = shortNames[seat];
  const tag = isUnique(short, shortNames) ? "" : `#${bot.id}`;
  // The isolate keeps a right-to-left name from turning its tag around.
  const label = `\u2068${short}\u2069 ${tag}`.trim();
  return { ...bot, seat, tag, label };
});

// chooseMarkers gives each bot the colour that stands for it outside the arena: its body's, made
// lighter, unless that is missing, dark or another bot's too.
function chooseMarkers(film) {
  const goldenAngle = 137.5, paints = film.tanks(film.length - 1).map((tank) => tank.bodyColor);
  paints.forEach((paint, seat) => {
    const channels = paint?.match(/\w\w/g).map((hex) => parseInt(hex, 16));
    bots[seat].marker = channels?.some((channel) => channel > 127) && isUnique(paint, paints)
      ? `rgb(${channels.map((channel) => 64 + 0.75 * channel)})`
      : `hsl(${200 + seat * goldenAngle} 78% 69%)`;
  });
}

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
