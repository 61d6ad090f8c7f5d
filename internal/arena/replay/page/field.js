// Draws one turn of the arena.

const floorColor = "#8593a3"; // a middle tone, on which both black and white show
const ink = "#161b22";
const mostLabels = 16;
const blastTurns = 12;

function drawField({ film, turn, followed }) {
  const pen = blankPen(field);
  const tanks = film.tanks(turn).map((tank, seat) => ({ ...tank, bot: bots[seat] }));
  if (followed) camera.lookAt(tanks[followed.seat]);
  const living = tanks.filter((tank) => tank.present), inView = living.filter((tank) => camera.sees(tank));
  const radius = camera.tankRadius;
  // at draws a thing around its own origin, with its angles anticlockwise.
  const at = (point, scale, draw) => {
    const { x, y } = camera.toScreen(point);
    pen.save();
    pen.transform(scale, 0, 0, -scale, x, y);
    draw();
    pen.restore();
  };

  drawFloor(pen);
  for (const tank of tanks) if (!tank.present) at(tank, radius, () => drawWreck(pen, tank));
  for (const tank of living) {
    const strength = tank.bot === followed ? 1 : Math.min(Math.sqrt(6 / living.length), 1) * (followed ? 0.4 : 1);
    if (!tank.bot.isDroid && tank.energy > 0) at(tank, camera.scale, () => drawArc(pen, tank, strength));
  }
  for (const tank of tanks) {
    const recent = (column) => film.history(tank.bot.seat, column, turn - blastTurns, turn + 1).reverse();
    const sinceHit = recent("hits").findIndex(Boolean), sinceDeath = recent("present").indexOf(true);
    if (sinceHit >= 0) at(tank, 1.4 * radius, () => drawBlast(pen, sinceHit));
    if (sinceDeath > 0) at(tank, 2.5 * radius, () => drawBlast(pen, sinceDeath));
  }
  for (const tank of living) at(tank, radius, () => drawTank(pen, tank, tank.bot === followed));
  for (const bullet of film.bullets(turn)) at(bullet, radius, () => drawBullet(pen, bullet));
  for (const tank of inView) if (inView.length <= mostLabels || tank.bot === followed) drawLabel(pen, tank);
}

// drawFloor also confines all later drawing to the arena.
function drawFloor(pen) {
  const corner = camera.toScreen({ x: 0, y: game.height });
  const width = game.width * camera.scale, height = game.height * camera.scale;
  pen.roundRect(corner.x, corner.y, width, height, 4);
  pen.clip();
  pen.fillStyle = floorColor;
  pen.fill();
  pen.fillStyle = "#ffffff1c";
  const cell = camera.scale * (camera.scale > 0.3 ? 100 : 500);
  for (let x = cell; x < width - 1; x += cell) pen.fillRect(corner.x + x, corner.y, 1, height);
  for (let y = cell; y < height - 1; y += cell) pen.fillRect(corner.x, corner.y + height - y, width, 1);
}

// drawArc is darker in a turn in which the radar saw something.
function drawArc(pen, { bot, scanColor, radarHeading, sweep, scans }, strength) {
  pen.fillStyle = pen.strokeStyle = scanColor ?? bot.marker;
  pen.beginPath();
  pen.moveTo(0, 0);
  pen.arc(0, 0, game.radarRange, radarHeading - sweep, radarHeading, sweep < 0);
  pen.closePath();
  pen.globalAlpha = strength * (scans ? 0.3 : 0.16);
  pen.fill();
  pen.globalAlpha = strength * 0.6;
  pen.lineWidth = 1 / camera.scale;
  pen.stroke();
}

// Tanks, wrecks, bullets and blasts are measured in tank radii, and face along x.
function drawTank(pen, tank, isFollowed) {
  const body = tank.bodyColor ?? tank.bot.marker, tracks = tank.tracksColor ?? "#39424e";
  const part = (heading, fill, x, y, width, height, rounding) => {
    pen.rotate(heading);
    pen.beginPath();
    pen.roundRect(x, y, width, height, rounding);
    pen.fillStyle = fill;
    pen.fill();
    pen.stroke();
    pen.rotate(-heading);
  };
  if (isFollowed) drawDisc(pen, "#ffffff66", 1.7);
  pen.strokeStyle = ink;
  pen.lineWidth = 0.07;
  part(tank.heading, tracks, -1, -0.95, 2, 0.45, 0.15);
  part(tank.heading, tracks, -1, 0.5, 2, 0.45, 0.15);
  part(tank.heading, body, -0.88, -0.64, 1.76, 1.28, [0.08, 0.35, 0.35, 0.08]);
  part(tank.gunHeading, tank.gunColor ?? "#cdd5df", 0, -0.13, 1.45, 0.26, 0.04);
  part(tank.gunHeading, tank.turretColor ?? body, -0.5, -0.47, 1, 0.94, 0.3);
  if (!tank.bot.isDroid) part(tank.radarHeading, tank.radarColor ?? "#eef2f6", -0.16, -0.42, 0.32, 0.84, [0.3, 0, 0, 0.3]);
}

function drawWreck(pen, { heading }) {
  pen.rotate(heading);
  pen.fillStyle = "#00000024";
  pen.fillRect(-0.9, -0.85, 1.8, 1.7);
  pen.fillRect(-0.45, -0.45, 0.9, 0.9);
}

function drawBullet(pen, { heading, power, color }) {
  const size = 0.12 + 0.05 * power;
  pen.rotate(heading);
  pen.fillStyle = "#ffffff59";
  pen.fillRect(-1.2, -size / 2, 1.2, size);
  drawDisc(pen, ink, size + 0.06);
  drawDisc(pen, color ?? "#fff3c4", size);
}

function drawBlast(pen, age) {
  const spread = age / blastTurns;
  pen.globalAlpha = 0.7 * (1 - spread);
  drawDisc(pen, "#ff8a3c", 0.8 + spread);
  drawDisc(pen, "#ffe9a8", 0.4 + spread / 2);
}

function drawDisc(pen, fill, radius) {
  pen.beginPath();
  pen.arc(0, 0, radius, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
}

// drawLabel stays within the walls: above the tank, or else below it.
function drawLabel(pen, tank) {
  const text = `${tank.bot.label}  ${Math.ceil(tank.energy)}`;
  const width = pen.measureText(text).width + 12, height = 19, gap = 1.5 * camera.tankRadius;
  const centre = camera.toScreen(tank);
  const topLeft = camera.toScreen({ x: 0, y: game.height }), bottomRight = camera.toScreen({ x: game.width, y: 0 });
  const x = clamp(centre.x - width / 2, Math.max(topLeft.x, 0), Math.min(bottomRight.x, field.clientWidth) - width);
  const above = centre.y - gap - height, y = above < Math.max(topLeft.y, 0) ? centre.y + gap : above;
  pen.fillStyle = `${ink}c0`;
  pen.fillRect(x, y, width, height);
  pen.fillStyle = tank.bot.marker;
  pen.fillRect(x, y + height - 2, width * Math.min(tank.energy / game.fullEnergy, 1), 2);
  pen.fillStyle = "#fff";
  pen.fillText(text, x + 6, y + 13);
}

// botAt is the bot whose tank is under a point of the field, if any.
function botAt({ film, turn }, x, y) {
  const reach = 1.5 * camera.tankRadius;
  return bots[film.tanks(turn).findIndex((tank) => {
    const centre = camera.toScreen(tank);
    return tank.present && Math.hypot(centre.x - x, centre.y - y) <= reach;
  })];
}
