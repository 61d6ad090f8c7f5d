package movement

import (
	"devcontrolbot/internal/fight/param"
	"devcontrolbot/internal/fight/wave"
	"devcontrolbot/internal/fight/world"
	"devcontrolbot/internal/physics"
)

const (
	// wavesSurfed is how many of the bullets in flight a plan is judged on, first to arrive first.
	wavesSurfed = 3
	// A plan is played until those have passed, within these bounds in turns.
	shortestHorizon, longestHorizon = 24, 70
	// fleeingTurns is how much later a wave may pass a tank that leans away from it.
	fleeingTurns = 6
	// placeEvery is the turns between the places of a path that are priced.
	placeEvery = 4
)

var laterWaveWeight = param.New("surf.later", 0.85, 0.3, 1, "weight of each wave against the one before")

// trial is the conditions under which one turn's plans are compared. Costs are expected damage.
type trial struct {
	arena   physics.Arena
	turn    int
	horizon int
	start   step
	threats []*threat
	weights [wavesSurfed]float64
	me      *world.Track
	chaser  *chaser // nil if the enemy is taken to stay where it is
	places  placeCosts
}

// rollout is a plan as played.
type rollout struct {
	plan  plan
	steps []step // from the newest tick to the horizon
	cost  float64
}

// step is a rollout after one turn, with all that is needed to go on from there.
type step struct {
	physics.Tank
	enemy  physics.Tank
	cost   float64
	swept  [wavesSurfed]wave.Span // by threat
	passed [wavesSurfed]bool
}

func (r *rollout) end() *step { return &r.steps[len(r.steps)-1] }

func newTrial(w *world.World, threats []*threat, chaser *chaser) trial {
	t := trial{arena: w.Arena, turn: w.Turn, horizon: shortestHorizon, threats: threats, me: &w.Me, chaser: chaser}
	if chaser != nil {
		t.horizon = int(w.Params.Of(chaseHorizon))
	}
	t.start = step{Tank: w.Me.Tank, enemy: physics.Tank{Point: w.Arena.Centre()}}
	weight := 1.0
	for i, threat := range threats {
		t.horizon = min(max(t.horizon, int(threat.turnsTo(w.Turn, w.Me.Point))+fleeingTurns), longestHorizon)
		t.start.swept[i], t.weights[i] = wave.Empty, weight
		weight *= w.Params.Of(laterWaveWeight)
	}
	power := physics.MinPower
	if enemy := w.Nearest(); enemy != nil {
		t.start.enemy, power = enemy.Tank, enemy.Power()
	}
	t.places = newPlaceCosts(w, power, t.horizon/placeEvery)
	return t
}

// play plays a rollout on from its last step. It gives up, and returns false, once the cost reaches a limit.
func (t *trial) play(r *rollout, limit float64) bool {
	now, leg := *r.end(), 0
	for turn, last := t.turn+len(r.steps), t.turn+t.horizon; turn <= last; turn++ {
		leg = r.plan.legAt(turn, leg)
		r.plan[leg].advance(t.arena, &now.Tank)
		if t.chaser != nil {
			t.chaser.follow(r.end(), &now)
		} else if (last-turn)%placeEvery == 0 {
			now.cost += t.places.of(now.Point, now.enemy.Point)
		}
		for i, threat := range t.threats {
			if !now.passed[i] && (threat.Near(turn, now.Point) || turn == last) {
				t.sweep(&now, i, turn)
			}
		}
		if now.cost >= limit {
			return false
		}
		r.steps = append(r.steps, now)
	}
	r.cost = now.cost
	if t.chaser != nil {
		r.cost += t.chaser.shotsCost(t.me, t.turn, r.steps)
	}
	return r.cost < limit
}

// sweep moves a threat's wave over the tank in a turn, and adds its cost once it has passed. A wave
// that outlasts the horizon finds the tank where the plan ends.
func (t *trial) sweep(now *step, i, turn int) {
	threat := t.threats[i]
	now.swept[i] = now.swept[i].Join(threat.Covered(turn, now.Point))
	now.passed[i] = threat.Passed(turn+1, now.Point)
	if !now.passed[i] && turn == t.turn+t.horizon {
		halfWidth := physics.HalfWidth(threat.Origin.Distance(now.Point))
		now.swept[i], now.passed[i] = now.swept[i].Join(wave.Around(threat.Offset(now.Point), halfWidth)), true
	}
	if now.passed[i] {
		now.cost += t.weights[i] * threat.cost(now.swept[i])
	}
}
