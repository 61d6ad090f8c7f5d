package gun

import (
	"math"

	"devcontrolbot/internal/wave"
	"devcontrolbot/internal/world"
)

const (
	// factorBins is odd, so that one bin is dead ahead, and about a tank's width apart at mid range.
	factorBins = 31
	// rollingDepth is about how many waves a situation remembers.
	rollingDepth = 200
)

// NewGuessFactor returns the gun that learns which share of its reach a target ends up at.
func NewGuessFactor(w *world.World) *Gun { return newGun(w, func() aimer { return new(guessFactor) }) }

// guessFactor keeps a tally for each kind of situation: by lateral speed, flight time, change of
// speed, and whether a wall is ahead.
type guessFactor [4][3][3][2]tally

// tally is the rolling average of how often each factor would have hit.
type tally struct {
	hits  [factorBins]float64
	waves int
}

func (g *guessFactor) tally(s *shot) *tally {
	// grade counts the thresholds that a feature is above.
	grade := func(feature int, thresholds ...float64) (grade int) {
		for _, threshold := range thresholds {
			if float64(s.Situation[feature]) > threshold {
				grade++
			}
		}
		return grade
	}
	speed := grade(wave.LateralSpeed, 0.1, 0.5, 0.85)
	flight := grade(wave.FlightTime, math.Log(18), math.Log(34))
	change := grade(wave.Acceleration, -0.1, 0.1)
	room := grade(wave.RoomAhead, 0.7)
	return &g[speed][flight][change][room]
}

func factorOf(bin int) float64 { return 2*float64(bin)/(factorBins-1) - 1 }

// aim fires straight at a target in a situation that it has not met.
func (g *guessFactor) aim(s *shot) float64 {
	tally, best := g.tally(s), factorBins/2
	for bin, hits := range tally.hits {
		if hits > tally.hits[best] {
			best = bin
		}
	}
	return s.OffsetAt(factorOf(best))
}

// learn counts a bin for more the nearer it is to the middle of the tank.
func (g *guessFactor) learn(s *shot) {
	tally := g.tally(s)
	tally.waves = min(tally.waves+1, rollingDepth)
	for bin := range tally.hits {
		off := (s.OffsetAt(factorOf(bin)) - s.Swept.Middle()) / (s.Swept.High - s.Swept.Low)
		tally.hits[bin] += (max(1-off*off, 0) - tally.hits[bin]) / float64(tally.waves)
	}
}
