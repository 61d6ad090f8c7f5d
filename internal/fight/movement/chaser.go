package movement

import (
	"devcontrolbot/internal/fight/param"
	"devcontrolbot/internal/fight/steer"
	"devcontrolbot/internal/fight/wave"
	"devcontrolbot/internal/fight/world"
	"devcontrolbot/internal/physics"
)

const (
	// chaseMemory is the weight of one turn in the average speed at which the enemy closes in.
	chaseMemory = 0.015
	// chaseRoom is the distance from a wall that leaves room to turn from a rammer.
	chaseRoom = 120.0
)

var (
	chasingSpeed   = param.New("chase.speed", 4.5, 0, 9, "mean closing speed above which the enemy counts as a rammer")
	chaseHorizon   = param.New("chase.horizon", 45, 24, 70, "turns for which a plan is played against a rammer")
	chaseTries     = param.New("chase.tries", 40, 0, 500, "plans tried in a turn against a rammer")
	chaseLead      = param.New("chase.lead", 0.8, 0, 1.5, "how far a rammer leads us, as a share of its way to us")
	ramCost        = param.New("chase.ram", 6, 0, 20, "damage that it is worth to avoid one collision")
	chaseCrowding  = param.New("chase.crowding", 0.02, 0, 0.5, "hits that it is worth to keep a rammer from a distance of 400")
	chaseCornered  = param.New("chase.cornered", 0.6, 0, 3, "hits that it is worth to keep from a wall, against a rammer")
	nextShotWeight = param.New("chase.later", 0.85, 0.2, 1, "weight of each shot that a rammer has yet to fire, against the one before")
	chaseBlur      = param.New("chase.blur", 10, 1, 30, "degrees of doubt in a rammer's next aim")
)

// chaser predicts an enemy that drives at us. Its bullets arrive too soon to be dodged once they are
// seen, so plans are judged on those that it has yet to fire, from where the plan would lead it.
type chaser struct {
	arena  physics.Arena
	params param.Values

	power           float64
	ready, reload   int     // the first tick that it can answer with a shot, and the turns between two
	headOn, leading float64 // the chances that it aims so; otherwise it may fire anywhere
	stake           float64 // the damage of a hit, spread over the turns of a plan
}

func newChaser(w *world.World, enemy *world.Track, model *aimModel) *chaser {
	return &chaser{
		arena:   w.Arena,
		params:  w.Params,
		power:   enemy.Power(),
		ready:   max(enemy.GunReady, w.Turn),
		reload:  1 + physics.TurnsToCool(physics.GunHeat(enemy.Power()), w.Game.Setup.GunCoolingRate),
		headOn:  model.share(headOn) + model.share(assisted),
		leading: model.share(linear) + model.share(circular),
		stake:   physics.BulletDamage(enemy.Power()) / w.Params.Of(chaseHorizon),
	}
}

// follow plays the enemy's turn, in which it steers by where we were before ours.
func (c *chaser) follow(before, now *step) {
	turns := c.params.Of(chaseLead) * before.enemy.Distance(before.Point) / physics.MaxSpeed
	goal := c.arena.Coast(&before.Tank, int(turns))
	c.arena.Step(&now.enemy, steer.Toward(&now.enemy, now.enemy.Bearing(goal)))
	if physics.Collide(now.enemy.Point, now.Point) {
		now.Point, now.enemy.Point, now.enemy.Speed = before.Point, before.enemy.Point, 0
		now.cost += c.params.Of(ramCost)
	}
	// Nearness to it and to a wall leave less room for what comes after the plan.
	walled := max(1-c.arena.Clearance(now.Point)/chaseRoom, 0)
	crowded := safeDistance * safeDistance / max(now.enemy.SquaredDistance(now.Point), 1)
	now.cost += c.stake * (c.params.Of(chaseCrowding)*crowded + c.params.Of(chaseCornered)*walled*walled)
}

// shotsCost is the damage to expect from the shots that it fires during a rollout that begins at a tick.
func (c *chaser) shotsCost(me *world.Track, tick int, steps []step) (cost float64) {
	weight := physics.BulletDamage(c.power)
	for launch := c.ready; launch < tick+len(steps); launch += c.reload {
		aimedAt := me.At(launch - 1).Tank
		if launch > tick {
			aimedAt = steps[launch-1-tick].Tank
		}
		cost += weight * c.hitChance(launch, aimedAt, steps[launch-tick:])
		weight *= c.params.Of(nextShotWeight)
	}
	return cost
}

// hitChance takes the steps from the launch on.
func (c *chaser) hitChance(launch int, aimedAt physics.Tank, steps []step) float64 {
	shot := wave.Toward(steps[0].enemy.Point, launch, c.power, aimedAt.Point)
	luck := world.Luck(shot.Distance, c.power)
	swept := wave.Empty
	for age := range steps {
		at := steps[age].Point
		if shot.Passed(launch+age, at) {
			break
		}
		swept = swept.Join(shot.Covered(launch+age, at))
	}
	if swept.IsEmpty() { // it has yet to arrive
		return luck
	}
	blur := c.params.Of(chaseBlur)
	hits := func(offset float64) float64 {
		overlap := swept.Overlap(wave.Around(offset, blur))
		return max(overlap.High-overlap.Low, 0) / (2 * blur)
	}
	return c.headOn*hits(0) + c.leading*hits(shot.Lead(c.arena, aimedAt, 0)) + (1-c.headOn-c.leading)*luck
}
