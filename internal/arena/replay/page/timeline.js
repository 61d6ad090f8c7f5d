// Charts a round: every bot's energy, and below that a lane of scans for each bot.

const chart = byId("chart"), scrubber = byId("scrubber");
const laneHeight = 14, mostLanes = 6;
const laneCount = Math.min(bots.length, mostLanes);
byId("timeline").style.setProperty("--lanes-height", `${laneCount * laneHeight}px`);

function drawTimeline({ film, followed }) {
  const pen = blankPen(chart);
  const left = scrubber.offsetLeft, width = scrubber.clientWidth, step = width / Math.max(film.length - 1, 1);
  const lanesTop = chart.clientHeight - laneCount * laneHeight, energyHeight = lanesTop - 4;
  const emphasis = (bot) => (!followed || bot === followed ? 1 : 0.3);
  const band = (caption, color, top, height) => {
    pen.fillStyle = color;
    pen.fillText(caption, 0, top + 10, left - 8);
    pen.fillStyle = theme("back");
    pen.fillRect(left, top, width, height);
  };

  band("Energy", theme("muted"), 0, energyHeight);
  pen.fillStyle = theme("muted");
  pen.fillText("Scans by", 0, lanesTop - 4);
  const energies = bots.map((bot) => film.history(bot.seat, "energy"));
  const peak = energies.reduce((most, history) => Math.max(most, greatest(history)), game.fullEnergy);
  for (const bot of bots) {
    pen.beginPath();
    energies[bot.seat].forEach((energy, turn, history) => {
      const isCorner = energy !== history[turn - 1] || energy !== history[turn + 1];
      if (isCorner) pen.lineTo(left + turn * step, 1 + (energyHeight - 2) * (1 - energy / peak));
    });
    pen.strokeStyle = bot.marker;
    pen.lineWidth = bot === followed || bots.length <= mostLanes ? 1.5 : 0.6;
    pen.globalAlpha = emphasis(bot);
    pen.stroke();
  }

  const laned = bots.slice(0, laneCount);
  if (followed && !laned.includes(followed)) laned[laneCount - 1] = followed;
  laned.forEach((bot, lane) => {
    const top = lanesTop + lane * laneHeight, height = laneHeight - 2;
    const scans = film.history(bot.seat, "scans"), most = greatest(scans);
    pen.globalAlpha = 1;
    band(bot.label, bot.marker, top, height);
    pen.beginPath();
    scans.forEach((seen, turn) => {
      if (seen) pen.rect(left + (turn - 1) * step, top + height, step, (-height * (1 + seen / most)) / 2);
    });
    pen.fillStyle = bot.marker;
    pen.globalAlpha = emphasis(bot);
    pen.fill();
  });
}

const greatest = (values) => values.reduce((a, b) => Math.max(a, b), 0);
