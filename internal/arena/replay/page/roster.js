// Lists the bots by rank, with their energy in this turn.

const rosterRows = bots.map((bot) => {
  const row = byId("row").content.firstElementChild.cloneNode(true);
  row.title = `${bot.name} ${bot.version}`;
  fillRow(row, { name: bot.name, tag: bot.tag });
  return byId("roster").appendChild(row);
});

function fillRow(row, texts) {
  for (const [column, text] of Object.entries(texts)) {
    const cell = row.querySelector(`.${column}`);
    if (cell.textContent !== String(text)) cell.textContent = text;
  }
}

// drawRoster holds back a round's scores until its last turn.
function drawRoster({ rounds, round, film, turn, followed }) {
  const scoredRounds = turn === film.length - 1 && rounds[round].scores ? round + 1 : round;
  const scores = rounds[scoredRounds - 1]?.scores;
  byId("scored").textContent = scores ? `scores after round ${scoredRounds}` : "no scores yet";
  film.tanks(turn).forEach(({ present, energy }, seat) => {
    const row = rosterRows[seat], { rank = 0, wins = 0, total = 0 } = scores?.[seat] ?? {};
    fillRow(row, { rank: rank || "–", energy: present ? energy.toFixed(1) : "dead", wins, total });
    row.style.order = rank;
    row.style.setProperty("--marker", bots[seat].marker);
    row.style.setProperty("--energy", `${Math.min((100 * energy) / game.fullEnergy, 100)}%`);
    row.classList.toggle("dead", !present);
    row.ariaPressed = bots[seat] === followed;
  });
}
