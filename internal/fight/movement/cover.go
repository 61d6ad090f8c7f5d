package movement

import (
	"math"

	"devcontrolbot/internal/fight/param"
	"devcontrolbot/internal/fight/wave"
	"devcontrolbot/internal/physics"
)

// coverLead is the turns for which a wave must still fly, for a new bullet to meet it before it meets us.
const coverLead = 3

var coverTries = param.New("surf.tries.cover", 100, 0, 2000, "plans tried together with the gun's options")

// shot is an option of the gun, with the shadow that it would cast on each wave that is surfed.
type shot struct {
	worth   float64
	shadows [wavesSurfed]wave.Span
}

// ChooseShot picks one of the gun's options, and a plan to go with it. A bullet shoots down those of
// the enemy that cross its path, so it casts a shadow on each wave, in which the tank is safe. The
// pair is chosen for the least damage to expect, less the worth of the option.
func (s *Surf) ChooseShot(options []wave.Option) int {
	s.castShadows(options)
	chosen, gain := s.bestShot(&s.best)
	if len(s.trial.threats) > 0 {
		for range int(s.world.Params.Of(coverTries)) {
			s.vary(1) // this turn's drive is settled
			s.trial.play(&s.candidate, math.Inf(1))
			shot, shotGain := s.bestShot(&s.candidate)
			if s.candidate.cost-shotGain < s.best.cost-gain {
				s.best, s.candidate, chosen, gain = s.candidate, s.best, shot, shotGain
			}
		}
	}
	s.threats.loaded = options[chosen].Flight
	return chosen
}

func (s *Surf) castShadows(options []wave.Option) {
	w := s.world
	s.shots = s.shots[:0]
	for _, option := range options {
		shot := shot{worth: option.Worth}
		for i, threat := range s.trial.threats {
			shot.shadows[i] = wave.Empty
			if option.Speed > 0 && threat.inDuel && threat.turnsTo(w.Turn+1, option.Origin) > coverLead {
				shot.shadows[i] = threat.shadowOf(w.Arena, option.Flight, w.Turn+1)
			}
		}
		s.shots = append(s.shots, shot)
	}
}

// bestShot is the shot that gains most for a rollout, by its worth and the damage that it spares.
func (s *Surf) bestShot(r *rollout) (best int, bestGain float64) {
	bestGain = math.Inf(-1)
	for index := range s.shots {
		shot := &s.shots[index]
		gain := shot.worth
		for i, threat := range s.trial.threats {
			if swept := r.end().swept[i]; swept.Meets(shot.shadows[i]) {
				gain += s.trial.weights[i] * physics.BulletDamage(threat.Power) * threat.danger(swept.Overlap(shot.shadows[i]))
			}
		}
		if gain > bestGain {
			best, bestGain = index, gain
		}
	}
	return best, bestGain
}
