package fit

import (
	"math"

	"devcontrolbot/internal/fight/learn"
	"devcontrolbot/internal/fight/wave"
)

// addGradient adds how the log-likelihood of an attempt grows with each number of the model. The
// gradient has the model's shape. It is by the logarithm for the numbers that must stay positive.
func (t *trainee) addGradient(gradient, model *learn.Model, a *attempt, weight float64) {
	for expert := range learn.Experts {
		byTrust := weight * a.prediction.Gradient(expert, &a.truth)
		gradient.Trust[expert] += byTrust
		// A higher rate would have taken trust further from where it began.
		gradient.Rates[expert] += byTrust * (t.Trust[expert] - model.Trust[expert])
	}
	for view := range learn.Views {
		if len(t.Votes[view]) > 0 {
			t.addViewGradient(&gradient.Views[view], &model.Views[view], view, a, weight)
		}
	}
}

func (t *trainee) addViewGradient(gradient, view *learn.View, expert int, a *attempt, weight float64) {
	w, votes := &a.shot.Wave, t.Votes[expert]
	confidence := view.Confidence(votes)
	// slopes is the gradient by each bin of the view's density.
	var slopes [wave.Bins]float64
	for bin, score := range &a.prediction.Scores[expert] {
		surprise := a.truth.Bins[bin] - a.prediction.Bins[bin]
		slopes[bin] = weight * t.Trust[expert] * surprise * confidence * (wave.Bins / learn.Floor) * math.Exp(-float64(score))
	}
	// gain is the mean slope under some votes, and how much density they make.
	gain := func(radius float64, votes ...learn.Vote) (slope, mass float64) {
		density := w.NewDensity()
		for _, vote := range votes {
			density.Add(vote.Offset, radius, vote.Weight)
		}
		for bin, height := range &density.Bins {
			slope, mass = slope+height*slopes[bin], mass+height
		}
		return slope / max(mass, math.SmallestNonzeroFloat64), mass
	}
	radius := view.Radius(w)
	meanSlope, total := gain(radius, votes...)

	const nudge = 0.05
	wider := *view
	wider.Blur *= 1 + nudge
	widerSlope, _ := gain(wider.Radius(w), votes...)
	gradient.Blur += (widerSlope - meanSlope) / nudge

	byConfidence := meanSlope * (1 - confidence)
	gradient.Doubt -= byConfidence

	for _, vote := range votes {
		slope, mass := gain(radius, vote)
		byDistance := float32((meanSlope - slope - byConfidence) * mass / total)
		gradient.Query.Forgetting += byDistance * view.Query.Forgetting * vote.Staleness
		for i, featureWeight := range &view.Query.Weights {
			gradient.Query.Weights[i] += byDistance * featureWeight * float32(math.Abs(float64(vote.Situation[i]-a.shot.Situation[i])))
		}
	}
}
