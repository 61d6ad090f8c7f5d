// Package fit fits the models of package learn to recorded duels. docs/duels.md gives the method.
package fit

import (
	"math"

	"devcontrolbot/internal/fight/learn"
	"devcontrolbot/internal/physics"
)

const (
	// batch is how many shots of each game one step learns from.
	batch = 4
	// easyDiscount is the weight of a game for each bit that the model gains in it at the start.
	easyDiscount = 0.35
	// fullGame is the shots below which a game counts for less, since it is played over more often.
	fullGame = 500
	// The steps of Adam at the start, for a trust and for a logarithm. They shrink to nothing.
	trustStep, logStep = 0.004, 0.02
)

// Fit improves a model by some steps of gradient ascent on the likelihood of what happened. All the
// games are played side by side, and each starts again when it is over.
func Fit(model learn.Model, task Task, duels []Duel, steps int) learn.Model {
	trainees, weights := make([]*trainee, len(duels)), make([]float64, len(duels))
	for i := range duels {
		// An opponent that is easy to predict has large gradients, and little that is worth more bits.
		score := Evaluate(&model, task, &duels[i])
		weights[i] = math.Pow(easyDiscount, max(score.Gain, 0)) * min(float64(score.Shots)/fullGame, 1)
	}
	var optimiser adam
	for step := range steps {
		var gradient learn.Model
		for i := range duels {
			if trainees[i] == nil {
				trainees[i] = newTrainee(&model, task, task.Lessons(&duels[i]))
			}
			for range batch {
				attempt, ok := trainees[i].next()
				if !ok {
					trainees[i] = nil
					break
				}
				trainees[i].addGradient(&gradient, &model, &attempt, weights[i])
			}
		}
		before := model.Trust
		optimiser.step(&model, &gradient, 1-float64(step)/float64(steps))
		for _, t := range trainees {
			for expert := 0; t != nil && expert < learn.Experts; expert++ {
				t.Trust[expert] += model.Trust[expert] - before[expert]
			}
		}
	}
	return model
}

// adam is the optimiser of Kingma and Ba, whose steps are of about the same size for every number.
type adam struct {
	moments []moments
	steps   float64
}

type moments struct{ mean, square float64 }

func (a *adam) step(model, gradient *learn.Model, size float64) {
	const meanDecay, squareDecay, tiny = 0.9, 0.995, 1e-12
	a.steps++
	next := 0
	// move is the step for the next number, each of which has its own moments.
	move := func(slope float64) float64 {
		if next == len(a.moments) {
			a.moments = append(a.moments, moments{})
		}
		m := &a.moments[next]
		next++
		m.mean = meanDecay*m.mean + (1-meanDecay)*slope
		m.square = squareDecay*m.square + (1-squareDecay)*slope*slope
		return size * m.mean / (math.Sqrt(m.square/(1-math.Pow(squareDecay, a.steps))) + tiny)
	}
	factor := func(slope float64) float64 { return math.Exp(logStep * move(slope)) }
	for expert := range learn.Experts {
		model.Trust[expert] += trustStep * move(gradient.Trust[expert])
		model.Rates[expert] *= factor(gradient.Rates[expert])
	}
	for i := range model.Views {
		view, slopes := &model.Views[i], &gradient.Views[i]
		view.Blur *= factor(slopes.Blur)
		view.Doubt *= factor(slopes.Doubt)
		view.Query.Forgetting *= float32(factor(float64(slopes.Query.Forgetting)))
		for feature, slope := range slopes.Query.Weights {
			view.Query.Weights[feature] *= float32(factor(float64(slope)))
		}
	}
}

// Score is how well a model predicts one game.
type Score struct {
	Shots int
	// Gain is the mean log-likelihood, in bits, above that of a guess that is even over the target's reach.
	Gain float64
	// Hits is the share of shots in which the likeliest offset was in the truth, or for a bullet within
	// half a tank of it.
	Hits float64
}

// Evaluate plays a model through the lessons of a game.
func Evaluate(model *learn.Model, task Task, duel *Duel) (score Score) {
	t := newTrainee(model, task, task.Lessons(duel))
	for a, ok := t.next(); ok; a, ok = t.next() {
		reach, halfWidth := a.shot.Reach, physics.HalfWidth(a.shot.Distance)
		binsInReach := 1 + a.truth.Bin(reach.High+halfWidth) - a.truth.Bin(reach.Low-halfWidth)
		score.Gain += a.logLikelihood()/math.Ln2 + math.Log2(float64(binsInReach))
		if task.hit(a.shot, a.prediction.Peak()) {
			score.Hits++
		}
		score.Shots++
	}
	shots := float64(max(score.Shots, 1))
	return Score{score.Shots, score.Gain / shots, score.Hits / shots}
}
