// The state of the replay, and how time moves it. Rounds and turns count from 0 here.

const restTurns = 30; // between rounds, to read the scores

const player = {
  rounds: [],
  round: 0,
  film: null, // null while the round is unpacked
  time: 0, // in turns, with a fraction
  playing: !matchMedia("(prefers-reduced-motion)").matches,
  followed: undefined,

  get turn() { return Math.min(Math.floor(this.time), this.film.length - 1); },

  get atEnd() { return this.round === this.rounds.length - 1 && this.time >= this.film.length - 1; },
};

// addRound is called by each block that follows the player in the page.
function addRound(round) {
  byId("round").max = byId("rounds").textContent = player.rounds.push(round);
  if (player.rounds.length === 1) openRound(0);
}

async function openRound(wanted) {
  const round = clamp(wanted, 0, player.rounds.length - 1);
  Object.assign(player, { round, film: null });
  byId("round").value = round + 1;
  const film = await Film.unpack(player.rounds[round].film);
  if (round !== player.round) return;
  Object.assign(player, { film, time: 0 });
  byId("turns").textContent = film.length;
  scrubber.max = film.length - 1;
  chooseMarkers(film);
  drawAll();
}

function togglePlaying() {
  player.playing = !player.playing;
  if (player.playing && player.atEnd) openRound(0);
  else drawTurn();
}

function seek(turn) {
  Object.assign(player, { playing: false, time: clamp(turn, 0, player.film.length - 1) });
  drawTurn();
}

function follow(bot) {
  player.followed = bot === player.followed ? undefined : bot;
  drawAll();
}

function advance(seconds) {
  const shown = player.turn;
  player.time += seconds * byId("speed").value;
  if (player.atEnd) seek(Infinity);
  else if (player.time >= player.film.length + restTurns) openRound(player.round + 1);
  else if (player.turn !== shown) drawTurn();
}

function drawTurn() {
  byId("play").textContent = player.playing ? "Pause" : "Play";
  byId("turn").textContent = player.turn + 1;
  scrubber.value = player.turn;
  drawField(player);
  drawRoster(player);
}

function drawAll() {
  drawTimeline(player);
  drawTurn();
}

// animate caps a frame's length, so that a hidden tab resumes where it was.
function animate(before) {
  requestAnimationFrame((now) => {
    if (player.film && player.playing) advance(Math.min((now - before) / 1000, 0.25));
    animate(now);
  });
}
requestAnimationFrame(animate);
