package movement

import (
	"math"
	"math/rand/v2"

	"devcontrolbot/internal/draw"
	"devcontrolbot/internal/fight/param"
	"devcontrolbot/internal/fight/world"
	"devcontrolbot/internal/physics"
)

var (
	routineTries = param.New("surf.tries", 22, 0, 500, "plans tried in a turn")
	freshTries   = param.New("surf.tries.fresh", 100, 0, 2000, "plans tried in a turn that brought news")
)

// Surf dodges the bullets of a lone enemy. It keeps a plan, and in each turn plays variations of it
// with the real physics, keeping any that is safer.
type Surf struct {
	world   *world.World
	random  *rand.Rand
	threats *threats
	closing float64 // the mean speed at which the enemy drives at us

	trial           trial
	best, candidate rollout
	shots           []shot
}

// NewSurf returns the wave-surfing movement. With several enemies, it surfs around the nearest.
func NewSurf(w *world.World, random *rand.Rand) *Surf {
	return &Surf{world: w, random: random, threats: newThreats(w)}
}

// StartRound implements Movement.
func (s *Surf) StartRound() {
	s.best.plan = plan{}
	s.threats.startRound()
}

// Observe implements Movement.
func (s *Surf) Observe() {
	s.threats.observe()
	s.trial = trial{}
	if enemy := s.world.Nearest(); enemy != nil {
		closing := enemy.Speed * physics.Unit(enemy.Direction-enemy.Bearing(s.world.Me.Point)).X
		s.closing += chaseMemory * (closing - s.closing)
	}
}

// Drive implements Movement.
func (s *Surf) Drive() physics.Drive {
	w := s.world
	var chaser *chaser
	if enemy := w.Duel(); enemy != nil && s.closing > w.Params.Of(chasingSpeed) {
		chaser = newChaser(w, enemy, s.threats.model(enemy))
	}
	s.trial = newTrial(w, s.threats.firstToArrive(wavesSurfed), chaser)
	s.best.plan.dropFinished(w.Turn)
	s.best.steps = append(s.best.steps[:0], s.trial.start)
	s.trial.play(&s.best, math.Inf(1))

	tries := routineTries
	switch {
	case s.threats.changed:
		tries, s.threats.changed = freshTries, false
	case chaser != nil:
		tries = chaseTries
	}
	for range int(w.Params.Of(tries)) {
		s.vary(0)
		if s.trial.play(&s.candidate, s.best.cost) {
			s.best, s.candidate = s.candidate, s.best
		}
	}
	tank := w.Me.Tank
	return s.best.plan[s.best.plan.legAt(w.Turn+1, 0)].advance(w.Arena, &tank)
}

// vary makes the candidate a variation of the best plan that leaves some first turns as they are.
func (s *Surf) vary(fixedTurns int) {
	v := variation{random: s.random, first: s.trial.turn + fixedTurns, steps: s.best.steps[fixedTurns:], plan: s.best.plan}
	same := v.make() - s.trial.turn
	s.candidate.plan = v.plan
	s.candidate.steps = append(s.candidate.steps[:0], s.best.steps[:min(same+1, len(s.best.steps))]...)
}

// Draw implements Movement.
func (s *Surf) Draw(canvas *draw.Canvas) {
	for _, threat := range s.threats.inFlight {
		threat.draw(canvas, s.world.Turn)
	}
	for _, threat := range s.threats.firstToArrive(1) {
		threat.drawDanger(canvas, s.world.Turn)
	}
	path := make([]physics.Point, len(s.best.steps))
	for i := range path {
		path[i] = s.best.steps[i].Point
	}
	drawPath(canvas, s.world.Me.Point, path)
}
