package gun

import (
	"slices"

	"devcontrolbot/internal/knn"
	"devcontrolbot/internal/physics"
	"devcontrolbot/internal/wave"
	"devcontrolbot/internal/world"
)

const (
	// wavesKept is about twenty rounds. More would slow a search for little gain.
	wavesKept = 20000
	// scoreDecay lets a method's score reflect about its last 200 bullets.
	scoreDecay = 0.995
	// bumpWidths is the radius of a neighbour's vote, in half-widths of the target.
	bumpWidths = 2.0
)

// methods are the searches that compete for the gun.
var methods = [...]knn.Query{
	// Patient: for a target with habits.
	{Neighbours: 50, Weights: knn.Features{
		wave.LateralSpeed: 4, wave.FlightTime: 3, wave.Acceleration: 2, wave.RoomAhead: 4, wave.RoomBehind: 2, wave.AdvancingSpeed: 2,
		wave.SinceReversal: 2, wave.SinceSlowing: 2, wave.RecentTravel: 1.5, wave.LongerTravel: 1, wave.TurnRate: 2, wave.Power: 1, wave.Phase: 0.5, wave.Speed: 1,
	}},
	// Forgetful: for one that dodges where it was last hit.
	{Neighbours: 50, Forgetting: 0.5, Weights: knn.Features{
		wave.LateralSpeed: 3, wave.FlightTime: 2, wave.Acceleration: 1, wave.RoomAhead: 3, wave.RoomBehind: 1, wave.AdvancingSpeed: 1,
		wave.SinceReversal: 1, wave.SinceSlowing: 1, wave.RecentTravel: 1, wave.Phase: 3, wave.EarlierOffset: 1,
	}},
}

// NewNearest returns the strongest gun. In a duel it fires where the enemy went in the most similar
// situations; in a melee it weighs every possible shot.
func NewNearest(w *world.World) *Gun {
	g := newGun(w, func() aimer { return newNearest() })
	g.melee = newMelee(w)
	return g
}

type nearest struct {
	factors *knn.Memory[float32]
	scores  [len(methods)]float64 // virtual hits
}

func newNearest() *nearest { return &nearest{factors: knn.New[float32](wavesKept)} }

func (n *nearest) aim(s *shot) float64 {
	s.guesses = make([]float64, len(methods))
	leader := slices.Index(n.scores[:], slices.Max(n.scores[:]))
	for i := range methods {
		density := s.NewDensity()
		for _, neighbour := range n.factors.Recall(&s.Situation, &methods[i]) {
			density.Add(s.OffsetAt(float64(*neighbour.Outcome)), bumpWidths*physics.HalfWidth(s.Distance), neighbour.Weight)
		}
		if s.guesses[i] = density.Peak(); i == leader {
			s.odds = &density
		}
	}
	return s.guesses[leader]
}

// learn scores each method by the bullet that it would have fired.
func (n *nearest) learn(s *shot) {
	n.factors.Add(&s.Situation, float32(s.Factor(s.Swept.Middle())))
	if !s.Real {
		return
	}
	for i, guess := range s.guesses {
		if n.scores[i] *= scoreDecay; s.Swept.Holds(guess) {
			n.scores[i]++
		}
	}
}
