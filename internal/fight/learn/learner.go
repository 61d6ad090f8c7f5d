package learn

import (
	"math"
	"slices"

	"devcontrolbot/internal/fight/knn"
	"devcontrolbot/internal/fight/wave"
	"devcontrolbot/internal/physics"
)

// Floor is added to an expert's density, whose mean is 1, so that no expert rules an offset out.
const Floor = 0.25

// Trust moves faster at the start of a game: by firstHaste times more, and half that after hasteOutcomes.
const firstHaste, hasteOutcomes = 4.0, 15.0

// kept is how many entries each source keeps. A search takes time in proportion.
var kept = [sources]int{Visits: 4000, RealVisits: 2500, Bullets: 1000}

// formulas are those that are experts.
var formulas = [...]wave.Formula{wave.HeadOn, wave.Linear, wave.Circular}

// Learner learns from one shooter's waves at one target, for one game.
type Learner struct {
	Trust [Experts]float64
	// Votes are what each view recalled for the last prediction.
	Votes [Views][]Vote

	model    *Model
	outcomes float64 // learned from
	memories [sources]*knn.Memory[factors]
}

// factors is an offset as a share of the target's reach, and as a share of the escape in open ground.
type factors struct{ ofReach, plain float32 }

// Vote is a recalled outcome, as an offset on the wave in question.
type Vote struct {
	knn.Match
	Offset float64
}

// Prediction is how likely each offset of a wave is, and what each expert said.
type Prediction struct {
	wave.Density
	Scores [Experts][wave.Bins]float32
}

// New returns a learner that has seen no wave.
func New(model *Model) *Learner {
	l := &Learner{Trust: model.Trust, model: model}
	for source := range l.memories {
		l.memories[source] = knn.New[factors](kept[source])
	}
	return l
}

// SawVisit remembers where the target was when a wave passed it.
func (l *Learner) SawVisit(p *wave.Pursuit) {
	l.remember(Visits, p, p.Swept.Middle())
	if p.Real {
		l.remember(RealVisits, p, p.Swept.Middle())
	}
}

// SawBullet remembers a bullet that hit the target, or one of its bullets.
func (l *Learner) SawBullet(p *wave.Pursuit, offset float64) { l.remember(Bullets, p, offset) }

func (l *Learner) remember(source Source, p *wave.Pursuit, offset float64) {
	plain := (offset - p.Parallax) / physics.MaxEscape(p.Power)
	l.memories[source].Add(&p.Situation, factors{float32(p.Factor(offset)), float32(plain)})
}

// Predict asks every expert about a wave.
func (l *Learner) Predict(p *wave.Pursuit) *Prediction {
	prediction := &Prediction{Density: p.NewDensity()}
	for view := range Views {
		l.recall(view, p, prediction)
	}
	for i, formula := range formulas {
		const halfWidths = 2
		density := p.NewDensity()
		density.Add(p.Aims[formula], halfWidths*physics.HalfWidth(p.Distance), 1)
		score(&density, 1, &prediction.Scores[firstFormula+i])
	}
	for bin := range wave.Bins {
		const middle = (knots - 1) / 2
		position := middle + physics.Clamp(p.Factor(prediction.Offset(bin))/knotSpacing, middle)
		knot := min(int(position), knots-2)
		share := float32(position) - float32(knot)
		prediction.Scores[firstKnot+knot][bin], prediction.Scores[firstKnot+knot+1][bin] = 1-share, share
	}
	l.combine(prediction)
	return prediction
}

// Revise brings a prediction up to date with the bullets seen since.
func (l *Learner) Revise(p *wave.Pursuit, prediction *Prediction) {
	for view := range Views {
		if l.model.Views[view].Source == Bullets {
			l.recall(view, p, prediction)
		}
	}
	l.combine(prediction)
}

// Radius is how far a vote of the view spreads on a wave.
func (v *View) Radius(w *wave.Wave) float64 {
	return physics.HalfWidth(w.Distance)/2 + v.Blur*physics.MaxEscape(w.Power)
}

// Confidence is how much say some votes have, from 0 to 1. Few and far neighbours have little.
func (v *View) Confidence(votes []Vote) float64 {
	if len(votes) == 0 {
		return 0
	}
	total := 0.0
	for _, vote := range votes {
		total += vote.Weight
	}
	return total / (total + v.Doubt*math.Exp(float64(votes[0].Distance)))
}

func (l *Learner) recall(index int, p *wave.Pursuit, prediction *Prediction) {
	view, votes := &l.model.Views[index], l.Votes[index][:0]
	density, radius, escape := p.NewDensity(), view.Radius(&p.Wave), physics.MaxEscape(p.Power)
	for _, neighbour := range l.memories[view.Source].Recall(&p.Situation, &view.Query) {
		offset := p.OffsetAt(float64(neighbour.Outcome.ofReach))
		if view.Plain {
			offset = float64(neighbour.Outcome.plain)*escape + p.Parallax
		}
		density.Add(offset, radius, neighbour.Weight)
		votes = append(votes, Vote{neighbour.Match, offset})
	}
	l.Votes[index] = votes
	score(&density, view.Confidence(votes), &prediction.Scores[index])
}

// score is the logarithm of a density, raised by the floor. It is 0 where the density is.
func score(density *wave.Density, confidence float64, scores *[wave.Bins]float32) {
	density.Normalize()
	for bin, chance := range &density.Bins {
		scores[bin] = 0
		if chance > 0 {
			scores[bin] = float32(math.Log(1 + confidence*chance*(wave.Bins/Floor)))
		}
	}
}

func (l *Learner) combine(prediction *Prediction) {
	sums := &prediction.Bins
	clear(sums[:])
	for expert, trust := range &l.Trust {
		for bin, score := range &prediction.Scores[expert] {
			sums[bin] += trust * float64(score)
		}
	}
	highest := slices.Max(sums[:])
	for bin, sum := range sums {
		sums[bin] = math.Exp(sum - highest)
	}
	prediction.Normalize()
}

// Learn moves trust toward the experts that scored an outcome higher than what was predicted. It is
// one step of gradient ascent on the likelihood.
func (l *Learner) Learn(prediction *Prediction, outcome *wave.Density) {
	haste := 1 + firstHaste/(1+l.outcomes/hasteOutcomes)
	l.outcomes++
	for expert := range l.Trust {
		l.Trust[expert] += haste * l.model.Rates[expert] * prediction.Gradient(expert, outcome)
	}
}

// Gradient is how the log-likelihood of an outcome grows with the trust in an expert.
func (p *Prediction) Gradient(expert int, outcome *wave.Density) (gradient float64) {
	for bin, score := range &p.Scores[expert] {
		gradient += float64(score) * (outcome.Bins[bin] - p.Bins[bin])
	}
	return gradient
}
