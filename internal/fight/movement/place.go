package movement

import (
	"math"

	"devcontrolbot/internal/fight/param"
	"devcontrolbot/internal/fight/world"
	"devcontrolbot/internal/physics"
)

// safeDistance is the distance at which crowding is measured.
const safeDistance = 400.0

var (
	exposureCost = param.New("surf.exposure", 1.3, 0, 20, "bullets not yet fired that a plan's place is judged on")
	attackWeight = param.New("surf.attack", 0.45, 0, 1, "weight of the enemy's exposure to us, against ours to it")
	crowdingCost = param.New("surf.crowding", 0.015, 0, 0.5, "hits that it is worth to keep from a distance of 400")
)

// placeCosts prices where a tank is, by the danger from bullets that are not yet fired.
type placeCosts struct {
	arena                      physics.Arena
	exposure, attack, crowding float64
	escape                     float64 // how far a tank drives while a bullet flies one unit
}

// newPlaceCosts spreads the costs over the places that are sampled from a path.
func newPlaceCosts(w *world.World, power float64, samples int) placeCosts {
	stake := physics.BulletDamage(power) / float64(samples)
	return placeCosts{
		arena:    w.Arena,
		exposure: stake * w.Params.Of(exposureCost),
		attack:   w.Params.Of(attackWeight),
		crowding: stake * w.Params.Of(crowdingCost) * safeDistance * safeDistance,
		escape:   physics.MaxSpeed / physics.BulletSpeed(power),
	}
}

func (c *placeCosts) of(at, enemy physics.Point) float64 {
	distance := max(at.Distance(enemy), physics.TankRadius)
	line, run := at.Sub(enemy).Scale(1/distance), c.escape*distance
	return c.crowding/(distance*distance) + c.exposure*(c.hitChance(at, line, run)-c.attack*c.hitChance(enemy, line, run))
}

// hitChance is that of a bullet fired at random within a tank's reach. The tank has time for a run
// to either side of the line of fire, but gains less once it has to follow a wall. A wall behind it
// costs nothing, and a corner most.
func (c *placeCosts) hitChance(at, line physics.Point, run float64) float64 {
	lost := func(at, size, toward, along float64) float64 {
		beyond := run*toward - (min(at, size-at) - physics.TankRadius)
		if beyond <= 0 {
			return 0
		}
		return beyond * toward / (1 + along) // the rest of the run, times 1 - along
	}
	x, y := math.Abs(line.Y), math.Abs(line.X) // of the way across the line
	reach := 2*run - lost(at.X, c.arena.Width, x, y) - lost(at.Y, c.arena.Height, y, x)
	return 2 * physics.TankRadius / (reach + 2*physics.TankRadius)
}
