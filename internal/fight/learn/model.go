// Package learn predicts an offset on a wave from the waves before it. The gun uses it for where the
// enemy will be, and the surfer for where the enemy's bullet is.
//
// A prediction is a product of experts. Each expert scores every offset, the scores are added up by
// how far each expert is trusted, and the density is the exponential of the sum. Trust moves with
// every outcome, and can be negative: a surfer goes anywhere but where it was last hit.
package learn

import "devcontrolbot/internal/fight/knn"

// Model is what a Learner starts a game with. cmd/fit writes those in fitted.go.
type Model struct {
	Views [Views]View
	Trust [Experts]float64
	Rates [Experts]float64 // at which trust moves
}

// View is an expert that recalls the most similar waves, and expects what happened on them.
type View struct {
	Source Source
	Plain  bool    // it takes angles as most guns do: from where the shooter aimed, and by the escape in open ground
	Blur   float64 // the spread of a recalled offset beyond a quarter of the target's width, as a share of the escape
	Doubt  float64 // how many exact matches give it half a say
	Query  knn.Query
}

// Source is what a view remembers.
type Source int

// The sources.
const (
	Visits     Source = iota // where the target went, on real and imagined waves
	RealVisits               // the same on real waves alone
	Bullets                  // where bullets went, of those that the target saw
	sources
)

// The experts, in order: the views, the formulas, and one for each knot of a curve over the target's reach.
const (
	Views = 7

	firstFormula = Views
	firstKnot    = firstFormula + len(formulas)
	knots        = 11
	knotSpacing  = 0.25

	Experts = firstKnot + knots
)
