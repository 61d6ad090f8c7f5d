// Unpacks a round as film.go packs it. Turns stay tables of numbers until they are drawn.

const count = (cell) => cell;
const units = (cell) => cell / 10;
const radians = (cell) => (units(cell) * Math.PI) / 180;
const color = (cell) => (cell < 0 ? null : `#${cell.toString(16).padStart(6, "0")}`);

const tankColumns = {
  present: Boolean, scans: count, hits: count,
  x: units, y: units, heading: radians, gunHeading: radians, radarHeading: radians, sweep: radians, energy: units,
  bodyColor: color, turretColor: color, gunColor: color, radarColor: color, scanColor: color, tracksColor: color,
};
const bulletColumns = { x: units, y: units, heading: radians, power: units, color };

class Film {
  #turns = [];

  static async unpack(base64) {
    const text = atob(base64), packed = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Film(new Uint8Array(await new Response(stream).arrayBuffer()));
  }

  constructor(bytes) {
    let offset = 0;
    const varint = () => {
      let zigzag = 0;
      for (let shift = 0, more = true; more; shift += 7) {
        zigzag |= (bytes[offset] & 127) << shift;
        more = bytes[offset++] > 127;
      }
      return (zigzag >>> 1) ^ -(zigzag & 1);
    };
    const table = (before = []) => {
      const cells = new Int32Array(varint());
      for (let i = 0; i < cells.length; i++) cells[i] = varint() + (i < before.length ? before[i] : 0);
      return cells;
    };
    while (offset < bytes.length) {
      const before = this.#turns.at(-1);
      this.#turns.push({ tanks: table(before?.tanks), bullets: table(before?.bullets) });
    }
  }

  get length() { return this.#turns.length; }

  tanks(turn) { return rows(this.#turns[turn].tanks, tankColumns); }

  bullets(turn) { return rows(this.#turns[turn].bullets, bulletColumns); }

  // history is one column of one tank, over some turns or all.
  history(seat, column, from = 0, to = this.length) {
    const names = Object.keys(tankColumns), cell = seat * names.length + names.indexOf(column);
    return this.#turns.slice(Math.max(from, 0), to).map((turn) => tankColumns[column](turn.tanks[cell]));
  }
}

function rows(cells, columns) {
  const readers = Object.entries(columns);
  return Array.from({ length: cells.length / readers.length }, (_, row) =>
    Object.fromEntries(readers.map(([name, read], i) => [name, read(cells[row * readers.length + i])])));
}
