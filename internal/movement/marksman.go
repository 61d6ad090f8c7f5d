package movement

import (
	"math"

	"devcontrolbot/internal/knn"
	"devcontrolbot/internal/physics"
	"devcontrolbot/internal/wave"
)

// The theories of how an enemy aims.
const (
	atRandom = iota
	headOn
	assisted // straight at where we were as the shot left, as fire assist does
	leading
	circling
	asBefore    // where its bullets went in similar situations
	asLately    // the same, but quick to forget
	atOurHabits // where we went in similar situations: dodging this flattens our movement
	atOurLatest // the same, for real shots alone and quick to forget
	theoryCount
)

// prior is the belief in each theory before any evidence, as a count of bullets.
var prior = [theoryCount]float64{
	atRandom: 0.15, headOn: 0.6, assisted: 0.4, leading: 0.3, circling: 0.2, asBefore: 0.8, asLately: 0.4, atOurHabits: 0.15, atOurLatest: 0.1,
}

const (
	// beliefDecay lets the belief reflect about the last 300 waves, since good guns change method.
	beliefDecay = 0.997
	// simpleBlur and learnedBlur are the radius, in degrees, of the doubt around a predicted aim.
	simpleBlur  = 3.0
	learnedBlur = 6.0
	// sharpness is the power to which our habits are raised, since a gun fires at their peak.
	sharpness = 3.0
	// How much is remembered of one enemy.
	bulletsKept = 1000
	visitsKept  = 10000
)

var (
	similarBullets = knn.Query{Neighbours: 30, Forgetting: 0.15, Weights: knn.Features{
		wave.LateralSpeed: 2, wave.FlightTime: 2, wave.Acceleration: 1.2, wave.RoomAhead: 5, wave.RoomBehind: 3, wave.AdvancingSpeed: 2,
		wave.SinceReversal: 0.6, wave.SinceSlowing: 0.8, wave.RecentTravel: 0.5, wave.Power: 1,
	}}
	latestBullets = knn.Query{Neighbours: 10, Forgetting: 1, Weights: knn.Features{
		wave.LateralSpeed: 3, wave.FlightTime: 1, wave.Acceleration: 1, wave.RoomAhead: 2,
	}}
	similarVisits = knn.Query{Neighbours: 60, Weights: knn.Features{
		wave.LateralSpeed: 3, wave.FlightTime: 2, wave.Acceleration: 1.5, wave.RoomAhead: 4, wave.RoomBehind: 2.5, wave.AdvancingSpeed: 2,
		wave.SinceReversal: 1, wave.SinceSlowing: 1, wave.RecentTravel: 1, wave.Phase: 1, wave.Power: 1,
	}}
	latestVisits = knn.Query{Neighbours: 20, Forgetting: 0.5, Weights: knn.Features{
		wave.LateralSpeed: 3, wave.FlightTime: 2, wave.Acceleration: 1.5, wave.RoomAhead: 3, wave.RoomBehind: 1, wave.AdvancingSpeed: 1,
		wave.SinceReversal: 1, wave.Phase: 5,
	}}
)

// marksman is what we have learned of one enemy's aim: a mixture of theories, weighted by how well
// each has explained its hits and its misses.
type marksman struct {
	evidence [theoryCount]float64
	bullets  *knn.Memory[float32] // the factors at which it fired
	visits   *knn.Memory[float32] // the factors at which we ended up
}

// theories is where each theory puts one bullet.
type theories [theoryCount]wave.Density

func newMarksman() *marksman {
	return &marksman{bullets: knn.New[float32](bulletsKept), visits: knn.New[float32](visitsKept)}
}

func (m *marksman) theorise(arena physics.Arena, shot *wave.Pursuit) *theories {
	t := new(theories)
	for i := range t {
		t[i] = shot.NewDensity()
	}
	me := shot.Target
	aimedAt := me.At(shot.Launch - 1)
	t[headOn].Add(0, simpleBlur, 1)
	t[assisted].Add(shot.Offset(me.At(shot.Launch).Point), simpleBlur, 1)
	t[leading].Add(shot.Lead(arena, aimedAt.Tank, 0), learnedBlur, 1)
	t[circling].Add(shot.Lead(arena, aimedAt.Tank, physics.Relative(aimedAt.Direction-me.At(shot.Launch-2).Direction)), learnedBlur, 1)
	for i := range t {
		t[i].Normalize()
	}
	m.recallBullets(shot, t)
	t[atOurHabits] = recall(shot, m.visits, &similarVisits, sharpness)
	t[atOurLatest] = recall(shot, m.visits, &latestVisits, sharpness)
	return t
}

// recallBullets renews the theories that a new bullet changes.
func (m *marksman) recallBullets(shot *wave.Pursuit, t *theories) {
	t[asBefore] = recall(shot, m.bullets, &similarBullets, 1)
	t[asLately] = recall(shot, m.bullets, &latestBullets, 1)
}

func recall(shot *wave.Pursuit, memory *knn.Memory[float32], query *knn.Query, sharpness float64) wave.Density {
	density := shot.NewDensity()
	for _, neighbour := range memory.Recall(&shot.Situation, query) {
		density.Add(shot.OffsetAt(float64(*neighbour.Outcome)), learnedBlur, neighbour.Weight)
	}
	for bin, height := range density.Bins {
		density.Bins[bin] = math.Pow(height, sharpness)
	}
	density.Normalize()
	return density
}

// mix is where the bullet is, all theories considered.
func (m *marksman) mix(t *theories) wave.Density {
	mixture := t[0]
	clear(mixture.Bins[:])
	for i := range t {
		for bin, chance := range t[i].Bins {
			mixture.Bins[bin] += (prior[i] + m.evidence[i]) * chance
		}
	}
	mixture.Normalize()
	return mixture
}

// sawBullet learns from a bullet that hit us or one of ours.
func (m *marksman) sawBullet(shot *wave.Pursuit, t *theories, offset float64) {
	m.bullets.Add(&shot.Situation, float32(shot.Factor(offset)))
	m.weigh(t, func(theory *wave.Density) float64 { return theory.Bins[theory.Bin(offset)] })
}

// sawNothing learns from a bullet that was in none of the places where we would have noticed it.
func (m *marksman) sawNothing(t *theories, watched wave.Spans) {
	m.weigh(t, func(theory *wave.Density) float64 {
		unseen := 1.0
		for _, span := range watched {
			unseen -= theory.Mass(span)
		}
		return max(unseen, 0)
	})
}

// weigh shares one observation among the theories, by their belief and how likely each made it.
func (m *marksman) weigh(t *theories, likelihood func(*wave.Density) float64) {
	var shares [theoryCount]float64
	total := 0.0
	for i := range t {
		shares[i] = (prior[i] + m.evidence[i]) * likelihood(&t[i])
		total += shares[i]
	}
	for i := 0; i < len(shares) && total > 0; i++ {
		m.evidence[i] = beliefDecay*m.evidence[i] + shares[i]/total
	}
}

func (m *marksman) sawVisit(shot *wave.Pursuit) {
	if !shot.Swept.IsEmpty() {
		m.visits.Add(&shot.Situation, float32(shot.Factor(shot.Swept.Middle())))
	}
}
