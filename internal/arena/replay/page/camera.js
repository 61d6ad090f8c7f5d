// Which part of the arena the field shows. The arena's y runs up, and the screen's down.

const field = byId("field");

const camera = {
  x: game.width / 2,
  y: game.height / 2,
  zoom: 1,

  get fit() { return Math.min(field.clientWidth / game.width, field.clientHeight / game.height); },

  get scale() { return this.fit * this.zoom; },

  // tankRadius is in pixels, and keeps a tank visible however large the arena.
  get tankRadius() { return Math.max(game.tankRadius * this.scale, 7); },

  zoomBy(factor) {
    const closestScale = 4;
    this.zoom = clamp(this.zoom * factor, 1, Math.max(closestScale / this.fit, 1));
    this.lookAt(this);
  },

  // lookAt comes as near to a point as it can without looking past a wall.
  lookAt({ x, y }) {
    const along = (wanted, side, pixels) => {
      const margin = Math.min(pixels / this.scale, side) / 2;
      return clamp(wanted, margin, side - margin);
    };
    this.x = along(x, game.width, field.clientWidth);
    this.y = along(y, game.height, field.clientHeight);
  },

  pan(right, down) { this.lookAt({ x: this.x - right / this.scale, y: this.y + down / this.scale }); },

  toScreen({ x, y }) {
    return { x: field.clientWidth / 2 + (x - this.x) * this.scale, y: field.clientHeight / 2 - (y - this.y) * this.scale };
  },

  sees(point) {
    const { x, y } = this.toScreen(point);
    return x >= 0 && y >= 0 && x <= field.clientWidth && y <= field.clientHeight;
  },
};
